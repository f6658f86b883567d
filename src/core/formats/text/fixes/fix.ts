import { groupBy } from '../../../model/groupBy';
import { runAtOnce, SharedSteps, type Steps } from '../../../model/slices';
import { compareEdits, type TextEdit } from '../../../model/textEdit';
import { comparePositions } from '../../../model/textRange';
import type { Cell } from '../cells';
import type { Finding } from '../findings';
import { inTextOrder } from '../groupFindings';
import type { TextProblemCode } from '../problemCodes';
import type { Lines, TextModel } from '../textModel';

export interface Fix {
  /** Names the way of fixing, among those for one problem code. Titles are translated, so nothing compares them. */
  readonly method: string;
  /** Distinguishes the fixes that one method offers for one finding. */
  readonly choice?: string;
  readonly title: string;
  /** The title for doing the same wherever the problem occurs. Absent if the fix deals with the whole file. */
  readonly titleForAll?: string;
  readonly edits: readonly TextEdit[];
  /** Why a person has to decide. A fix without it is unambiguous. Just the CLI shows it, so it is English. */
  readonly doubt?: string;
  /** What it loses or invents, in English too. A fix with neither this nor a doubt is safe. */
  readonly risk?: string;
  /** Present if `edits` can be long work, which reading it does at once. */
  readonly work?: { readonly lineCount: number; steps(): Steps<readonly TextEdit[]> };
}

export const INVENTS_VALUES = 'interpolation invents values';

/** Whether a fix may be applied unasked. */
export function isSafe({ doubt, risk }: Fix): boolean {
  return !doubt && !risk;
}

/** A fix that writes up to `lineCount` lines. Offering it costs nothing: its edits are made when first wanted. */
export function lengthyFix(
  description: Omit<Fix, 'edits' | 'work'>,
  lineCount: number,
  makeEdits: () => Steps<readonly TextEdit[]>,
): Fix {
  const shared = new SharedSteps(makeEdits);
  return {
    ...description,
    work: { lineCount, steps: () => shared.result() },
    get edits() {
      return runAtOnce(shared.result());
    },
  };
}

const isSame = (a: TextEdit, b: TextEdit): boolean => compareEdits(a, b) === 0 && a.text === b.text;

const EDITS_PER_STEP = 1000;

/** Joins fixes into one list of edits. A fix that collides with an earlier one is left out whole. */
export function* mergeSteps(fixes: readonly Fix[]): Steps<{ taken: Fix[]; edits: TextEdit[] }> {
  const remaining = new Set<Fix>();
  const owned: { fix: Fix; edit: TextEdit }[] = [];
  for (const fix of fixes) {
    if (remaining.has(fix)) continue;
    remaining.add(fix);
    for (const edit of fix.edits) if (owned.push({ fix, edit }) % EDITS_PER_STEP === 0) yield;
  }
  // Fixes come in text order, or nearly, so this is one pass.
  owned.sort((a, b) => compareEdits(a.edit, b.edit));

  let previous: TextEdit | undefined;
  for (const [index, { fix, edit }] of owned.entries()) {
    if (index % EDITS_PER_STEP === 0) yield;
    if (!remaining.has(fix) || (previous && isSame(previous, edit))) continue;
    if (previous && comparePositions(edit.range.start, previous.range.end) < 0) remaining.delete(fix);
    else previous = edit;
  }

  const edits: TextEdit[] = [];
  const textsHere = new Set<string>();
  for (const [index, { fix, edit }] of owned.entries()) {
    if (index % EDITS_PER_STEP === 0) yield;
    if (!remaining.has(fix)) continue;
    if (edits.length > 0 && compareEdits(edits[edits.length - 1], edit) !== 0) textsHere.clear();
    if (!textsHere.has(edit.text)) edits.push(edit);
    textsHere.add(edit.text);
  }
  return { taken: [...remaining], edits };
}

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
    // Cached, as a `SavedText` decodes a line on every call.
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
