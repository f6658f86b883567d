import { reasonOf } from '../platform/reasonOf';
import { CommandError } from './exit';

/** Control characters, line separators, and the marks that reorder text. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** One line that is safe to show. The escapes are JSON's, so JSON text keeps its meaning. */
function printable(line: string): string {
  return line.replace(
    UNPRINTABLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Rows as lines of padded columns. Those that `isNumeric` are aligned to the right. */
export function table(
  rows: readonly (readonly string[])[],
  isNumeric?: (column: number) => boolean,
): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths = cells[0].map((_, i) => cells.reduce((width, row) => Math.max(width, row[i].length), 0));
  const pad = (cell: string, i: number): string =>
    isNumeric?.(i) ? cell.padStart(widths[i]) : cell.padEnd(widths[i]);
  return cells.map((row) => row.map(pad).join('  ').trimEnd());
}

function textOf(lines: readonly string[]): string {
  return lines.map((line) => `${printable(line)}\n`).join('');
}

let pipeClosed = false;
let showsProgress = false;

/** Write failures reach `print` through its callback; unheard, they would also crash the process. */
export function watchStreams(): void {
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
}

/** Replaces the last progress line, on a terminal only. An empty text clears it. */
export function showProgress(text: string): void {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === 'dumb' || (!text && !showsProgress)) return;
  stderr.write(`\r\x1b[K${text}`);
  showsProgress = text !== '';
}

/** Data, to stdout. A reader that has left, as `head` does, is no failure and changes no exit code. */
export async function print(lines: readonly string[]): Promise<void> {
  if (pipeClosed || lines.length === 0) return;
  showProgress('');
  const error = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) => {
    process.stdout.write(textOf(lines), resolve);
  });
  // Windows can report a closed pipe as its end.
  if (error?.code === 'EPIPE' || error?.code === 'EOF') pipeClosed = true;
  else if (error) throw new CommandError(`cannot write the output: ${reasonOf(error)}`);
}

/** A JSON array with an item on each line. */
export function printJson(items: readonly object[]): Promise<void> {
  const lines = items.map((item, index) => `  ${JSON.stringify(item)}${index < items.length - 1 ? ',' : ''}`);
  return print(items.length > 0 ? ['[', ...lines, ']'] : ['[]']);
}

/** Messages, to stderr. */
export function printNotes(lines: readonly string[]): void {
  showProgress('');
  if (lines.length > 0) process.stderr.write(textOf(lines));
}
