// What a figure's motion and meshes show of how it stands: flat feet, relaxed shoulders, and where the floor is.
import { type ReadonlyQuat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { median, quantile } from '../arithmetic';
import { spreadIndices } from '../frames';
import {
  about,
  inverse,
  LEFT,
  midpoint,
  minus,
  plus,
  swing,
  turned,
  turnedBack,
  UP,
  vector,
  withLength,
} from '../geometry';
import { angleBetween } from '../euler';
import { localRotation } from '../localPose';
import { AXES } from '../skeleton';
import { inverseBindOf } from '../skin';
import type { PlacedSkeleton } from '../stillPose';
import { TurnReader } from './referencePose';
import { LIMB_SIDES, type LimbSide, type Role } from './roles';
import { boneOf, instepOf, legLengthOf, placeOf, type TPose } from './tPose';
import { indexOf, jointOf } from './wholeHumanoid';

const SAMPLED_FRAMES = 64;
const SPEED_SECONDS = 0.03;
/** In leg lengths a second: a slower point is at rest. */
const STILL = 0.25;
/** Fewer samples may be chance. */
const MIN_SAMPLES = 3;
/** Radians. A foot that is always further from its rest pose is on tiptoe, or lying down. */
const MAX_TILT = 0.5;
/** Radians: the most that an upright figure leans, and that its pelvis tilts. */
const MAX_LEAN = 0.45;
const MAX_PELVIC_TILT = 0.2;
const UNEVEN_PITCH = 0.05;
/** The cosine between a hanging arm and the trunk. */
const HANGING = 0.75;
/** As shares of a leg's length. */
const HEIGHTS = {
  /** Of a usual ankle, and the most that a joint of a standing foot is under and over the floor. */
  ankle: 0.09,
  sunk: 0.03,
  raised: 0.25,
  /** The most that the ball of a standing foot is over the floor. */
  ball: 0.08,
  /** A foot that rests this much higher than the other is not on the floor. */
  step: 0.06,
};

export interface Foot {
  /** From the ankle to the point that the foot rolls over, in the T-pose. Zero if there is none. */
  readonly instep: ReadonlyVec3;
  /** Of the ankle over the sole. */
  readonly ankleHeight: number;
  /** The ankle's height in the clip when the foot is flat on the floor. */
  readonly standingHeight: number;
  /** The clip never turns it on its shank, as with points that end at the ankle. */
  readonly isStiff: boolean;
}

export interface Stance {
  readonly legLength: number;
  /** Left and right. */
  readonly feet: readonly Foot[];
}

const tilted = vector();

/** How far below its flat place the lowest part of the sole is, when the foot is turned: zero, or less. */
export function soleDip({ instep }: Pick<Foot, 'instep'>, turn: ReadonlyQuat): number {
  return Math.min(0, turned(instep, turn, tilted)[1] - instep[1]);
}

/** What `measure` gives for frames spread over the clip. `speedOf` is in file units a second. */
type Sampler = <T>(
  measure: (reader: TurnReader, speedOf: (role: Role, offset?: ReadonlyVec3) => number) => T,
) => T[];

function samplerOf({ clip, placement }: PlacedSkeleton, figure: TPose, toYUp: ReadonlyQuat): Sampler {
  const { values, frameCount, skeleton } = clip;
  const rate = placement.frameRate.value;
  const step = Math.min(frameCount - 1, Math.ceil(SPEED_SECONDS * rate));
  return (measure) => {
    const [now, next] = [0, 1].map(() => new TurnReader(figure.pose, toYUp));
    const pointOf = (reader: TurnReader, role: Role, offset: ReadonlyVec3): vec3 => {
      const landmark = figure.roles[role] ?? { index: 0, isTip: false };
      return plus(reader.place(landmark), turned(offset, reader.turns[landmark.index]));
    };
    const speedOf = (role: Role, offset: ReadonlyVec3 = vector()): number =>
      (vec3.distance(pointOf(now, role, offset), pointOf(next, role, offset)) * rate) / (step || 1);
    return spreadIndices(frameCount && frameCount - step, SAMPLED_FRAMES).map((frame) => {
      now.solve(values, frame * skeleton.columnCount);
      next.solve(values, (frame + step) * skeleton.columnCount);
      return measure(now, speedOf);
    });
  };
}

/** Rotations that were fitted to positions can tip the pelvis far back, and bend the spine and hips to make up for it. */
function rightPelvis({ pose, roles }: TPose, ups: readonly vec3[]): void {
  const pitch = median(ups.map((up) => Math.atan2(up[2], up[1])));
  const excess = Math.abs(pitch) - MAX_PELVIC_TILT;
  if (ups.length < MIN_SAMPLES || excess <= 0) return;
  const hips = indexOf(roles, 'hips');
  const righting = about(LEFT, -Math.sign(pitch) * excess);
  pose.turn(hips, righting);
  pose.parents.forEach((parent, joint) => parent === hips && pose.turn(joint, inverse(righting)));
}

/** Which way is up for the pelvis, if the figure stands upright. */
function pelvisUp({ origins, turns }: TurnReader, { roles }: TPose): vec3 | undefined {
  const [feet, hips, shoulders] = (['Foot', 'UpperLeg', 'UpperArm'] as const).map((bone) =>
    midpoint(origins[indexOf(roles, `left${bone}`)], origins[indexOf(roles, `right${bone}`)]),
  );
  const lean = Math.max(vec3.angle(minus(hips, feet), UP), vec3.angle(minus(shoulders, hips), UP));
  return lean < MAX_LEAN ? turnedBack(UP, turns[indexOf(roles, 'hips')]) : undefined;
}

/** A capture's rest pose is a convention: its feet are flat as they are when planted, and its shoulders as when the arms hang. */
function settle(figure: TPose, sample: Sampler, still: number): void {
  const { pose, roles } = figure;
  const ups: (vec3 | undefined)[] = [];
  const readings = sample((reader, speedOf) => {
    ups.push(pelvisUp(reader, figure));
    return LIMB_SIDES.map((side) => {
      const foot: Role = `${side}Foot`;
      const instep = instepOf(figure, side);
      const isFlat = instep && Math.max(speedOf(foot), speedOf(foot, instep)) < still;
      const upOf = (role: Role): vec3 | undefined =>
        isFlat && roles[role] ? turnedBack(UP, reader.turns[indexOf(roles, role)]) : undefined;
      const [collar, shoulder, elbow] = (['Shoulder', 'UpperArm', 'LowerArm'] as const).map(
        (bone) => reader.origins[indexOf(roles, `${side}${bone}`)],
      );
      const chest = reader.turns[pose.parents[indexOf(roles, `${side}Shoulder`)]];
      const hangs = chest && turnedBack(withLength(minus(shoulder, elbow)), chest)[1] > HANGING;
      const collarbone = hangs ? turnedBack(minus(shoulder, collar), chest) : undefined;
      return { foot: upOf(foot), toes: upOf(`${side}Toes`), collarbone };
    });
  });
  rightPelvis(
    figure,
    ups.filter((up) => up !== undefined),
  );
  LIMB_SIDES.forEach((side, at) => {
    const usual = (part: 'foot' | 'toes' | 'collarbone', of = at): vec3 | undefined => {
      const seen = readings.map((reading) => reading[of][part]).filter((each) => each !== undefined);
      const [x, y, z] = AXES.map((axis) => median(seen.map((each) => each[axis])));
      return seen.length < MIN_SAMPLES ? undefined : vector(x, y, z);
    };
    const [footUp, toesUp, collarbone] = [usual('foot'), usual('toes'), usual('collarbone')];
    // A foot that is pitched further than the other has its heel up.
    if (footUp) footUp[2] = Math.max(footUp[2], (usual('foot', 1 - at)?.[2] ?? -1) - UNEVEN_PITCH);
    if (footUp && vec3.angle(footUp, UP) < MAX_TILT) {
      const levelling = swing(footUp, UP);
      pose.turn(indexOf(roles, `${side}Foot`), levelling);
      const toes = jointOf(roles, `${side}Toes`);
      if (toesUp && toes !== undefined) pose.turn(toes, swing(turned(toesUp, levelling), UP));
    }
    if (!collarbone) return;
    const lowering = swing(boneOf(figure, `${side}Shoulder`, `${side}UpperArm`), collarbone);
    pose.turn(indexOf(roles, `${side}Shoulder`), lowering);
    pose.turn(indexOf(roles, `${side}UpperArm`), inverse(lowering));
  });
}

/** How far below and ahead of the ankle the meshes of a lower leg reach, if it has any. */
function meshExtent({ clip }: PlacedSkeleton, figure: TPose, side: LimbSide): [number, number] | undefined {
  const { pose, roles } = figure;
  const { bases, rotations } = pose.base;
  const joints = new Set(pose.below(indexOf(roles, `${side}LowerLeg`)));
  const ankle = placeOf(figure, `${side}Foot`);
  const point = vector();
  let [below, ahead] = [-Infinity, 0];
  for (const mesh of clip.skin?.meshes ?? []) {
    const { positions, influences } = mesh;
    const binds = mesh.joints.map((joint, bone) => joints.has(joint) && inverseBindOf(mesh, bone));
    for (let vertex = 0; vertex * 3 < positions.length; vertex++) {
      const bone = influences?.bones[vertex * influences.perVertex] ?? 0;
      const [joint, bind] = [mesh.joints[bone], binds[bone]];
      if (!bind) continue;
      vec3.set(point, positions[vertex * 3], positions[vertex * 3 + 1], positions[vertex * 3 + 2]);
      vec3.transformMat4(point, point, bind);
      if (bases) turnedBack(vec3.transformMat3(point, point, bases[joint]), rotations[joint], point);
      vec3.add(point, turned(point, pose.rotations[joint], point), pose.origins[joint]);
      [below, ahead] = [Math.max(below, ankle[1] - point[1]), Math.max(ahead, point[2] - ankle[2])];
    }
  }
  return Number.isFinite(below) ? [below, ahead] : undefined;
}

function isStiff({ clip }: PlacedSkeleton, { roles }: TPose, side: LimbSide): boolean {
  const { joints, columnCount } = clip.skeleton;
  const foot = jointOf(roles, `${side}Foot`);
  if (foot === undefined) return true;
  if (roles[`${side}Toes`] || clip.frameCount < 2) return false;
  const rotations = spreadIndices(clip.frameCount).map((frame) =>
    localRotation(clip, joints[foot], frame * columnCount, new Float64Array(4)),
  );
  return rotations.every((rotation) => angleBetween(rotation, rotations[0]) < 1e-4);
}

/** Measures the figure in its T-pose, which is first set to how a capture really stands. */
export function settleStance(placed: PlacedSkeleton, figure: TPose, toYUp: ReadonlyQuat): Stance {
  const { pose, roles, from } = figure;
  const legLength = legLengthOf((role) => placeOf(figure, role));
  const sample = samplerOf(placed, figure, toYUp);
  const isCapture = !pose.skeleton.isRig || placed.clip.smpl !== undefined;
  if (from === 'mean' || isCapture) settle(figure, sample, STILL * legLength);

  const shapes = LIMB_SIDES.map((side) => {
    const mesh = meshExtent(placed, figure, side);
    const stiff = isStiff(placed, figure, side);
    const ofMesh = mesh && roles[`${side}Foot`]?.isTip === false && vector(0, -mesh[0], 0.8 * mesh[1]);
    const instep = instepOf(figure, side) || ofMesh || vector();
    return { role: `${side}Foot` as const, mesh, instep, isStiff: stiff };
  });
  const readings = sample((reader, speedOf) =>
    shapes.map((shape) => {
      const { role } = shape;
      const instep = shape.isStiff ? vector() : shape.instep;
      const landmark = roles[role] ?? { index: 0, isTip: false };
      return {
        height: reader.place(landmark)[1] + soleDip({ instep }, reader.turns[landmark.index]),
        isPlanted: Math.min(speedOf(role), speedOf(role, instep)) < STILL * legLength,
      };
    }),
  );
  const { floor } = placed.placement;
  const found = shapes.map(({ instep }, at) => {
    const all = readings.map((reading) => reading[at]);
    const planted = all.filter(({ isPlanted }) => isPlanted).map(({ height }) => height);
    const heights = all.map(({ height }) => height);
    if (planted.length < MIN_SAMPLES)
      return { level: all.length === 0 ? Infinity : quantile(heights, 0.1), isRestless: true };
    const level = quantile(planted, 0.4);
    // Where the foot stands on the file's floor, whatever goes lower has sunk into it, or is on other ground.
    const flat = floor + (Math.max(0, -instep[1]) || HEIGHTS.ankle * legLength);
    const isOnFloor = Math.abs(level - flat) < HEIGHTS.step * legLength;
    const highest = isOnFloor ? level : quantile(heights, 0.1) + HEIGHTS.step * legLength;
    return { level: Math.min(level, highest), isOnFloor };
  });
  const levels = found.map(({ level, isRestless }, at) => {
    const other = found[1 - at];
    return isRestless && other.isOnFloor && other.level - level > HEIGHTS.step * legLength
      ? other.level
      : level;
  });

  const feet = shapes.map(({ role, mesh, instep, isStiff }, at): Foot => {
    const least = Math.max(0, -instep[1]);
    const highest = least > HEIGHTS.sunk * legLength ? HEIGHTS.ball : HEIGHTS.raised;
    const isOnFloor = (height: number): boolean =>
      height - least > -HEIGHTS.sunk * legLength && height - least < highest * legLength;
    const lower = Math.min(...levels);
    const level = levels[at] - lower < HEIGHTS.step * legLength ? levels[at] : lower;
    const atRest =
      from === 'rest' ? turned(pose.base.origins[indexOf(roles, role)], pose.orientation)[1] : NaN;
    const ankleHeight = mesh?.[0] ?? [atRest, level].find(isOnFloor) ?? (least || HEIGHTS.ankle * legLength);
    // Feet that never come near the floor dangle or fly.
    const standingHeight = level - floor - least < HEIGHTS.raised * legLength ? level : floor + ankleHeight;
    return { instep, ankleHeight, standingHeight, isStiff };
  });
  return { legLength, feet };
}
