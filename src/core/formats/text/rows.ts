import { t } from '@vscode/l10n';
import type { SkeletonClip } from '../../model/clip';
import { columnOwners, type Skeleton } from '../../model/skeleton';
import { type Cell, hasValues, splitRow } from './cells';
import { CharacterCodes } from './characterCodes';
import type { Findings } from './findings';
import type { FrameTable } from './frameTable';
import type { FrameScanner } from './grammar';
import { counted, quoted } from './phrases';
import { scanNumbers } from './scanNumbers';
import {
  type JointSource,
  type Lines,
  locateInHeader,
  rangeInHeader,
  type SourceMap,
  type ValueSource,
} from './textModel';
import { rangeOfCells, rangeOfSpan, spanTouches, trimmedWord } from './words';

/** The source map of a format with one frame on each line. `owners` gives each column's joint. */
export function createRowMap(
  joints: readonly JointSource[],
  owners: Int32Array,
  table: FrameTable,
  { skeleton, frameCount }: SkeletonClip,
): SourceMap {
  const { columnCount } = skeleton;
  const cellsOf = (lines: Lines, frameIndex: number): Cell[] =>
    splitRow(lines.lineAt(table.firstLine(frameIndex)), columnCount).cells.slice(0, columnCount);
  const channelOf = (column: number): { jointIndex: number; channelIndex: number } => {
    const jointIndex = owners[column];
    return { jointIndex, channelIndex: column - skeleton.joints[jointIndex].firstColumn };
  };

  return {
    joints,
    frameLines: (frameIndex) => [table.firstLine(frameIndex), table.lastLine(frameIndex)],
    frameIndexAt: (line) => Math.min(table.frameIndexAt(line), frameCount - 1),

    valuesOf(lines, frameIndex): ValueSource[] {
      const line = table.firstLine(frameIndex);
      return cellsOf(lines, frameIndex).map((cell, column) => {
        const { jointIndex, channelIndex } = channelOf(column);
        return { jointIndex, channelIndex, range: rangeOfSpan(line, cell) };
      });
    },

    locate(lines, position) {
      const frameIndex = this.frameIndexAt(position.line);
      if (frameIndex < 0) return locateInHeader(joints, position);
      if (table.firstLine(frameIndex) !== position.line) return { frameIndex };
      const cells = cellsOf(lines, frameIndex);
      if (cells.length === 0) return { frameIndex };
      const column = Math.max(
        0,
        cells.findLastIndex(({ start }) => start <= position.character),
      );
      const place = { frameIndex, ...channelOf(column) };
      return spanTouches(cells[column], position.character)
        ? { ...place, token: { kind: 'value', range: rangeOfSpan(position.line, cells[column]) } }
        : place;
    },

    rangeOf(lines, place) {
      const { frameIndex, jointIndex = -1, channelIndex } = place;
      if (frameIndex === undefined) return rangeInHeader(joints, place);
      if (!(frameIndex >= 0 && frameIndex < frameCount)) return undefined;
      const line = table.firstLine(frameIndex);
      const joint = jointIndex < 0 ? undefined : skeleton.joints.at(jointIndex);
      const cells = joint
        ? cellsOf(lines, frameIndex).slice(joint.firstColumn, joint.firstColumn + joint.channels.length)
        : [];
      if (cells.length === 0) return rangeOfSpan(line, trimmedWord(lines.lineAt(line)));
      return rangeOfCells(line, cells, channelIndex);
    },
  };
}

export function reportStrayLine(text: string, line: number, columnCount: number, findings: Findings): void {
  const word = trimmedWord(text);
  const message = t`Found ${quoted(word.text)}; expected a row of ${counted(columnCount, 'number')}.`;
  findings.add('unexpected-text', line, word, message, '');
}

export function cutRowText(valueCount: number, columnCount: number): string {
  return t`Found ${counted(valueCount, 'value')} in the last row; expected ${columnCount}. The file seems cut short, and this row is not counted as a frame.`;
}

/**
 * Reads a format that has one frame on each line. A frame's tag is how many values its row has. `separator` is
 * the character code that the format puts between them; others are read more slowly.
 */
export function createRowScanner(
  skeleton: Skeleton,
  separator: number,
  table: FrameTable,
  findings: Findings,
): FrameScanner {
  const { columnCount, joints } = skeleton;
  const owners = columnOwners(skeleton);
  const codes = new CharacterCodes();
  const describe = (column: number): string => {
    const { name, channels, firstColumn } = joints[owners[column]];
    return `${quoted(name)} ${channels[column - firstColumn].name}`;
  };

  function scanCarefully(row: string, line: number): void {
    const { cells, valueCount, end } = splitRow(row, columnCount);
    if (valueCount === 0) return;
    if (!hasValues(cells) && valueCount !== columnCount)
      return reportStrayLine(row, line, columnCount, findings);
    const at = table.reserve();
    for (let column = 0; column < columnCount; column++) table.set(at + column, cells[column]?.value ?? NaN);
    findings.addFaults(line, cells.slice(0, columnCount), describe);
    table.append(line, valueCount, cells[0].start, end);

    if (valueCount === columnCount) return;
    const message = findings.cachedMessage(
      `row-length ${valueCount}`,
      () =>
        t`Found ${counted(valueCount, 'value')} in this row; expected ${columnCount}, one for each channel.`,
    );
    if (valueCount < columnCount) findings.add('short-row', line, { start: cells[0].start, end }, message);
    else findings.add('long-row', line, { start: cells[columnCount].start, end }, message);
  }

  return {
    scanLine(text, start, end, line): void {
      if (start === end || joints.length === 0) return;
      const at = table.reserve();
      if (
        columnCount > 0 &&
        scanNumbers(codes.of(text), start, table.values, at, columnCount, separator) === end
      ) {
        table.append(line, columnCount, 0, end - start);
      } else {
        scanCarefully(text.slice(start, end), line);
      }
    },
    finish(): void {},
  };
}

/**
 * The number of frames. A short last row is where the file was cut, and is no frame, unless the row before
 * it is just as short. `remark` ends the message about it.
 */
export function countRows(table: FrameTable, findings: Findings, remark = ''): number {
  const last = table.count - 1;
  const isCut =
    last >= 0 && table.tag(last) < table.columnCount && (last === 0 || table.tag(last - 1) > table.tag(last));
  if (!isCut) return table.count;
  const message = cutRowText(table.tag(last), table.columnCount) + remark;
  findings.add('incomplete-last-row', table.firstLine(last), table.tagSpan(last), message);
  return last;
}
