// Brings clips of any subject and format onto one skeleton, at the network's rate.
import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import { findDrift } from '../../analysis/gait/belt';
import { readFootTracks } from '../../analysis/gait/footTracks';
import { findLegs } from '../../analysis/gait/legs';
import { listedInFull } from '../../formats/text/phrases';
import { sum } from '../../model/arithmetic';
import { isTranslation } from '../../model/channels';
import type { Clip, SkeletonClip } from '../../model/clip';
import type { Overrides } from '../../model/clipBase';
import { humanoidRoles, missingRoles } from '../../model/humanoid/wholeHumanoid';
import { type NamedClip, withOverrides } from '../../model/overrides';
import { Refusal, unlessRefused } from '../../model/refusal';
import { commonAncestor } from '../../model/skeleton';
import { isSameUp } from '../../model/upAxis';
import { hasKnownBones } from '../../operations/fit/jointTree';
import { resampleSkeleton } from '../../operations/resample';
import { type PreparedFigure, figureOf, Retargeter } from '../../operations/retarget/retarget';
import { withRotationChannels } from '../../operations/skeleton/rebuild';
import { type CharacterRig, FRAME_RATE } from '../body';

export interface TrainingClip extends NamedClip {
  /** The left and the right ankle joint, where the user has chosen them. */
  readonly ankles?: readonly number[];
}

/** The reason reads on from the name. */
export interface LeftOut {
  readonly name: string;
  readonly reason: string;
}

export interface OneSkeleton {
  readonly body: CharacterRig;
  /** The file whose skeleton the body has. */
  readonly bodyName: string;
  /** On the body's joints, in its unit and up axis, at `FRAME_RATE`. */
  readonly clips: readonly { readonly name: string; readonly clip: SkeletonClip }[];
  readonly retargeted: readonly string[];
  readonly leftOut: readonly LeftOut[];
}

interface Entry extends TrainingClip {
  readonly figure: PreparedFigure;
  /** The figure's clip at `FRAME_RATE`. */
  readonly motion: SkeletonClip;
}

const MIN_SECONDS = 0.5;
/** Bones may differ by this share of their length between takes of one actor. */
const BONE_TOLERANCE = 0.05;

/** Why a clip is of no use on any skeleton. */
export function flawOf(clip: Clip, overrides?: Overrides): string | undefined {
  if (clip.kind !== 'skeleton' && !hasKnownBones(clip)) return t`holds points, not a skeleton`;
  const least = Math.max(2, MIN_SECONDS * (overrides?.frameRate ?? clip.frameRate.value));
  return clip.frameCount < least ? t`is shorter than ${MIN_SECONDS} s` : undefined;
}

/** A guessed up axis can be wrong for one clip of a session, so just known ones tell skeletons apart. */
function shareSkeleton({ figure: a }: Entry, { figure: b }: Entry): boolean {
  const [joints, others] = [a, b].map(({ clip }) => clip.skeleton.joints);
  const ups = [a, b].map(({ placement }) => placement.up);
  if (joints.length !== others.length) return false;
  if (ups.some(({ source }) => source !== 'assumed') && !isSameUp(ups[0].value, ups[1].value)) return false;
  return joints.every(({ name, parent, offset, channels }, index) => {
    const other = others[index];
    const isFree = parent < 0 || channels.some(isTranslation);
    const fits = isFree || vec3.distance(offset, other.offset) <= BONE_TOLERANCE * vec3.length(offset) + 1e-6;
    return name.toLowerCase() === other.name.toLowerCase() && parent === other.parent && fits;
  });
}

/** The body of a group that shares its skeleton, or the sentence that says why it has none. */
function bodyOf(group: readonly Entry[]): CharacterRig | string {
  const [{ motion, figure }] = group;
  const { placement } = figure;
  const clip = withRotationChannels(motion);
  const { skeleton, values } = clip;
  const { joints, columnCount } = skeleton;
  const legs = findLegs(clip, placement, group.find(({ ankles }) => ankles)?.ankles);
  if (!legs) return t`The skeleton has no two legs, each with a hip, a knee and an ankle.`;
  let root = commonAncestor(skeleton, legs[0].hip, legs[1].hip);
  while (root >= 0 && joints[root].channels.filter(isTranslation).length < 3) root = joints[root].parent;
  if (root < 0) return t`The skeleton cannot travel: no joint above the legs has three position channels.`;
  const moving = new Set([root]);
  joints.forEach(({ parent }, joint) => moving.has(parent) && moving.add(joint));
  return {
    skeleton,
    unit: placement.unit.value,
    up: placement.up.value,
    floor: placement.floor,
    movingJoints: [...moving],
    legs,
    heldValues: Array.from(values.subarray(0, columnCount)),
  };
}

