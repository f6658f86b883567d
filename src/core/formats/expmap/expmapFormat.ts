import { t } from '@vscode/l10n';
import { columnOwners, EMPTY_SKELETON } from '../../model/skeleton';
import { createTextReader } from '../text/createTextReader';
import type { Findings } from '../text/findings';
import type { FrameTable } from '../text/frameTable';
import type { ClipFacts, HeaderReader, MotionLayout } from '../text/grammar';
import { createRowMap } from '../text/rowMap';
import { countRows, createRowScanner } from '../text/rows';
import type { TextFormat } from '../text/textModel';
import { trimmedWord, type Span } from '../text/words';
import { holdsRotations, layoutFor, looksLikeExpmap, rowValuesOf } from './firstRow';
import { fromWritten, toWritten } from './rowValues';
import { EXPMAP_LAYOUTS, type ExpmapLayout } from './skeletons';

const COMMA = 44;
const expectedCounts = (): string => t`expected 99 (Human3.6M) or 117 (CMU)`;
/** A file with more misfits than this above its first good row is another kind of table. */
const MAX_MISFITS = 5;
const ROWS_SAMPLED = 30;

/** A file that is named, or given this language by hand, has not been through `recognizes`. */
function checkRotations(layout: ExpmapLayout, table: FrameTable, findings: Findings): void {
  const { values, columnCount, count } = table;
  const length = Math.min(count, ROWS_SAMPLED);
  const rows = Array.from({ length }, (_, i) => Math.floor((i * count) / length) * columnCount).map((start) =>
    Array.from(values.subarray(start, start + columnCount)),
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
    steps: layout && {
      accumulate: (values) => fromWritten(layout, values),
      toWritten: (clip) => toWritten(layout, clip),
    },
    conclude(table, findings): ClipFacts {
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
        findings.add(
          'unknown-layout',
          0,
          { start: 0, end: 0 },
          t`Found no row of numbers; ${expectedCounts()} on each line.`,
        );
      }
      return motionLayoutOf(layout);
    },
  };
}

export const expmapFormat: TextFormat = {
  id: 'expmap',
  extension: '.txt',
  needsSkeleton: false,
  recognizes: looksLikeExpmap,
  createReader: (options) => createTextReader(createHeaderReader(), options),
};
