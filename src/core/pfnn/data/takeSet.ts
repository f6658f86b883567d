import { t } from '@vscode/l10n';
import { quat, vec3 } from 'gl-matrix';
import { findLegs } from '../../analysis/gait/legs';
import { placeClip } from '../../analysis/placement/placeClip';
import { isTranslation } from '../../model/channels';
import type { Clip, Overrides, SkeletonClip } from '../../model/clip';
import { withOverrides } from '../../model/overrides';
import type { Placement } from '../../model/placement';
import { Refusal } from '../../model/refusal';
import { commonAncestor, type Skeleton } from '../../model/skeleton';
import { resampleSkeleton } from '../../operations/resample';
import { withRotationChannels } from '../../operations/skeleton/rebuild';
import { findCounterparts } from '../../operations/skeleton/counterparts';
import {
  type CharacterRig,
  FRAME_RATE,
  layoutOf,
  readRotation,
  ROTATIONS,
  TURN,
  VELOCITY_LEFT,
  writeRotation,
} from '../body';
import { Random } from '../random';
import { groupSameMotion } from './sameMotion';
import { type Take, takeOf } from './take';

/**
 * The takes with left and right exchanged, on the same skeleton. Joint axes follow no common rule, so the
 * takes' mean pose is taken to be symmetric, and each joint's departure from it is reflected.
 */
function mirrorTakes(takes: readonly Take[], { skeleton, movingJoints }: CharacterRig): Take[] {
  const { contacts, size } = layoutOf({ movingJoints });
  const slotOf = new Map(movingJoints.map((joint, slot) => [joint, slot]));
  const counterparts = findCounterparts(skeleton);
  const partners = movingJoints.map((joint, slot) => slotOf.get(counterparts[joint]) ?? slot);
  const parents = movingJoints.map((joint) => slotOf.get(skeleton.joints[joint].parent) ?? -1);
  const poses = (): quat[] => movingJoints.map(() => quat.create());
  const [facing, mirrored, means] = [poses(), poses(), poses()];
  const solve = (frames: Float32Array, frame: number): void =>
    facing.forEach((rotation, slot) => {
      readRotation(frames, frame * size + ROTATIONS + 6 * slot, rotation);
      if (parents[slot] >= 0) quat.multiply(rotation, facing[parents[slot]], rotation);
    });

  const sums = new Float32Array(6 * movingJoints.length);
  const columns = new Float32Array(sums.length);
  for (const { frames, frameCount } of takes) {
    for (let frame = 0; frame < frameCount; frame++) {
      solve(frames, frame);
      facing.forEach((rotation, slot) => writeRotation(rotation, columns, 6 * slot));
      for (let i = 0; i < sums.length; i++) sums[i] += columns[i];
    }
  }
  means.forEach((mean, slot) => readRotation(sums, 6 * slot, mean));

  const turn = quat.create();
  return takes.map((take) => {
    const frames = take.frames.slice();
    for (let frame = 0, at = 0; frame < take.frameCount; frame++, at += size) {
      solve(take.frames, frame);
      partners.forEach((partner, slot) => {
        const [x, y, z, w] = quat.multiply(turn, facing[partner], quat.conjugate(turn, means[partner]));
        quat.multiply(mirrored[slot], [x, -y, -z, w], means[slot]);
        if (parents[slot] < 0) quat.identity(turn);
        else quat.conjugate(turn, mirrored[parents[slot]]);
        writeRotation(quat.multiply(turn, turn, mirrored[slot]), frames, at + ROTATIONS + 6 * slot);
      });
      frames[at + VELOCITY_LEFT] *= -1;
      frames[at + TURN] *= -1;
      for (let part = 0; part < 4; part++)
        frames[at + contacts + part] = take.frames[at + contacts + (part ^ 2)];
    }
    const controls = take.controls.map((value, i) => (i % 2 === 0 ? value : -value));
    return {
      ...take,
      isMirrored: true,
      frames,
      controls,
      phases: take.phases.map((phase) => phase + Math.PI),
    };
  });
}

export interface NamedClip {
  readonly name: string;
  readonly clip: Clip;
  readonly overrides?: Overrides;
  /** The left and the right ankle joint, where the user has chosen them. */
  readonly ankles?: readonly number[];
}

export interface TakeSet {
  readonly body: CharacterRig;
  /** No motion is in both. */
  readonly training: readonly Take[];
  readonly validation: readonly Take[];
  /** Each set of files that share motion, and so are on one side. */
  readonly copies: readonly (readonly string[])[];
  /** Per entry of a frame, over the training takes. */
  readonly mean: Float32Array;
  readonly deviation: Float32Array;
  /** Each reason reads on from the name. */
  readonly leftOut: readonly { readonly name: string; readonly reason: string }[];
}

const VALIDATION_SHARE = 0.1;
const SHORTEST_SECONDS = 0.5;
/** Bones may differ by this share of their length between takes of one actor. */
const BONE_TOLERANCE = 0.05;
/** An entry that barely moves would otherwise be blown up to noise. */
const MIN_DEVIATION = 0.05;

