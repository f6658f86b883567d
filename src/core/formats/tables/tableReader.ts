import { t } from '@vscode/l10n';
import type { MarkerTrial } from '../../model/markerTrial';
import type { TextProblem } from '../../model/problem';
import { lineRange } from '../../model/textRange';
import { mixesDecimalMarks, type Separator } from '../text/fields';
import { LimitGuard } from '../text/limits';
import { LineSplitter } from '../text/lineSplitter';
import { MOTIVE } from './motive';
import { OUR_TABLE } from './ourTable';
import { TableProblems } from './problems';
import { QUALISYS } from './qualisys';
import { type Layout, type TableParser, trialOf } from './table';
import { VICON } from './vicon';
import Papa from 'papaparse';

/** A table begins within this much of its file. */
const HEAD_CHARACTERS = 16_384;
/** Of a header's cell that is quoted across line ends, such as a take's notes. */
const MAX_QUOTED_LINES = 100;

/** The layout of the first table in the start of a file, and the line at which that begins. */
export function findLayout(head: string): { layout: Layout; lineIndex: number } | undefined {
  const [first] = [VICON, MOTIVE, QUALISYS, OUR_TABLE]
    .map((layout) => ({ layout, start: head.search(layout.begins) }))
    .filter(({ start }) => start >= 0)
    .sort((a, b) => a.start - b.start);
  return (
    first && { layout: first.layout, lineIndex: head.slice(0, first.start).split(/\r\n|\r|\n/).length - 1 }
  );
}

const startsWithNumber = (text: string): boolean => /^[\s"]*[-+]?\d/.test(text);

function splitRecord(text: string, delimiter: Separator): { cells: string[]; isOpen: boolean } {
  if (!text.includes('"')) return { cells: text.split(delimiter), isOpen: false };
  // Spaces before an opening quote would make it part of the text.
  const tight = text.replace(new RegExp(`(^|${delimiter}) +"`, 'g'), '$1"');
  const { data, errors } = Papa.parse<string[]>(tight.trimEnd(), { delimiter, newline: '\r' });
  return { cells: data[0] ?? [], isOpen: errors.some(({ code }) => code === 'MissingQuotes') };
}

/** Reads a table of markers in chunks, whichever program wrote it, and never throws on content. */
export class TableReader {
  private readonly problems = new TableProblems();
  private readonly splitter = new LineSplitter((text, start, end) => this.takeLine(text.slice(start, end)));
  /** The text so far, until there is enough to tell its layout. */
  private head: string | undefined = '';
  private table?: { readonly layout: Layout; readonly lineIndex: number; readonly parser: TableParser };
  private separator?: Separator;
  /** The empty cells before the table's first, as where it was pasted into a sheet. */
  private indent?: number;
  /** The lines of a record whose quote is still open. */
  private openLines: string[] = [];
  private lineCount = 0;
  private characterCount = 0;
  private isEnding = false;
  private readonly guard = new LimitGuard((message) => this.reportLimit(message));

  push(chunk: string): void {
    this.characterCount += chunk.length;
    if (this.head === undefined) return this.feed(chunk);
    this.head += chunk;
    if (this.head.length >= HEAD_CHARACTERS) this.start(this.head);
  }

  finish(): { clip?: MarkerTrial; problems: TextProblem[] } {
    if (this.head !== undefined) this.start(this.head);
    this.isEnding = true;
    const { table: found, problems } = this;
    this.guard.run(() => this.splitter.finish());
    if (!found) {
      problems.add('table-header', () => [
        lineRange(0, 0, 0),
        t`Found no table of markers; expected an export from Vicon, Motive or Qualisys with its header, or a table of positions from Mocap Workbench.`,
      ]);
    }
    // The rows above a limit still make a trial, so this has a guard of its own.
    const clip = new LimitGuard((message) => this.reportLimit(message)).run(() => {
      const table = found?.parser.finish();
      return found && table && trialOf(table, found.layout, this.characterCount, problems);
    });
    if (found && !clip && !problems.has('limit-exceeded') && !problems.has('table-header'))
      problems.add('table-header', () => [
        lineRange(found.lineIndex, 0, 0),
        t`Found no rows of positions under the header.`,
      ]);
    return { clip, problems: problems.list() };
  }

  private start(head: string): void {
    const found = findLayout(head.slice(0, HEAD_CHARACTERS));
    this.table = found && { ...found, parser: found.layout.createParser(this.problems) };
    this.head = undefined;
    this.feed(head);
  }

  private feed(chunk: string): void {
    if (this.table) this.guard.run(() => this.splitter.push(chunk));
  }

  private reportLimit(message: string): void {
    this.problems.add('limit-exceeded', () => [lineRange(Math.max(0, this.lineCount - 1), 0, 0), message]);
  }

  private takeLine(physical: string): void {
    const { table, openLines } = this;
    const index = this.lineCount++ - openLines.length;
    if (!table || index < table.lineIndex) return;
    const record = openLines.length > 0 ? [...openLines, physical].join('\n') : physical;
    // In Vicon's "100,Hz" or "59,94" the comma may be anything.
    if (!this.separator && !startsWithNumber(record))
      this.separator = /^(?:"[^"]*"|[^",;\t])*([,;\t])/.exec(record.slice(0, 1000))?.[1] as
        | Separator
        | undefined;
    const { separator = ',' } = this;
    const { cells, isOpen } = splitRecord(record, separator);
    const [text = physical] = openLines;
    if (isOpen && !this.isEnding && openLines.length < MAX_QUOTED_LINES && !startsWithNumber(record))
      return void openLines.push(physical);
    openLines.length = 0;
    // Trimming leaves the end-of-file mark of DOS.
    const fields = cells.map((cell) => (cell === '\x1a' ? '' : cell.trim()));
    this.indent ??= Math.max(0, fields.findIndex(Boolean));
    if (fields.length < 2 && !fields[0]) return;
    table.parser.take({
      index,
      text,
      separator,
      fields: this.indent > 0 ? fields.slice(this.indent) : fields,
      mixesDecimalMarks: mixesDecimalMarks(record, separator, fields),
      isUnterminated: this.isEnding,
    });
  }
}
