/** Lines and characters count from 0, characters in UTF-16 units, as in VS Code. */
export interface TextPosition {
  readonly line: number;
  readonly character: number;
}

/** The end is excluded. */
export interface TextRange {
  readonly start: TextPosition;
  readonly end: TextPosition;
}

export function lineRange(line: number, start: number, end: number): TextRange {
  return { start: { line, character: start }, end: { line, character: end } };
}

export function comparePositions(a: TextPosition, b: TextPosition): number {
  return a.line - b.line || a.character - b.character;
}

/** A cursor just after the last character counts as inside. */
export function rangeContains({ start, end }: TextRange, position: TextPosition): boolean {
  return comparePositions(start, position) <= 0 && comparePositions(position, end) <= 0;
}