function isSameSkeleton(a: Skeleton, b: Skeleton): boolean {
  if (a.joints.length !== b.joints.length) return false;
  return a.joints.every(({ name, parent, offset, channels }, index) => {
    const other = b.joints[index];
    const isFree = parent < 0 || channels.some(isTranslation);
    const fits = isFree || vec3.distance(offset, other.offset) <= BONE_TOLERANCE * vec3.length(offset) + 1e-6;
    return name.toLowerCase() === other.name.toLowerCase() && parent === other.parent && fits;
  });
}

function bodyOf(clip: SkeletonClip, placement: Placement, ankles?: readonly number[]): CharacterRig {
  const { skeleton, values } = clip;
  const { joints, columnCount } = skeleton;
  const legs = findLegs(clip, placement, ankles);
  if (!legs)
    throw new Refusal('no-takes', t`The skeleton has no two legs, each with a hip, a knee and an ankle.`);
  let root = commonAncestor(skeleton, legs[0].hip, legs[1].hip);
  while (root >= 0 && joints[root].channels.filter(isTranslation).length < 3) root = joints[root].parent;
  if (root < 0)
    throw new Refusal(
      'no-takes',
      t`The skeleton cannot travel: no joint above the legs has three position channels.`,
    );
  const moving = new Set([root]);
  joints.forEach(({ parent }, joint) => moving.has(parent) && moving.add(joint));
  const heldValues = Array.from(values.subarray(0, columnCount));
  return {
    skeleton,
    unit: placement.unit.value,
    up: placement.up.value,
    floor: placement.floor,
    movingJoints: [...moving],
    legs,
    heldValues,
  };
}

function normalisationOf(takes: readonly Take[], size: number): Pick<TakeSet, 'mean' | 'deviation'> {
  const [sums, squares] = [new Float64Array(size), new Float64Array(size)];
  let count = 0;
  for (const { frames, frameCount } of takes) {
    count += frameCount;
    for (let i = 0; i < frames.length; i++) {
      sums[i % size] += frames[i];
      squares[i % size] += frames[i] ** 2;
    }
  }
  const spread = (square: number, i: number): number =>
    Math.sqrt(Math.max(0, square / count - (sums[i] / count) ** 2));
  return {
    mean: Float32Array.from(sums, (sum) => sum / count),
    deviation: Float32Array.from(squares, (square, i) => Math.max(MIN_DEVIATION, spread(square, i))),
  };
}

/** Takes of the clips on the skeleton that has the most motion. Throws `Refusal`. */
export function takeSetOf(
  clips: readonly NamedClip[],
  { mirror, seed }: { mirror: boolean; seed: number },
): TakeSet {
  const leftOut: { name: string; reason: string }[] = [];
  const groups: (NamedClip & { clip: SkeletonClip })[][] = [];
  for (const named of clips) {
    const { name, clip, overrides } = named;
    if (clip.kind !== 'skeleton') leftOut.push({ name, reason: t`holds points, not a skeleton` });
    else if (
      clip.frameCount < 2 ||
      clip.frameCount < SHORTEST_SECONDS * (overrides?.frameRate ?? clip.frameRate.value)
    )
      leftOut.push({ name, reason: t`is shorter than ${SHORTEST_SECONDS} s` });
    else {
      const entry = {
        ...named,
        clip: resampleSkeleton(withOverrides(clip, { frameRate: overrides?.frameRate }), FRAME_RATE).clip,
      };
      const group = groups.find(([other]) => isSameSkeleton(other.clip.skeleton, clip.skeleton));
      if (group) group.push(entry);
      else groups.push([entry]);
    }
  }
  const lengthOf = (group: readonly NamedClip[]): number =>
    group.reduce((sum, { clip }) => sum + clip.frameCount, 0);
  const [chosen, ...others] = groups.sort((a, b) => lengthOf(b) - lengthOf(a));
  if (!chosen)
    throw new Refusal('no-takes', t`None of the files holds ${SHORTEST_SECONDS} s of motion on a skeleton.`);
  for (const { name } of others.flat())
    leftOut.push({ name, reason: t`is on another skeleton than ${chosen[0].name}` });

  const [model] = chosen;
  const body = bodyOf(
    withRotationChannels(model.clip),
    placeClip(model.clip, model.overrides),
    chosen.find(({ ankles }) => ankles)?.ankles,
  );
  const takes = chosen.map(({ name, clip }) =>
    takeOf(name, clip, placeClip(clip, { unit: body.unit, up: body.up }).floor, body),
  );
  const motions = groupSameMotion(takes, mirror ? mirrorTakes(takes, body) : [], body);
  const copies = motions.filter(({ length }) => length > 1).map((same) => same.map(({ name }) => name));
  const random = new Random(seed);
  const heldCount = motions.length < 2 ? 0 : Math.max(1, Math.round(motions.length * VALIDATION_SHARE));
  const validation = Array.from({ length: heldCount }, () =>
    motions.splice(random.index(motions.length), 1),
  ).flat(2);
  const kept = motions.flat();
  const training = mirror ? kept.concat(mirrorTakes(kept, body)) : kept;
  return { body, training, validation, copies, leftOut, ...normalisationOf(training, layoutOf(body).size) };
}
