import type { SkeletonClip } from '../../model/clip';
import { lineRange } from '../../model/textRange';
import { type Cell, splitRow } from './cells';
import type { FrameTable } from './frameTable';
import {
  type JointSource,
  type Lines,
  locateInHeader,
  rangeInHeader,
  type SourceMap,
  type ValueSource,
} from './textModel';
import { rangeOfSpan, spanTouches, trimmedWord } from './words';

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
      const cell = channelIndex === undefined ? undefined : cells.at(channelIndex);
      return cell ? rangeOfSpan(line, cell) : lineRange(line, cells[0].start, cells[cells.length - 1].end);
    },
  };
}
