// A TRC as a language. The command line's reader reads it, and notes where the header and the rows are.
import { t } from '@vscode/l10n';
import { firstIndexWhere } from '../../model/firstIndexWhere';
import { type MarkerTrial, POINTS_ALONE } from '../../model/markerTrial';
import { lineRange, type TextRange } from '../../model/textRange';
import { fieldSpans, type Line, readLine } from '../text/fields';
import type { LanguageSupport } from '../text/language';
import { counted } from '../text/phrases';
import {
  type JointSource,
  type Lines,
  locateInHeader,
  type ParsedText,
  rangeInHeader,
  type Section,
  type SourceMap,
} from '../text/textModel';
import { matchWords, rangeOfCells, rangeOfSpan, type Span, spanTouches } from '../text/words';
import { trcEdits } from './patchTrc';
import { asRow, hasUnplacedValues } from './rows';
import { looksLikeTrc, type TrcLayout, TrcReader } from './trcReader';

export const trcLanguage: LanguageSupport = {
  recognizes: looksLikeTrc,
  createReader() {
    const reader = new TrcReader();
    return {
      push: (chunk) => reader.push(chunk),
      // The rate, the gaps and the unnamed points are settled by all rows together.
      peek: () => undefined,
      finish(): ParsedText {
        const reading = reader.finish();
        const { trial = NO_TRIAL, layout = NO_LAYOUT, problems } = reading;
        return {
          clip: trial,
          problems,
          sourceMap: createSourceMap(layout, trial.points.length),
          editsFor: (lines, change) => trcEdits(reading, lines, change),
        };
      },
    };
  },
};

const NO_TRIAL: MarkerTrial = {
  ...POINTS_ALONE,
  kind: 'markers',
  format: 'trc',
  frameCount: 0,
  firstFrame: 1,
  frameRate: { value: 60, source: 'assumed' },
  points: [],
  readPositions: () => new Float32Array(0),
};

const NO_LAYOUT: TrcLayout = {
  settings: new Map(),
  nameLine: readLine('', 0),
  columns: { names: [], leadCount: 0, hasTime: false },
  rowLines: [],
  frameIndices: [],
};

const AXIS_LABEL = /[xyz] \d+|[^\s,;"]+/gi;

/** The first place from `from` on where a name stands as a whole, or with its axis as in `HEAD_x`. */
function findName(text: string, name: string, from: number): Span | undefined {
  for (let start = text.indexOf(name, from); name && start >= 0; start = text.indexOf(name, start + 1)) {
    const end = start + name.length;
    if (
      /[\s,;"]/.test(text.charAt(start - 1)) &&
      /^(?:[_.:]?x)?(?:[\s,;"]|$)/i.test(text.slice(end, end + 3))
    )
      return { start, end };
  }
  return undefined;
}

/** A point without a name is defined by its X label, and failing that at the end of the names. */
function pointSources({ nameLine, axisLine, columns }: TrcLayout, pointCount: number): JointSource[] {
  const { text, index } = nameLine;
  const labels = axisLine
    ? matchWords(axisLine.text, AXIS_LABEL).map((label) => rangeOfSpan(axisLine.index, label))
    : [];
  let from = 0;
  return Array.from({ length: pointCount }, (_, point) => {
    const name = findName(text, columns.names[point] ?? '', from);
    from = name?.end ?? from;
    const channelRanges = labels.slice(point * 3, point * 3 + 3);
    const range = name
      ? rangeOfSpan(index, name)
      : (channelRanges.at(0) ?? lineRange(index, text.length, text.length));
    return { range, nameRange: range, channelRanges, mentions: [] };
  });
}

function sectionsOf({ settings, headerEnd, nameLine, axisLine }: TrcLayout, pointCount: number): Section[] {
  const linesFrom = (line: number, last: Line): TextRange => ({
    start: { line, character: 0 },
    end: { line: last.index, character: last.text.length },
  });
  const fields = Array.from(settings.values(), ({ name, text, range }) => ({ name, detail: text, range }));
  const markers = {
    name: t`Markers`,
    detail: counted(pointCount, 'marker'),
    range: linesFrom(nameLine.index, axisLine ?? nameLine),
  };
  return [
    ...(headerEnd ? [{ name: t`Header`, detail: '', range: linesFrom(0, headerEnd), fields }] : []),
    ...(pointCount > 0 ? [markers] : []),
  ];
}

function createSourceMap(layout: TrcLayout, pointCount: number): SourceMap {
  const { columns, rowLines, frameIndices } = layout;
  const { leadCount } = columns;
  const joints = pointSources(layout, pointCount);
  const declared = joints.slice(0, columns.names.length);
  const lastRowUpTo = (values: readonly number[], value: number): number =>
    firstIndexWhere(values.length, (row) => values[row] > value) - 1;
  const frameIndexAt = (line: number): number => frameIndices[lastRowUpTo(rowLines, line)] ?? -1;
  const lineOf = (frameIndex: number): number => rowLines[lastRowUpTo(frameIndices, frameIndex)];
  /** The cells of a row that were read: its number and time, then three for each point. */
  const cellsOf = (lines: Lines, line: number): Span[] => {
    const row = asRow(readLine(lines.lineAt(line), line), columns);
    return fieldSpans(row).slice(0, leadCount + (hasUnplacedValues(row, columns) ? 0 : pointCount * 3));
  };
  const channelOf = (value: number): { jointIndex: number; channelIndex: number } => ({
    jointIndex: Math.floor(value / 3),
    channelIndex: value % 3,
  });

  return {
    joints,
    sections: sectionsOf(layout, pointCount),
    hasTimes: columns.hasTime,
    frameIndexAt,
    frameLines: (frameIndex) => [lineOf(frameIndex), lineOf(frameIndex)],

    valuesOf(lines, frameIndex) {
      const line = lineOf(frameIndex);
      if (frameIndexAt(line) !== frameIndex) return [];
      return cellsOf(lines, line)
        .slice(leadCount)
        .map((cell, value) => ({ ...channelOf(value), range: rangeOfSpan(line, cell) }));
    },

    locate(lines, position) {
      const { line, character } = position;
      const frameIndex = frameIndexAt(line);
      if (frameIndex < 0) {
        // All names share one line, so the line alone points to none of them.
        const found = locateInHeader(declared, position);
        return found.token ? found : {};
      }
      const cells = lineOf(frameIndex) === line ? cellsOf(lines, line) : [];
      const column = cells.findLastIndex(({ start }) => start <= character);
      const isValue = column >= leadCount;
      const place = { frameIndex, ...(isValue && channelOf(column - leadCount)) };
      if (column < 0 || !spanTouches(cells[column], character)) return place;
      return {
        ...place,
        token: { kind: isValue ? 'value' : 'frame', range: rangeOfSpan(line, cells[column]) },
      };
    },

    rangeOf(lines, place) {
      const { frameIndex, jointIndex, channelIndex } = place;
      if (frameIndex === undefined) return rangeInHeader(joints, place);
      if (!(frameIndex >= 0 && frameIndex <= (frameIndices.at(-1) ?? -1))) return undefined;
      const line = lineOf(frameIndex);
      const { length } = lines.lineAt(line);
      if (jointIndex === undefined) return lineRange(line, 0, length);
      const first = leadCount + jointIndex * 3;
      const cells = cellsOf(lines, line).slice(first, first + 3);
      // Writers trim the tabs of the gaps that end a row.
      if (cells.length === 0) return lineRange(line, length, length);
      return rangeOfCells(line, cells, channelIndex);
    },
  };
}
