import { t } from '@vscode/l10n';
import { LimitExceeded, TEXT_LIMITS } from './limits';

/** The line is `text[start..end)`, without its line end. Passing the chunk itself saves a string per line. */
export type LineHandler = (text: string, start: number, end: number) => void;

function indexOrEnd(text: string, character: string, from: number): number {
  const index = text.indexOf(character, from);
  return index < 0 ? text.length : index;
}

/** Cuts chunks into lines at LF, CRLF or CR, as VS Code does. */
export class LineSplitter {
  private unfinished = '';
  private afterCarriageReturn = false;

  /** After each line, `takeLines` may consume whole lines from `start`. It gives the start of the next. */
  constructor(
    private readonly onLine: LineHandler,
    private readonly takeLines?: (text: string, start: number) => number,
  ) {}

  push(chunk: string): void {
    if (chunk === '') return;
    let start = this.afterCarriageReturn && chunk[0] === '\n' ? 1 : 0;
    this.afterCarriageReturn = chunk.endsWith('\r');
    let feed = -1;
    let carriageReturn = -1;
    for (;;) {
      if (feed < start) feed = indexOrEnd(chunk, '\n', start);
      if (carriageReturn < start) carriageReturn = indexOrEnd(chunk, '\r', start);
      const end = Math.min(feed, carriageReturn);
      if (this.unfinished.length + end - start > TEXT_LIMITS.lineCharacters) {
        throw new LimitExceeded(TEXT_LIMITS.lineCharacters, t`characters on one line`);
      }
      if (end === chunk.length) break;
      if (this.unfinished === '') this.onLine(chunk, start, end);
      else this.flush(chunk.slice(start, end));
      start = end === carriageReturn && feed === end + 1 && feed < chunk.length ? end + 2 : end + 1;
      if (this.takeLines) start = this.takeLines(chunk, start);
    }
    this.unfinished += chunk.slice(start);
  }

  /** Gives the last line, which is empty after a final line end. */
  finish(): void {
    this.flush('');
  }

  private flush(rest: string): void {
    const line = this.unfinished + rest;
    this.unfinished = '';
    this.onLine(line, 0, line.length);
  }
}
