import { EMPTY_SKELETON, type Joint, type Skeleton } from '../../src/core/model/skeleton';
import { BODY, type BodyJoint } from './body';
import { scale } from './geometry';
import { channelsNamed, formatNumbers, frameValues } from './motionValues';
import type { Walk } from './walk';

const CM_PER_METRE = 100;
const POSITIONS = 'Xposition Yposition Zposition';
const ROTATIONS = 'Zrotation Xrotation Yrotation';

const SKELETON: Skeleton = {
  ...EMPTY_SKELETON,
  columnCount: 3 + 3 * BODY.length,
  joints: BODY.map(
    ({ name, parent, offset }, index): Joint => ({
      name,
      parent: BODY.findIndex((joint) => joint.name === parent),
      offset: scale(offset, CM_PER_METRE),
      channels: channelsNamed(parent ? ROTATIONS : `${POSITIONS} ${ROTATIONS}`),
      firstColumn: parent ? 3 + 3 * index : 0,
      translation: 'replace',
      tips: [],
    }),
  ),
};

function block(title: string, offset: BodyJoint['offset'], lines: string[]): string[] {
  const body = [`OFFSET ${formatNumbers(scale(offset, CM_PER_METRE), 2)}`, ...lines];
  return [title, '{', ...body.map((line) => `  ${line}`), '}'];
}

function jointLines({ name, parent, offset, tip }: BodyJoint): string[] {
  return block(`${parent ? 'JOINT' : 'ROOT'} ${name}`, offset, [
    parent ? `CHANNELS 3 ${ROTATIONS}` : `CHANNELS 6 ${POSITIONS} ${ROTATIONS}`,
    ...BODY.filter((child) => child.parent === name).flatMap(jointLines),
    ...(tip ? block('End Site', tip, []) : []),
  ]);
}

/** A walk as BVH text: centimetres, Y up. */
export function bvhText(walk: Pick<Walk, 'poseAt'>, frameCount: number, frameRate: number, root = BODY[0]): string {
  const lines = ['HIERARCHY', ...jointLines(root), 'MOTION', `Frames: ${frameCount}`];
  lines.push(`Frame Time: ${(1 / frameRate).toFixed(8)}`);
  let values: number[] | undefined;
  for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
    const pose = walk.poseAt(frameIndex / frameRate);
    const rotations = BODY.map(({ name }) => pose[name].rotation);
    values = frameValues(SKELETON, scale(pose.Hips.origin, CM_PER_METRE), rotations, values);
    lines.push(formatNumbers(values, 2));
  }
  return `${lines.join('\n')}\n`;
}
