import { comparePositions, type TextRange } from './textRange';

/** The edits of one list refer to the same text and do not overlap. `\n` stands for the file's own line end. */
export interface TextEdit {
  readonly range: TextRange;
  readonly text: string;
}

/** In text order. Insertions at one place keep their order, ahead of a replacement that begins there. */
export function sortEdits(edits: readonly TextEdit[]): TextEdit[] {
  return edits.toSorted(compareEdits);
}

export function compareEdits({ range: a }: TextEdit, { range: b }: TextEdit): number {
  return comparePositions(a.start, b.start) || comparePositions(a.end, b.end);
}
