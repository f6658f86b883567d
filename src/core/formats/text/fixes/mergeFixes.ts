import { runAtOnce, type Steps } from '../../../model/slices';
import { compareEdits, type TextEdit } from '../../../model/textEdit';
import { comparePositions } from '../../../model/textRange';
import type { Fix } from './fix';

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
