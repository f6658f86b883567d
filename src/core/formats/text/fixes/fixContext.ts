import type { Cell } from '../cells';
import type { Finding } from '../findings';
import { inTextOrder } from '../groupFindings';
import type { TextProblemCode } from '../problemCodes';
import type { Lines, TextModel } from '../textModel';
import { groupBy } from '../../../model/groupBy';
import type { Fix } from './fix';

/** The fixes for one finding, the likeliest first. Just the first is ever applied unasked. */
export type Fixer = (finding: Finding, context: FixContext) => Fix[];

export type Fixers = Partial<Record<TextProblemCode, Fixer>>;

/** The values of a frame's line. `channels` says what each should stand for, and may be longer or shorter. */
export interface ValueLine {
  readonly text: string;
  readonly cells: readonly Cell[];
  readonly channels: readonly { readonly jointIndex: number; readonly channelIndex: number }[];
}

/** What a format adds to the fixes that all formats share. */
export interface FixRules {
  readonly fixers: Fixers;
  /** For frames that are no rows. */
  readonly readValueLine?: (context: FixContext, line: number, frameIndex: number) => ValueLine | undefined;
}

/** One version of a text, with what its fixes share. It is void after an edit. */
export class FixContext {
  private readonly remembered = new Map<string, unknown>();
  private readonly recent = new Map<string, { readonly place: number; readonly value: unknown }>();
  private readonly byCode: ReadonlyMap<TextProblemCode, readonly Finding[]>;

  readonly lines: Lines;

  constructor(
    readonly model: TextModel,
    lines: Lines,
    readonly rules: FixRules | undefined,
  ) {
    // A saved text decodes a line each time that it is asked for it.
    this.lines = {
      lineCount: lines.lineCount,
      lineAt: (line) => this.latest('line', line, () => lines.lineAt(line)),
    };
    this.byCode = groupBy(inTextOrder(model.findings), ({ code }) => code);
  }

  /** In text order. */
  findingsOf(code: TextProblemCode): readonly Finding[] {
    return this.byCode.get(code) ?? [];
  }

  has(...codes: TextProblemCode[]): boolean {
    return codes.some((code) => this.byCode.has(code));
  }

  textOf({ line, start, end }: Finding): string {
    return this.lines.lineAt(line).slice(start, end);
  }

  frameIndexOf({ line }: Finding): number {
    return this.model.sourceMap.frameIndexAt(line);
  }

  /** Whether a line has too few or too many values, so that any of them may be in the wrong column. */
  isMiscounted(line: number): boolean {
    const codes = ['short-row', 'long-row', 'too-few-values', 'too-many-values'] as const;
    return this.once(
      'miscounted',
      () => new Set(codes.flatMap((code) => this.findingsOf(code).map((finding) => finding.line))),
    ).has(line);
  }

  /** Work that many findings share. Each key has to stand for one type of result. */
  once<T>(key: string, compute: () => T): T {
    if (!this.remembered.has(key)) this.remembered.set(key, compute());
    return this.remembered.get(key) as T;
  }

  /**
   * Like `once`, for work that the findings of one line or frame share; there can be thousands. They come one after
   * another, so just the result for the latest `place` is kept.
   */
  latest<T>(key: string, place: number, compute: () => T): T {
    if (this.recent.get(key)?.place !== place) {
      // The earlier result can be large, so it goes before the next is made.
      this.recent.delete(key);
      this.recent.set(key, { place, value: compute() });
    }
    return this.recent.get(key)?.value as T;
  }
}
