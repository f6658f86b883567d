import { linesOf } from '../readText';
import type { Lines } from '../textModel';
import { sortEdits, type TextEdit } from '../../../model/textEdit';
import type { TextPosition } from '../../../model/textRange';

/** A stretch of the current text. `origin` is its offset in the first text, unless an edit wrote it. */
interface Piece {
  readonly text: string;
  readonly origin?: number;
}

function lineStartsOf(lines: Lines): number[] {
  const starts = [0];
  for (let line = 0; line < lines.lineCount; line++)
    starts.push(starts[line] + lines.lineAt(line).length + 1);
  return starts;
}

/** Takes rounds of edits, each to the result of the last, and gives them back as edits to the first text. */
export class EditedText {
  private pieces: Piece[];
  private readonly firstStarts: number[];

  constructor(public lines: Lines) {
    const text = Array.from({ length: lines.lineCount }, (_, line) => lines.lineAt(line)).join('\n');
    this.pieces = [{ text, origin: 0 }];
    this.firstStarts = lineStartsOf(lines);
  }

  apply(edits: readonly TextEdit[]): void {
    const starts = lineStartsOf(this.lines);
    const pieces: Piece[] = [];
    let [index, pieceStart, at] = [0, 0, 0];
    const advance = (to: number, keeps: boolean): void => {
      while (at < to && index < this.pieces.length) {
        const { text, origin } = this.pieces[index];
        const [from, end] = [at - pieceStart, Math.min(text.length, to - pieceStart)];
        if (keeps)
          pieces.push({ text: text.slice(from, end), origin: origin === undefined ? origin : origin + from });
        at = pieceStart + end;
        if (end === text.length) [index, pieceStart] = [index + 1, at];
      }
    };
    for (const { range, text } of sortEdits(edits)) {
      advance(starts[range.start.line] + range.start.character, true);
      pieces.push({ text });
      advance(starts[range.end.line] + range.end.character, false);
    }
    advance(Infinity, true);
    this.pieces = pieces;
    this.lines = linesOf(pieces.map(({ text }) => text).join(''));
  }

  edits(): TextEdit[] {
    const starts = this.firstStarts;
    const edits: TextEdit[] = [];
    let [line, copied, written] = [0, 0, ''];
    const positionOf = (offset: number): TextPosition => {
      while (starts[line + 1] <= offset) line++;
      return { line, character: offset - starts[line] };
    };
    for (const { text, origin } of [...this.pieces, { text: '', origin: starts[starts.length - 1] - 1 }]) {
      if (origin === undefined) {
        written += text;
        continue;
      }
      if (origin > copied || written !== '')
        edits.push({ range: { start: positionOf(copied), end: positionOf(origin) }, text: written });
      [copied, written] = [origin + text.length, ''];
    }
    return edits;
  }
}
