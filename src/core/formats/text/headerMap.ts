import { rangeContains, type TextPosition, type TextRange } from '../../model/textRange';
import type { JointSource, Located, MotionPlace } from './textModel';

/** The joint whose name, channel or definition is at a position. */
export function locateInHeader(joints: readonly JointSource[], position: TextPosition): Located {
  const touches = (range: TextRange): boolean => rangeContains(range, position);
  // Children come later and lie within their parents, so the last match is the innermost.
  for (let jointIndex = joints.length - 1; jointIndex >= 0; jointIndex--) {
    const { nameRange, mentions, channelRanges } = joints[jointIndex];
    const name = touches(nameRange) ? nameRange : mentions.find(touches);
    if (name) return { jointIndex, token: { kind: 'joint', range: name } };
    const channelIndex = channelRanges.findIndex(touches);
    if (channelIndex >= 0) {
      return { jointIndex, channelIndex, token: { kind: 'channel', range: channelRanges[channelIndex] } };
    }
  }
  const { line } = position;
  const jointIndex = joints.findLastIndex(({ range }) => range.start.line <= line && line <= range.end.line);
  return jointIndex < 0 ? {} : { jointIndex };
}

export function rangeInHeader(joints: readonly JointSource[], place: MotionPlace): TextRange | undefined {
  const source = joints[place.jointIndex ?? -1] as JointSource | undefined;
  return source?.channelRanges[place.channelIndex ?? -1] ?? source?.nameRange;
}
