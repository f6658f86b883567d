import { t } from '@vscode/l10n';
import { Refusal } from '../../../model/refusal';
import type { Block } from '../blocks';
import { splitCells, type Cell } from '../../text/cells';
import { formatNumber, numberStyleOf, type NumberStyle } from '../../text/numberStyle';
import type { Lines } from '../../text/textModel';
import type { Vec3 } from '../../../model/skeleton';
import type { TextEdit } from '../../../model/textEdit';
import { fieldOf, type BvhHeader } from './bvhHeader';
import { alignmentOf, withCells, type Alignment } from '../../text/patch/cellLayout';
import { createLengthStyler } from './lengthStyle';
import { lineChange } from '../../text/patch/lineChange';
import { refuseAt, type RewriteJob } from '../../text/patch/rewriteJob';

/** Writes OFFSETs in the manner of a file's own. */
export class OffsetWriter {
  private readonly lines: Lines;
  private readonly style: NumberStyle;
  private readonly alignment: Alignment;
  /** The file's text for each size, so that a number that moves or changes sign keeps its digits. */
  private readonly spellings = new Map<number, string>();

  constructor(job: RewriteJob, { blocks }: BvhHeader) {
    this.lines = job.lines;
    const offsets = blocks.flatMap((block) => this.offsetOf(block) ?? []);
    const cells = offsets.flatMap((offset) => offset.cells);
    this.style = createLengthStyler(job)(numberStyleOf(cells.map(({ text }) => text)));
    this.alignment = alignmentOf(offsets.map((offset) => [offset]));
    for (const { value, text } of cells) this.spellings.set(Math.abs(value), text.replace(/^[-+\u2212]/, ''));
  }

  edits(block: Block, before: Vec3, after: Vec3): TextEdit[] {
    if (before.every((value, axis) => value === after[axis])) return [];
    const offset = this.offsetOf(block);
    if (!offset || offset.cells.length < 3 || offset.cells.some(({ value }) => Number.isNaN(value)))
      refuseAt(offset?.line ?? block.declaration.line, t`it has no OFFSET of three numbers.`);
    const numbers = offset.cells.map(({ text }, axis) =>
      formatNumber(before[axis], this.style) === formatNumber(after[axis], this.style)
        ? text
        : this.numberText(after[axis]),
    );
    const { line, start, text } = offset;
    const lead = this.lines.lineAt(line).slice(0, start);
    return lineChange(line, lead + text, lead + withCells(offset, numbers, this.alignment));
  }

  /** A new OFFSET, spaced as that of `example`. */
  statement(vector: Vec3, example: Block): string {
    const numbers = vector.map((value) => this.numberText(value));
    const offset = this.offsetOf(example);
    if (offset?.cells.length !== 3) return `OFFSET ${numbers.join(' ')}`;
    return withCells({ ...offset, text: offset.text.slice(0, offset.cells[2].end) }, numbers, this.alignment);
  }

  private numberText(value: number): string {
    if (!Number.isFinite(Math.fround(value)))
      throw new Refusal('operation', t`An OFFSET would be too large to read again.`);
    const known = this.spellings.get(Math.abs(value));
    return known === undefined ? formatNumber(value, this.style) : (value < 0 ? '-' : '') + known;
  }

  /** The statement's text from its keyword on, with its first three cells. */
  private offsetOf(block: Block): { line: number; start: number; text: string; cells: Cell[] } | undefined {
    const field = fieldOf(block, 'OFFSET');
    if (!field) return undefined;
    const { line, head, rest } = field;
    const text = this.lines.lineAt(line).slice(head.start, Math.max(head.end, rest.end));
    return { line, start: head.start, text, cells: splitCells(text, head.text.length, 3).slice(0, 3) };
  }
}
