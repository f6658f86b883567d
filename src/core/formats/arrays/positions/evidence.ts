// What an array's values show about it: which dimension is time, and whether they are positions at all.
import { t } from '@vscode/l10n';
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { centreOf, mean, median, quantile, vectorAt } from '../../../model/arithmetic';
import { spreadIndices } from '../../../model/frames';
import { minus } from '../../../model/geometry';
import { type Form, MAX_LIKELY_JOINTS, type Motion, motionOf, PLAIN_FORM, samplePoses } from './forms';
import { guessLayout, type Poses } from './guessLayout';
import type { Values } from '../containers/readNpy';
import { HINGES } from '../../smpl/rotationVectors';

/** SMPL, SMPL-H and SMPL-X, with and without the root and the hands. */
const BODY_MODEL_COUNTS = [21, 22, 23, 24, 52, 55];
/** With fewer joints, neighbours need not be on one bone. With fewer poses, any distance may seem steady. */
const [MIN_JOINTS, MIN_POSES] = [15, 12];
/** `stretchOf` movement: captures score up to 0.13, pose estimates 0.33, and rotations and velocities about 0.45. */
const [MAX_RIGID_STRETCH, MAX_NOISY_STRETCH] = [0.15, 0.35];
/** Rotations and velocities score no less. */
const MIN_BONELESS_STRETCH = 0.24;
/** Roughness: motion scores about 0.3, joints in their order above 1, and noise or jumps 1.7. */
const [MAX_SMOOTH, MIN_ROUGH, MIN_NOISE, MIN_JUMPS] = [0.6, 0.9, 1.2, 1.6];

const isKnown = (point: ReadonlyVec3): boolean => !Number.isNaN(point[0]);

function liesAroundZero(points: readonly ReadonlyVec3[]): boolean {
  return vec3.length(centreOf(points)) < 0.6 * mean(points.map(vec3.length));
}

function pointsOf(values: Float32Array): ReadonlyVec3[] {
  return Array.from({ length: values.length / 3 }, (_, i) => vectorAt(values, i));
}

/** The mean step from frame to frame, and how much one step differs from the next, as a share of that. */
function stepsOf({ frameCount, read }: Motion): { step: number; roughness: number } {
  const steps: number[] = [];
  const bends: number[] = [];
  for (const first of spreadIndices(Math.max(1, frameCount - 2), 12)) {
    const [before, now, after] = [0, 1, 2].map((later) => pointsOf(read(first + later, 1)));
    now.forEach((point, joint) => {
      const step = minus(point, before[joint]);
      steps.push(vec3.length(step));
      bends.push(vec3.length(minus(minus(after[joint], point), step)));
    });
  }
  const known = steps.filter(Number.isFinite);
  const step = known.length > 0 ? mean(known) : Infinity;
  return { step, roughness: mean(bends.filter(Number.isFinite)) / step };
}

/** This runs for every pair of joints, so it allocates nothing. NaN if the two are never there together. */
function meanDistance(poses: Poses, from: number, to: number): number {
  let [total, count] = [0, 0];
  for (const pose of poses) {
    let square = 0;
    for (let axis = 0; axis < 3; axis++) square += (pose[to * 3 + axis] - pose[from * 3 + axis]) ** 2;
    if (Number.isNaN(square)) continue;
    total += Math.sqrt(square);
    count++;
  }
  return total / count;
}

/**
 * A bone turns but keeps its length. For the usual joint and the steadiest of its three nearest neighbours, this gives
 * the change in their distance as a share of how they move against each other, and of the distance. NaN if none move.
 */
function stretchOf(poses: Poses): { ofMovement: number; ofLength: number } {
  const frames = poses.map(pointsOf);
  const joints = frames.at(0)?.length ?? 0;
  const between = (from: number, to: number): ReadonlyVec3[] =>
    frames.map((points) => minus(points[to], points[from])).filter(isKnown);
  const steadiest = Array.from({ length: joints > MAX_LIKELY_JOINTS ? 0 : joints }, (_, from) =>
    Array.from({ length: joints }, (_, to) => ({ to, length: meanDistance(poses, from, to) }))
      .filter(({ length }) => length > 0)
      .sort((one, other) => one.length - other.length)
      .slice(0, 3)
      .flatMap(({ to, length }) => {
        const bones = between(from, to);
        const centre = centreOf(bones);
        const movement = mean(bones.map((bone) => vec3.length(minus(bone, centre))));
        const change = mean(bones.map((bone) => Math.abs(vec3.length(bone) - length)));
        return movement > 1e-4 * length ? [{ ofMovement: change / movement, ofLength: change / length }] : [];
      }),
  ).filter((pairs) => pairs.length > 0);
  const usual = (key: 'ofMovement' | 'ofLength'): number =>
    steadiest.length > 0
      ? median(steadiest.map((pairs) => Math.min(...pairs.map((pair) => pair[key]))))
      : NaN;
  return { ofMovement: usual('ofMovement'), ofLength: usual('ofLength') };
}

