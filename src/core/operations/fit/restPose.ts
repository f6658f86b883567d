// The rest pose of a fitted skeleton: a T with Y up, facing +Z, and left at +X.
import { type quat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import {
  about,
  angleAbout,
  FORWARD,
  isSeen,
  LEFT,
  minus,
  noTurn,
  swing,
  times,
  turned,
  turnedBack,
  withLength,
} from '../../model/geometry';
import { centreOf } from '../../model/arithmetic';
import { spreadIndices } from '../../model/frames';
import type { Vec3 } from '../../model/skeleton';
import { pairOf, pathOf, type TreeJoint } from './jointTree';
import { centreAt, type Points } from './points';
import { areInLine, longestOf, rigidTurn } from './rotations';

const SAMPLED_POSES = 200;
/** The share of a person's poses, the most stretched, that count as upright. */
const UPRIGHT_SHARE = 0.2;

/** Where the bone that starts at each role points, on the left side. The first match counts. */
const DIRECTIONS: readonly (readonly [RegExp, ReadonlyVec3])[] = [
  [/Leg$/, [0, -1, 0]],
  [/Foot$/, [0, -0.45, 0.9]],
  [/Toes$/, FORWARD],
  [/Thumb/, [0.8, 0, 0.6]],
  [/^(left|right)(?!Eye)/, LEFT],
];

/** Undefined outside the limbs. A joint without a role goes on as the one above it. */
function limbDirection(joint: TreeJoint): vec3 | undefined {
  const role = joint.figure && pathOf(joint).findLast((each) => each.role)?.role;
  const direction = role && DIRECTIONS.find(([pattern]) => pattern.test(role))?.[1];
  return (
    direction && withLength([direction[0] * (role.startsWith('left') ? 1 : -1), direction[1], direction[2]])
  );
}

/** Limbs lie along their axes with the palms down. The trunk keeps its curve, without a lean or twist to a side. */
function straightening(joint: TreeJoint, children: readonly TreeJoint[], bones: readonly vec3[]): quat {
  const centre = (test: (child: TreeJoint) => boolean | undefined): Vec3 | undefined => {
    const chosen = bones.filter((_, at) => test(children[at]));
    return chosen.length > 0 ? centreOf(chosen) : undefined;
  };
  const direction = limbDirection(joint);
  if (direction) {
    const along = swing(centre(({ role }) => role && !role.includes('Thumb')) ?? longestOf(bones), direction);
    const [index, little] = ['Index', 'Little'].map((finger) => centre(({ role }) => role?.includes(finger)));
    if (!index || !little) return along;
    return times(
      about(direction, angleAbout(direction, turned(minus(index, little), along), FORWARD)),
      along,
    );
  }
  if (!joint.figure || joint.side !== 'centre') return noTurn();
  const [left, right] = ['left', 'right'].map((wanted) => centre(({ side }) => side === wanted));
  if (left && right) return swing(minus(left, right), LEFT);
  const middle = centre(({ side }) => side === 'centre');
  return middle ? swing(middle, [0, middle[1], middle[2]]) : noTurn();
}

/** Those of `frames` from which a joint's rest pose is taken, so that a clip of stooping gives no stooped skeleton. */
function restFrames(
  points: Points,
  { figure, parent }: TreeJoint,
  frames: readonly number[],
): readonly number[] {
  // A root that is no person's is seen in the world's axes, where a mean would depend on how it turns.
  if (!figure) return parent ? frames : frames.slice(0, 1);
  const [knees, shoulders] = [pairOf(figure, 'LowerLeg'), pairOf(figure, 'UpperArm')];
  const head = figure.get('head');
  const stretchAt = (frame: number): number =>
    vec3.distance(centreAt(points, knees, frame), centreAt(points, head ? [head] : shoulders, frame)) || 0;
  return frames
    .map((frame) => ({ frame, stretch: stretchAt(frame) }))
    .sort((a, b) => b.stretch - a.stretch)
    .slice(0, Math.ceil(UPRIGHT_SHARE * frames.length))
    .map(({ frame }) => frame);
}

/**
 * The offsets of a joint's children, from a sample of the frames. `parents` is the turn of the joint's parent in each
 * frame. The bones point as in the rest frames, and lie to each other as in all.
 */
export function restOffsets(
  points: Points,
  joint: TreeJoint,
  children: readonly TreeJoint[],
  lengths: readonly number[],
  parents: readonly quat[],
): vec3[] {
  const boneAt = (child: TreeJoint, frame: number): vec3 =>
    minus(points.at(child, frame), points.at(joint, frame));
  const poseAt = (frame: number): vec3[] =>
    children.map((child) => turnedBack(boneAt(child, frame), parents[frame]));
  const meanOf = (poses: readonly vec3[][]): vec3[] =>
    lengths.map((length, at) => withLength(centreOf(poses.map((pose) => pose[at]).filter(isSeen)), length));
  const samples = children.flatMap((child) => {
    const seen = [...parents.keys()].filter((frame) => isSeen(boneAt(child, frame)));
    return spreadIndices(seen.length, SAMPLED_POSES).map((at) => seen[at]);
  });
  const frames = [...new Set(samples)];
  const whole = frames.filter((frame) => poseAt(frame).every(isSeen));
  let bones = meanOf((whole.length > 0 ? restFrames(points, joint, whole) : frames).map(poseAt));
  if (!areInLine(bones)) {
    // A mean over turning bones is out of shape, so it is taken again with the turns undone.
    bones = meanOf(
      frames.map(poseAt).map((pose) => {
        const turn = rigidTurn(bones, pose) ?? noTurn();
        return pose.map((bone) => turnedBack(bone, turn));
      }),
    );
  }
  const turn = straightening(joint, children, bones);
  // Rounding would leave an offset such as 1e-17 where a bone lies along an axis.
  const tidy = (bone: vec3): vec3 =>
    Array.from(bone, (value) => (Math.abs(value) < 1e-6 * vec3.length(bone) ? 0 : value));
  return bones.map((bone) => tidy(turned(bone, turn)));
}
