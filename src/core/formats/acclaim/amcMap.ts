// Where an AMC's frames, bones and values are in its text.
import type { Skeleton } from '../../model/skeleton';
import { lineRange } from '../../model/textRange';
import { type Cell, splitCells } from '../text/cells';
import type { FrameTable } from '../text/frameTable';
import type { Lines, SourceMap, ValueSource } from '../text/textModel';
import { rangeOfSpan, spanTouches, type Word } from '../text/words';
import { type AmcSkeleton, classifyLine } from './amcSkeleton';

interface BoneLine {
  readonly line: number;
  readonly jointIndex: number;
  readonly name: Word;
  /** One for each dof at most. */
  readonly cells: readonly Cell[];
}

export function createAmcMap({ names, valueChannels }: AmcSkeleton, table: FrameTable): SourceMap {
  function boneLine(lines: Lines, line: number): BoneLine | undefined {
    const text = lines.lineAt(line);
    const found = classifyLine(text, names);
    if (found.kind !== 'bone' || found.jointIndex < 0) return undefined;
    const { name, jointIndex } = found;
    const { length } = valueChannels[jointIndex];
    return { line, jointIndex, name, cells: splitCells(text, name.end, length).slice(0, length) };
  }

  /** Of a repeated bone, the first line counts. */
  function boneLines(lines: Lines, frameIndex: number): Map<number, BoneLine> {
    const byJoint = new Map<number, BoneLine>();
    for (let line = table.firstLine(frameIndex); line <= table.lastLine(frameIndex); line++) {
      const bone = boneLine(lines, line);
      if (bone && !byJoint.has(bone.jointIndex)) byJoint.set(bone.jointIndex, bone);
    }
    return byJoint;
  }

  return {
    joints: [],
    frameLines: (frameIndex) => [table.firstLine(frameIndex), table.lastLine(frameIndex)],
    frameIndexAt: (line) => table.frameIndexAt(line),

    valuesOf: (lines, frameIndex): ValueSource[] =>
      [...boneLines(lines, frameIndex).values()].flatMap(({ line, jointIndex, cells }) =>
        cells.map((cell, i) => ({
          jointIndex,
          channelIndex: valueChannels[jointIndex][i],
          range: rangeOfSpan(line, cell),
        })),
      ),

    locate(lines, { line, character }) {
      const frameIndex = table.frameIndexAt(line);
      if (frameIndex < 0) return {};
      const bone = boneLine(lines, line);
      if (!bone) {
        const number = table.tagSpan(frameIndex);
        const isOnNumber = line === table.firstLine(frameIndex) && spanTouches(number, character);
        return isOnNumber
          ? { frameIndex, token: { kind: 'frame', range: rangeOfSpan(line, number) } }
          : { frameIndex };
      }
      const { jointIndex, name, cells } = bone;
      if (spanTouches(name, character))
        return { frameIndex, jointIndex, token: { kind: 'joint', range: rangeOfSpan(line, name) } };
      const index = cells.findLastIndex(({ start }) => start <= character);
      if (index < 0) return { frameIndex, jointIndex };
      const place = { frameIndex, jointIndex, channelIndex: valueChannels[jointIndex][index] };
      return spanTouches(cells[index], character)
        ? { ...place, token: { kind: 'value', range: rangeOfSpan(line, cells[index]) } }
        : place;
    },

    rangeOf(lines, { frameIndex = -1, jointIndex, channelIndex = -1 }) {
      if (!(frameIndex >= 0 && frameIndex < table.count)) return undefined;
      const bone = jointIndex === undefined ? undefined : boneLines(lines, frameIndex).get(jointIndex);
      if (!bone) return rangeOfSpan(table.firstLine(frameIndex), table.tagSpan(frameIndex));
      const { line, name, cells } = bone;
      const cell = cells[valueChannels[bone.jointIndex].indexOf(channelIndex)] as Cell | undefined;
      return cell ? rangeOfSpan(line, cell) : lineRange(line, name.start, cells.at(-1)?.end ?? name.end);
    },
  };
}

/** The indices of the joints with channels that no line of a frame names. `ignoredLine` is one that is being typed. */
export function absentJointsIn(
  { joints }: Skeleton,
  sourceMap: SourceMap,
  lines: Lines,
  frameIndex: number,
  ignoredLine = -1,
): number[] {
  const [first, last] = sourceMap.frameLines(frameIndex);
  const present = new Set<number | undefined>();
  for (let line = first; line <= last; line++)
    if (line !== ignoredLine) present.add(sourceMap.locate(lines, { line, character: 0 }).jointIndex);
  return [...joints.keys()].filter((index) => joints[index].channels.length > 0 && !present.has(index));
}