function keepsBones(poses: Poses, maxStretch = MAX_RIGID_STRETCH): boolean {
  return (
    poses.length >= MIN_POSES && poses[0].length >= MIN_JOINTS * 3 && stretchOf(poses).ofMovement < maxStretch
  );
}

/** Rotations, which could pass the looser threshold, lie around zero. */
function keepsNoisyBones(poses: Poses): boolean {
  const mayBeRotations = liesAroundZero(poses.flatMap(pointsOf).filter(isKnown));
  return keepsBones(poses, mayBeRotations ? MAX_RIGID_STRETCH : MAX_NOISY_STRETCH);
}

/** Whether the values alone show a figure. */
export function isFigure(motion: Motion, mayBeNoisy = false): boolean {
  const poses = samplePoses(motion);
  return guessLayout(poses) !== undefined || (mayBeNoisy ? keepsNoisyBones(poses) : keepsBones(poses));
}

/** What a person mostly does: bend the knees and elbows, and lower the arms. */
const USUAL_TURNS = [...HINGES, [16, 2, -1], [17, 2, 1]];
/** The spine and the toes, which turn little. */
const STIFF_JOINTS = [6, 9, 10, 11];

/** Whether the values are SMPL's rotation vectors. */
export function areBodyRotations(sampled: Poses): boolean {
  const poses = sampled.filter((pose) => pose.every(Number.isFinite) && pose.some(Boolean));
  const turns = USUAL_TURNS.map(([joint, axis, sign]) =>
    mean(poses.map((pose) => sign * pose[joint * 3 + axis])),
  );
  const angleOf = (joint: number): number => mean(poses.map((pose) => vec3.length(pointsOf(pose)[joint])));
  const stiff = mean(STIFF_JOINTS.map(angleOf));
  const isUsual =
    turns.filter((turn) => turn > 0.02).length >= 5 &&
    turns.every((turn) => turn > -0.4) &&
    mean(turns) > Math.max(0.15, stiff);
  // With the arms raised, the hinges alone must show it.
  const areHinged = HINGES.every(([joint], at) => turns[at] > Math.max(0.1, 0.6 * angleOf(joint)));
  return (
    (isUsual || areHinged) &&
    turns.every((turn) => turn < Math.PI) &&
    stiff < 0.45 &&
    guessLayout(poses) === undefined
  );
}

/** The form that the first clip bears out: by a layout, by which dimension changes least, or else by its shape. */
export function chooseForm(forms: readonly Form[], values: Values): Form | undefined {
  const views = forms.flatMap((form) => {
    const motion = motionOf(form, values, 0);
    const poses = samplePoses(motion);
    const misfit = guessLayout(poses)?.misfit ?? Infinity;
    // A data set's rows are known by their skeleton, as other arrays can be as wide.
    return form.dataSet && misfit === Infinity ? [] : [{ form, poses, misfit, ...stepsOf(motion) }];
  });
  if (views.length === 0) return undefined;
  const evident = views.find(({ form }) => form.support === 'evident');
  const [fittest] = views.toSorted((one, other) => one.misfit - other.misfit);
  // A layout fits the people of a scene whichever way they are taken, so it only settles which dimension is joints.
  const rivals = views.filter(
    ({ form }) => fittest.misfit === Infinity || form.joints === fittest.form.joints,
  );
  const [slowest, next] = rivals.toSorted((one, other) => one.step - other.step);
  if (next && !(slowest.step < 0.5 * next.step))
    return (rivals.find((view) => view === evident) ?? (fittest.misfit < Infinity ? fittest : undefined))
      ?.form;
  if (slowest === evident || slowest.misfit < Infinity) return slowest.form;
  if (evident?.form.name === PLAIN_FORM) {
    // In a heap of unrelated poses, too, joints lie closer together than frames.
    const isSmooth = slowest.roughness < MAX_SMOOTH;
    // Someone who stands still moves by noise alone, which is rough but slight.
    const isStill =
      slowest.step < 0.1 * evident.step &&
      (evident.form.joints.size <= MAX_LIKELY_JOINTS || keepsBones(slowest.poses));
    const isSwapped = (isSmooth || isStill) && evident.roughness > MIN_ROUGH;
    return isSwapped || slowest.form.joints === evident.form.joints ? slowest.form : evident.form;
  }
  return (next && slowest.form.support === 'likely') || keepsNoisyBones(slowest.poses)
    ? slowest.form
    : undefined;
}

