import { SharedSteps } from '../../../model/sharedSteps';
import { runAtOnce, type Steps } from '../../../model/slices';
import { compareEdits, type TextEdit } from '../../../model/textEdit';
import { comparePositions } from '../../../model/textRange';

export interface Fix {
  /** Names the way of fixing, among those for one problem code. Titles are translated, so nothing compares them. */
  readonly method: string;
  /** Tells apart the fixes that one method offers for one finding. */
  readonly choice?: string;
  /** Set if the fix is the same wherever the problem occurs. */
  readonly isWholeFile?: boolean;
  readonly title: string;
  /** The title for doing the same wherever the problem occurs. */
  readonly titleForAll: string;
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

/** Describes a fix that deals with its problem throughout the file. */
export function wholeFile(method: string, title: string): Omit<Fix, 'edits'> {
  return { method, isWholeFile: true, title, titleForAll: title };
}

const isSame = (a: TextEdit, b: TextEdit): boolean => compareEdits(a, b) === 0 && a.text === b.text;

const EDITS_PER_STEP = 1000;

interface Merged {
  readonly taken: Fix[];
  readonly edits: TextEdit[];
}

/** Joins fixes into one list of edits. A fix that collides with an earlier one is left out whole. */
export function mergeFixes(fixes: readonly Fix[]): Merged {
  return runAtOnce(mergeSteps(fixes));
}

export function* mergeSteps(fixes: readonly Fix[]): Steps<Merged> {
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
