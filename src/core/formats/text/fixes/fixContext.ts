import type { Finding } from '../findings';
import { inTextOrder } from '../groupFindings';
import type { TextProblemCode } from '../problemCodes';
import type { Lines, TextModel } from '../textModel';
import { groupBy } from '../../../model/groupBy';

/** One version of a text, with what its fixes share. It is void after an edit. */
export class FixContext {
  private readonly remembered = new Map<string, unknown>();
  private readonly recent = new Map<string, { readonly place: number; readonly value: unknown }>();
  private readonly byCode: ReadonlyMap<TextProblemCode, readonly Finding[]>;

  readonly lines: Lines;

  constructor(
    readonly model: TextModel,
    lines: Lines,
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