function areUnitVectors(points: readonly ReadonlyVec3[]): boolean {
  // Three of the four rows of a transform are its rotation.
  return points.filter((point) => Math.abs(vec3.length(point) - 1) < 2e-3).length > 0.7 * points.length;
}

function arePixelsWithConfidence(points: readonly ReadonlyVec3[]): boolean {
  return (
    points.every(([, , z]) => z >= 0 && z < 1.2) &&
    points.some(([, , z]) => z > 0) &&
    points.filter(([x, y]) => x > 20 && y > 20).length > points.length / 2
  );
}

/** How much the cloud's size changes from pose to pose, as a share. A figure's changes by a few percent. */
function sizeVariationOf(poses: Poses): number {
  const radii = poses.map((pose) => {
    const points = pointsOf(pose).filter(isKnown);
    const centre = centreOf(points);
    return Math.sqrt(mean(points.map((point) => vec3.length(minus(point, centre)) ** 2)));
  });
  const usual = median(radii);
  return mean(radii.map((radius) => Math.abs(radius - usual))) / usual;
}

/** Some programs write zeros for a point that was not seen. */
function withGaps(poses: Poses): Poses {
  const isZero = (pose: Float32Array, at: number): boolean => !pose[at] && !pose[at + 1] && !pose[at + 2];
  return poses.map((pose) =>
    pose.map((value, index) => {
      const at = index - (index % 3);
      return isZero(pose, at) && !poses.every((other) => isZero(other, at)) ? NaN : value;
    }),
  );
}

/** Rotations and velocities keep no distances. The thresholds leave room for centred, noisy poses and unlabelled points. */
function lackBones(motion: Motion, poses: Poses, points: readonly ReadonlyVec3[]): boolean {
  const jointCount = poses[0].length / 3;
  const seen = withGaps(poses);
  const { ofMovement, ofLength } = stretchOf(seen);
  const { roughness } = stepsOf(motion);
  const isLong = poses.length >= MIN_POSES / 2;
  // Velocities grow and shrink together. Unlabelled points lose their distances too, but keep their cloud's size.
  if (
    isLong &&
    ofMovement > MIN_BONELESS_STRETCH &&
    ofLength > 0.2 &&
    sizeVariationOf(seen) > (roughness < MIN_JUMPS ? 0.1 : 0.2)
  )
    return true;
  if (jointCount < MIN_JOINTS) return false;
  const lengths = points.map(vec3.length);
  const isSmooth = roughness < MIN_NOISE;
  if (!liesAroundZero(points))
    return poses.length >= MIN_POSES && isSmooth && ofMovement > MAX_NOISY_STRETCH && ofLength > 0.3;
  const longest = quantile(lengths, 1);
  const areRadians = longest > 0.4 && longest < 2 * Math.PI && median(lengths) < 0.8;
  if (areRadians && BODY_MODEL_COUNTS.includes(jointCount) && ofLength > 0.2) return true;
  // A skeleton's joints that never turn are all zero; in a centred pose, just the root is.
  const hasIdleJoints = lengths.filter((length) => length === 0).length >= 3 * poses.length;
  if (isLong && isSmooth && ofMovement > MAX_RIGID_STRETCH && ofLength > (hasIdleJoints ? 0.1 : 0.17))
    return true;
  // Most joints turn little and a few a lot, whereas a figure's joints spread evenly from its middle.
  const isSkewed = median(lengths) < 0.27 * quantile(lengths, 0.95);
  return isLong && ofMovement > MIN_BONELESS_STRETCH && (isSkewed || (isSmooth && ofLength > 0.07));
}

/** What a clip holds, if its values show that it is not positions. `isModelPose` is what its key suggests. */
export function otherValues(motion: Motion, isModelPose: boolean): string | undefined {
  const poses = samplePoses(motion);
  const jointCount = (poses.at(0)?.length ?? 0) / 3;
  if (jointCount > MAX_LIKELY_JOINTS) return undefined;
  const points = poses.flatMap(pointsOf).filter(isKnown);
  if (jointCount > 1 && areUnitVectors(points)) return t`rotations, as matrices or directions`;
  if (arePixelsWithConfidence(points)) return t`points in a picture, each with a confidence`;
  if (guessLayout(poses)) return undefined;
  if (isModelPose) return keepsBones(poses) ? undefined : t`rotations`;
  return jointCount >= MIN_JOINTS / 2 && lackBones(motion, poses, points)
    ? t`rotations or velocities`
    : undefined;
}
