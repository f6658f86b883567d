import { t } from '@vscode/l10n';
import type { Overrides, SkeletonClip } from '../model/clip';
import { Refusal } from '../model/refusal';
import { restValues } from '../model/skeleton';
import { centre } from './centre';
import { crop } from './crop';
import { deleteJoint } from './deleteJoint';
import { dropPositions } from './dropPositions';
import { putOnFloor } from './floor';
import { inPlace } from './inPlace';
import { loop } from './loop';
import { mirror } from './mirror';
import { type Repaired } from './repair';
import type { RepairRequest } from './repairRequest';
import { resample } from './resample';
import { rotationOrder } from './rotationOrder';
import { scale } from './scale';
import { setRate } from './setRate';
import { changeUnits } from './units';
import { unwrap } from './unwrap';
import { changeUpAxis } from './upAxis';
import { zeroRoot } from './zeroRoot';

export type { RepairRequest } from './repairRequest';

function applyOne(clip: SkeletonClip, request: RepairRequest, overrides: Overrides): Repaired {
  switch (request.kind) {
    case 'crop':
      return crop(clip, request.firstFrame, request.lastFrame);
    case 'resample':
      return resample(clip, request.frameRate, overrides);
    case 'setRate':
      return setRate(clip, request.frameRate);
    case 'rotationOrder':
      return rotationOrder(clip, request.order);
    case 'scale':
      return scale(clip, request.factor);
    case 'units':
      return changeUnits(clip, request.to, { ...overrides, unit: request.from ?? overrides.unit });
    case 'upAxis':
      return changeUpAxis(clip, request.to, { ...overrides, up: request.from ?? overrides.up });
    case 'floor':
      return putOnFloor(clip, overrides);
    case 'centre':
      return centre(clip, overrides);
    case 'inPlace':
      return inPlace(clip, overrides);
    case 'mirror':
      return mirror(clip, request.keepSkeleton, overrides);
    case 'deleteJoint':
      return deleteJoint(clip, request.joint, request.subtree);
    case 'dropPositions':
      return dropPositions(clip);
    case 'unwrap':
      return unwrap(clip);
    case 'loop':
      return loop(clip, request.blendSeconds, overrides);
    case 'zeroRoot':
      return zeroRoot(clip);
  }
}

/** What the user said about the input stops being true once a repair changes it. */
function stillTrue(
  overrides: Overrides,
  before: SkeletonClip,
  after: SkeletonClip,
  { kind }: RepairRequest,
): Overrides {
  return {
    ...overrides,
    frameRate: after.frameRate === before.frameRate ? overrides.frameRate : undefined,
    unit: after !== before && (kind === 'scale' || kind === 'units') ? undefined : overrides.unit,
    up: after.up === before.up ? overrides.up : undefined,
  };
}

function composed<T extends ArrayLike<number>>(earlier?: T, later?: T): T | number[] | undefined {
  return earlier && later ? Array.from(later, (index) => earlier[index]) : (later ?? earlier);
}

/** A value is held only while it is what a reader would put there: the previous frame's, or the rest pose's. */
function withTrueHeld(clip: SkeletonClip): SkeletonClip {
  const { held, values, skeleton } = clip;
  if (!held) return clip;
  const rest = restValues(skeleton);
  const standIn = (at: number): number => (at < rest.length ? rest[at] : values[at - rest.length]);
  const isHeld = (at: number): boolean => Math.fround(values[at]) === Math.fround(standIn(at));
  return { ...clip, held: held.map((flag, at) => (flag && isHeld(at) ? flag : 0)) };
}

function requireFinite({ values, skeleton }: SkeletonClip): void {
  const lengths = skeleton.joints.flatMap(({ offset, tips }) => [offset, ...tips].flat());
  if (!values.every(Number.isFinite) || !lengths.every((length) => Number.isFinite(Math.fround(length))))
    throw new Refusal('operation', t`The result would have numbers too large to store.`);
}

/** Applies the requests in order. Throws `Refusal` if one cannot apply. */
export function applyRepairs(
  clip: SkeletonClip,
  requests: readonly RepairRequest[],
  overrides: Overrides = {},
): Repaired {
  if (requests.length === 0) return { clip };
  if (clip.skeleton.joints.length === 0)
    throw new Refusal('operation', t`This clip has no skeleton to repair.`);
  let result: Repaired = { clip };
  let known = overrides;
  for (const request of requests) {
    const step = applyOne(result.clip, request, known);
    known = stillTrue(known, result.clip, step.clip, request);
    result = {
      clip: step.clip,
      jointSources: composed(result.jointSources, step.jointSources),
      frameSources: composed(result.frameSources, step.frameSources),
      notes: [...new Set([...(result.notes ?? []), ...(step.notes ?? [])])],
    };
  }
  if (result.clip === clip) return result;
  requireFinite(result.clip);
  return { ...result, clip: withTrueHeld(result.clip) };
}
