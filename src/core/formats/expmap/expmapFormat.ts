import { t } from '@vscode/l10n';
import { spreadIndices } from '../../model/frames';
import { columnOwners, EMPTY_SKELETON } from '../../model/skeleton';
import { splitCells } from '../text/cells';
import { createTextReader } from '../text/createTextReader';
import type { Findings } from '../text/findings';
import type { FrameTable } from '../text/frameTable';
import type { ClipFields, HeaderReader, MotionLayout } from '../text/grammar';
import { countRows, createRowMap, createRowScanner } from '../text/rows';
import { COMMA } from '../text/scanNumbers';
import { SNIFFED_CHARACTERS, type TextFormat } from '../text/textModel';
import { type Span, trimmedWord } from '../text/words';
import { fromWritten, toWritten } from './rowValues';
import { EXPMAP_LAYOUTS, type ExpmapLayout } from './skeletons';

/** A damaged row still tells the two layouts apart within this many values. */
const WIDTH_TOLERANCE = 8;
/** Fewer numbers than this on a line are a title's. */
const MIN_IN_A_ROW = 12;
const MAX_LINES_SNIFFED = 30;
const ROOT_POSITION_COLUMNS = 3;
/** A network that predicts every column leaves end sites near zero: below this share of the joints' mean. */
const SITE_NOISE = 0.2;

/** A line's values, NaN where one is bad. Empty for a title or for column names, including pandas' 0, 1, 2… */
function rowValuesOf(line: string): number[] {
  const values = splitCells(line, 0, 0).map(({ value }) => value);
  const numberCount = values.filter((value) => !Number.isNaN(value)).length;
  const countsColumns = values.every((value, index) => value === values[0] + index);
  return numberCount < Math.max(MIN_IN_A_ROW, values.length / 2) || countsColumns ? [] : values;
}

function layoutFor(valueCount: number): ExpmapLayout | undefined {
  return EXPMAP_LAYOUTS.find(
    ({ skeleton }) => Math.abs(skeleton.columnCount - valueCount) <= WIDTH_TOLERANCE,
  );
}

/**
 * Whether rows of a layout's width hold rotation vectors. Other programs write 99 numbers a row too, such as
 * MediaPipe's 33 landmarks. But a rotation vector is in radians, and an end site's stays at zero while joints turn.
 */
function holdsRotations({ skeleton }: ExpmapLayout, rows: readonly (readonly number[])[]): boolean {
  const angles = rows.flatMap((row) => row.slice(ROOT_POSITION_COLUMNS)).filter(Boolean);
  const beyondATurn = angles.filter((value) => Math.abs(value) > 2 * Math.PI);
  if (beyondATurn.length > (rows.length * skeleton.columnCount) / 10) return false;
  // Counts and class labels.
  if (angles.length >= MIN_IN_A_ROW && angles.every(Number.isInteger)) return false;

  const sizesOf = (isSite: boolean): number[] =>
    skeleton.joints
      .filter(({ name, parent }) => parent >= 0 && (name === 'Site') === isSite)
      .flatMap(({ firstColumn }) => [firstColumn, firstColumn + 1, firstColumn + 2])
      .map((column) => rows.reduce((sum, row) => sum + (Math.abs(row[column]) || 0), 0));
  const [sites, joints] = [sizesOf(true), sizesOf(false)];
  const noise = (SITE_NOISE * joints.reduce((sum, size) => sum + size, 0)) / joints.length;
  return sites.filter((size) => size > noise).length <= sites.length / 4;
}

/** Whether a text begins with rows of exactly one layout's width, which hold rotations. */
function looksLikeExpmap(head: string): boolean {
  const rows = head.split(/[\r\n]+/, MAX_LINES_SNIFFED).map(rowValuesOf);
  return EXPMAP_LAYOUTS.some((layout) => {
    const fitting = rows.filter(({ length }) => length === layout.skeleton.columnCount);
    // A tracker writes zeros until it finds a person, so they settle nothing while more rows follow.
    const isUndecided = !fitting.some((row) => row.some(Boolean)) && head.length >= SNIFFED_CHARACTERS / 4;
    return fitting.length > 0 && !isUndecided && holdsRotations(layout, fitting);
  });
}

const expectedCounts = (): string => t`expected 99 (Human3.6M) or 117 (CMU)`;
/** A file with more misfits than this above its first good row is another kind of table. */
const MAX_MISFITS = 5;
const ROWS_SAMPLED = 30;

/** A file that is named, or given this language by hand, has not been through `recognizes`. */
function checkRotations(layout: ExpmapLayout, table: FrameTable, findings: Findings): void {
  const { values, columnCount, count } = table;
  const rows = spreadIndices(count, ROWS_SAMPLED).map((row) =>
    Array.from(values.subarray(row * columnCount, (row + 1) * columnCount)),
  );
  if (holdsRotations(layout, rows)) return;
  const message = t`Found another kind of table, such as joint positions; expected rotation vectors in radians, with zeros for the end sites.`;
  findings.add('unknown-layout', table.firstLine(0), table.tagSpan(0), message);
}

function motionLayoutOf(layout: ExpmapLayout | undefined): MotionLayout {
  const skeleton = layout?.skeleton ?? EMPTY_SKELETON;
  const owners = columnOwners(skeleton);
  return {
    skeleton,
    createScanner: (table, findings) => createRowScanner(skeleton, COMMA, table, findings),
    isAnchor: () => true,
    createSourceMap: (table, clip) => createRowMap([], owners, table, clip),
    conversion: layout && {
      fromWritten: (values) => fromWritten(layout, values),
      toWritten: (clip) => toWritten(layout, clip),
    },
    conclude(table, findings): ClipFields {
      if (layout) checkRotations(layout, table, findings);
      return {
        format: 'expmap',
        skeleton,
        frameCount: countRows(table, findings),
        frameRate: { value: (layout ?? EXPMAP_LAYOUTS[0]).frameRate, source: 'assumed' },
        firstFrame: 1,
        unit: layout && { value: layout.unit, source: 'stated' },
        up: { value: { axis: 1, sign: 1 }, source: 'stated' },
        hasRootSteps: layout?.hasRootSteps,
      };
    },
  };
}

/** There is no header, but a title or column names may stand above the row that shows the layout. */
function createHeaderReader(): HeaderReader {
  let layout: ExpmapLayout | undefined;
  const misfits: { line: number; span: Span; valueCount: number }[] = [];
  return {
    readLine(text, line): 'more' | 'past' {
      const valueCount = rowValuesOf(text).length;
      layout = layoutFor(valueCount);
      if (valueCount > 0 && !layout) misfits.push({ line, span: trimmedWord(text), valueCount });
      return layout || misfits.length > MAX_MISFITS ? 'past' : 'more';
    },
    finish(findings): MotionLayout {
      for (const { line, span, valueCount } of layout ? misfits : misfits.slice(0, 1)) {
        findings.add(
          'unknown-layout',
          line,
          span,
          t`Found ${valueCount} values in this row; ${expectedCounts()}. It is not read.`,
        );
      }
      if (!layout && misfits.length === 0) {
        findings.addAtStart('unknown-layout', t`Found no row of numbers; ${expectedCounts()} on each line.`);
      }
      return motionLayoutOf(layout);
    },
  };
}

export const expmapFormat: TextFormat = {
  recognizes: looksLikeExpmap,
  createReader: (options) => createTextReader(createHeaderReader(), options),
};
