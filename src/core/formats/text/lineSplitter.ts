import { LimitExceeded, TEXT_LIMITS } from './limits';

/** The line is `text[start..end)`, without its line end. Passing the chunk itself saves a string per line. */
export type LineHandler = (text: string, start: number, end: number) => void;

/** Cuts chunks into lines at LF, CRLF or CR, as VS Code does. */
export class LineSplitter {
  private unfinished = '';
  private afterCarriageReturn = false;

  constructor(private readonly onLine: LineHandler) {}

  push(chunk: string): void {
    if (chunk === '') return;
    let start = this.afterCarriageReturn && chunk[0] === '\n' ? 1 : 0;
    this.afterCarriageReturn = chunk.endsWith('\r');
    const next = (character: string): number => {
      const index = chunk.indexOf(character, start);
      return index < 0 ? chunk.length : index;
    };
    let feed = -1;
    let carriageReturn = -1;
    for (;;) {
      if (feed < start) feed = next('\n');
      if (carriageReturn < start) carriageReturn = next('\r');
      const end = Math.min(feed, carriageReturn);
      if (this.unfinished.length + end - start > TEXT_LIMITS.lineCharacters) {
        throw new LimitExceeded(TEXT_LIMITS.lineCharacters, 'characters on one line');
      }
      if (end === chunk.length) break;
      if (this.unfinished === '') this.onLine(chunk, start, end);
      else this.flush(chunk.slice(start, end));
      start = end === carriageReturn && feed === end + 1 && feed < chunk.length ? end + 2 : end + 1;
    }
    this.unfinished += chunk.slice(start);
  }

  /** Gives the last line, which is empty after a final line end. */
  finish(): void {
    this.flush('');
  }

  private flush(rest: string): void {
    // join gives a flat string, which the scanner reads faster than the rope that + makes.
    const line = [this.unfinished, rest].join('');
    this.unfinished = '';
    this.onLine(line, 0, line.length);
  }
}