/** Of the skeletons that can walk, the one with the most motion. One that was fitted to points is the last resort. */
function chooseBody(entries: readonly Entry[]): { body: CharacterRig; group: readonly Entry[] } {
  const groups: Entry[][] = [];
  for (const entry of entries) {
    const group = groups.find(([other]) => shareSkeleton(other, entry));
    if (group) group.push(entry);
    else groups.push([entry]);
  }
  const lengthOf = (group: readonly Entry[]): number => sum(group.map(({ motion }) => motion.frameCount));
  const isFitted = ([{ clip }]: readonly Entry[]): number => Number(clip.kind !== 'skeleton');
  let firstReason: string | undefined;
  for (const group of groups.sort((a, b) => isFitted(a) - isFitted(b) || lengthOf(b) - lengthOf(a))) {
    const body = bodyOf(group);
    if (typeof body !== 'string') return { body, group };
    firstReason ??= body;
  }
  throw new Refusal(
    'no-takes',
    firstReason ?? t`None of the files holds ${MIN_SECONDS} s of motion on a skeleton.`,
  );
}

function refusalReason({ clip }: TrainingClip, model: TrainingClip): string {
  const [own, lacking] = [clip, model.clip].map((each) => missingRoles(humanoidRoles(each).roles));
  if (own.length > 0)
    return t`is on another skeleton than ${model.name}, and cannot be retargeted, as it has no ${listedInFull(own)}`;
  return t`is on another skeleton than ${model.name}, and cannot be retargeted, as that has no ${listedInFull(lacking)}`;
}

/** Without `retarget`, clips on other skeletons are left out. Throws `Refusal`. */
export function onOneSkeleton(given: readonly TrainingClip[], retarget: boolean): OneSkeleton {
  const leftOut: LeftOut[] = [];
  const entries = given.flatMap((named): Entry[] => {
    const { name, clip, overrides = {} } = named;
    let reason = flawOf(clip, overrides);
    try {
      if (reason === undefined) {
        const figure = figureOf(withOverrides(clip, overrides), 'source', overrides);
        // The figure has its root's steps levelled already.
        const { clip: motion } = resampleSkeleton({ ...figure.clip, hasRootSteps: false }, FRAME_RATE);
        return [{ ...named, figure, motion }];
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reason = t`could not be read: ${error.message}`;
    }
    leftOut.push({ name, reason });
    return [];
  });

  const { body, group } = chooseBody(entries);
  const [model] = group;
  const own = new Set(group);
  const feet = body.legs.map(({ ankle, toe }) => ({ heel: ankle, toe: toe ?? ankle }));
  const retargeted: string[] = [];
  const clips = entries.flatMap((entry) => {
    const { name, figure } = entry;
    let clip = entry.motion;
    if (!own.has(entry)) {
      if (!retarget) {
        leftOut.push({ name, reason: t`is on another skeleton than ${model.name}` });
        return [];
      }
      const moved = unlessRefused(() => new Retargeter(figure, model.figure).apply(entry.motion));
      if (!moved) {
        leftOut.push({ name, reason: refusalReason(entry, model) });
        return [];
      }
      clip = moved;
      // It would teach the network to stride while it stands.
      if (findDrift(readFootTracks(clip, model.figure.placement, feet), FRAME_RATE).isBelt) {
        leftOut.push({ name, reason: t`is on a treadmill or in place` });
        return [];
      }
      retargeted.push(name);
    }
    return [{ name, clip: withOverrides(clip, { unit: body.unit, up: body.up }) }];
  });
  return { body, bodyName: model.name, clips, retargeted, leftOut };
}
