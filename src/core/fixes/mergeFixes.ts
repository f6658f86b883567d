import { sortEdits, type TextEdit } from '../model/textEdit';
import { comparePositions } from '../model/textRange';
import type { Fix } from './fix';

const compareRanges = ({ range: a }: TextEdit, { range: b }: TextEdit): number =>
  comparePositions(a.start, b.start) || comparePositions(a.end, b.end);

const isSame = (a: TextEdit, b: TextEdit): boolean => compareRanges(a, b) === 0 && a.text === b.text;

/** Joins fixes into one list of edits. A fix that collides with an earlier one is left out whole. */
export function mergeFixes(fixes: readonly Fix[]): { taken: Fix[]; edits: TextEdit[] } {
  const remaining = new Set(fixes);
  const owned = [...remaining].flatMap((fix) => fix.edits.map((edit) => ({ fix, edit })));
  let previous: TextEdit | undefined;
  for (const { fix, edit } of owned.sort((a, b) => compareRanges(a.edit, b.edit))) {
    if (!remaining.has(fix) || (previous && isSame(previous, edit))) continue;
    if (previous && comparePositions(edit.range.start, previous.range.end) < 0) remaining.delete(fix);
    else previous = edit;
  }
  const taken = [...remaining];
  const edits = sortEdits(taken.flatMap((fix) => fix.edits));
  const isRepeat = (edit: TextEdit, index: number): boolean => {
    for (let i = index - 1; i >= 0 && compareRanges(edits[i], edit) === 0; i--)
      if (edits[i].text === edit.text) return true;
    return false;
  };
  return { taken, edits: edits.filter((edit, index) => !isRepeat(edit, index)) };
}
