import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import * as z from 'zod/mini';
import type { Track } from '../../analysis/gait/contacts';
import { listedInFull } from '../../formats/text/phrases';
import { isTurning, slidesFreely } from '../../model/channels';
import type { Change } from '../../model/change';
import type { SkeletonClip } from '../../model/clip';
import type { UpAxis } from '../../model/clipBase';
import { swing, turned, turnedBack, UP, vector } from '../../model/geometry';
import { findHumanoids } from '../../model/humanoid/findHumanoids';
import { LIMB_BONES, LIMB_SIDES } from '../../model/humanoid/roles';
import { legLengthOf, placeOf, tPoseOf } from '../../model/humanoid/tPose';
import {
  humanoidRoles,
  indexOf,
  lowerBodies,
  missingRoles,
  type Roles,
} from '../../model/humanoid/wholeHumanoid';
import { createPose, solvePose } from '../../model/kinematics';
import { Refusal } from '../../model/refusal';
import { ancestorsOf } from '../../model/skeleton';
import { defineOperation } from '../operation';
import { framesField, switchField } from '../parameters';
import { askMarkedFrames } from '../prompts';
import { framesWithin } from '../requirements';
import { type FigureRoots, findFigureRoots, moveFigures } from '../skeleton/figureRoots';
import { commonSkeleton, onSkeleton } from './commonChannels';
import { type FootLock, type LegPath, type LockOptions, planFootLock } from './footLock';
import { Leg } from './leg';

/** Fewer frames show no speed. */
const MIN_FRAMES = 3;
/** In leg lengths: a body that goes no further has kept its path. */
const NOTABLE_DRIFT = 0.01;

/** Throws `Refusal` if the clip has no whole humanoid, nor a pair of legs. */
function humanoidsOf(clip: SkeletonClip): Roles[] {
  const { roles, figureCount } = humanoidRoles(clip);
  const missing = missingRoles(roles);
  const legs = missing.length > 0 ? lowerBodies(clip) : [];
  if (legs.length > 0) return legs;
  if (missing.length > 0)
    throw new Refusal(
      'operation',
      t`Locking feet needs a humanoid, and this figure has no ${listedInFull(missing)}.`,
      {
        missingRoles: missing,
      },
    );
  if (figureCount === 1) return [roles];
  return findHumanoids(clip)
    .map((figure): Roles => Object.fromEntries(figure.roles))
    .filter((each) => missingRoles(each).length === 0);
}

/** A rig's joint has no channels if its take leaves it at rest. A foot that hangs from no shank must slide too. */
function withMovingLegs(clip: SkeletonClip, figures: readonly Roles[]): SkeletonClip {
  const { skeleton } = clip;
  const legs = figures.flatMap((roles) =>
    LIMB_SIDES.map((side) => LIMB_BONES.leg.map((bone) => indexOf(roles, `${side}${bone}`))),
  );
  const stiff = legs.flatMap(([thigh, shank, foot]) => {
    const isStuck = !ancestorsOf(skeleton, foot).includes(shank) && !slidesFreely(skeleton.joints[foot]);
    const unturned = [thigh, shank, foot].filter((joint) => !skeleton.joints[joint].channels.some(isTurning));
    return isStuck ? [...unturned, foot] : unturned;
  });
  return skeleton.isRig && stiff.length > 0
    ? onSkeleton(clip, commonSkeleton([skeleton], new Set(stiff)))
    : clip;
}

interface LockedFigure extends Pick<FootLock, 'contactCount' | 'isInPlace'> {
  readonly clip: SkeletonClip;
  /** Metres by which the body has left its path at most, or 0. */
  readonly driftMetres: number;
}

function lockFigure(
  clip: SkeletonClip,
  roles: Roles,
  roots: FigureRoots,
  options: LockOptions,
): LockedFigure {
  const { skeleton, frameCount } = clip;
  const { columnCount } = skeleton;
  const { placement } = roots;
  // Without the meshes, which are read for some outputs alone, every output gets the same motion.
  const figure = tPoseOf({ clip: { ...clip, skin: undefined }, placement }, roles);
  const legs = LIMB_SIDES.map((side) => new Leg(figure, side));
  const legLength = legLengthOf((role) => placeOf(figure, role)) || 1;
  const toYUp = swing(vector(...roots.up), UP);
  const [pose, point] = [createPose(skeleton), vector()];
  const put = (track: Track, frame: number, place: vec3): void =>
    track.set(vec3.scale(point, turned(place, toYUp, point), 1 / legLength), frame * 3);
  const take = (track: Track, frame: number): vec3 => {
    vec3.set(point, track[frame * 3], track[frame * 3 + 1], track[frame * 3 + 2]);
    return vec3.scale(point, turnedBack(point, toYUp, point), legLength);
  };

  const track = (size = 3): Float32Array => new Float32Array(frameCount * size);
  const paths = legs.map((): LegPath => ({ heel: track(), toe: track(), hip: track(), reach: track(1) }));
  for (let frame = 0; frame < frameCount; frame++) {
    solvePose(skeleton, clip.values, frame * columnCount, pose);
    legs.forEach((leg, side) => {
      leg.read(pose);
      put(paths[side].heel, frame, leg.bones.end);
      put(paths[side].toe, frame, leg.toe);
      put(paths[side].hip, frame, leg.bones.root);
      paths[side].reach[frame] = leg.easyReach / legLength;
    });
  }
  const { shift, moves, contactCount, isInPlace } = planFootLock(paths, placement.frameRate.value, options);

  const rootOf = (joint: number): number | undefined => ancestorsOf(skeleton, joint).at(-1);
  const own = roots.figures.filter(({ body }) => rootOf(body) === rootOf(indexOf(roles, 'hips')));
  const { moved } = moveFigures(clip, { ...roots, figures: own }, (_body, _figure, frame) =>
    take(shift, frame),
  );
  let drift = 0;
  for (let frame = 0; frame < frameCount; frame++) {
    drift = Math.max(drift, Math.hypot(shift[frame * 3], shift[frame * 3 + 2]));
    const values = moved.values.subarray(frame * columnCount, (frame + 1) * columnCount);
    solvePose(skeleton, values, 0, pose);
    legs.forEach((leg, side) => {
      if (vec3.length(take(moves[side], frame)) === 0) return;
      leg.read(pose);
      leg.reach(values, pose, vec3.add(point, point, leg.bones.end));
    });
  }
  const driftMetres = drift < NOTABLE_DRIFT ? 0 : drift * legLength * placement.unit.value.metres;
  return { clip: moved, contactCount, isInPlace, driftMetres };
}

function notesOn({ contactCount, isInPlace, driftMetres }: LockedFigure): string[] {
  if (isInPlace)
    return [
      t`The figure is on a treadmill or in place, so its feet are kept above the floor and not pinned.`,
    ];
  return [
    t`Foot contacts pinned: ${contactCount}.`,
    ...(driftMetres > 0
      ? [
          t`The feet slid further than legs reach, so the body is held back by up to ${Math.round(driftMetres * 100)} cm.`,
        ]
      : []),
  ];
}

/** Locks the feet of each humanoid. Throws `Refusal` if there is none. */
export function lockFeetIn(input: SkeletonClip, up: UpAxis, options: LockOptions): Change<SkeletonClip> {
  const figures = humanoidsOf(input);
  if (input.frameCount < MIN_FRAMES)
    throw new Refusal(
      'operation',
      t`Locking feet needs ${MIN_FRAMES} frames or more; this clip has ${input.frameCount}.`,
    );
  let clip = withMovingLegs(input, figures);
  const roots = findFigureRoots(clip, up);
  const notes = figures.flatMap((roles) => {
    const locked = lockFigure(clip, roles, roots, options);
    clip = locked.clip;
    return notesOn(locked);
  });
  return { clip, notes };
}

export const lockFeet = defineOperation({
  id: 'lockFeet',
  command: 'mocap.lockFeet',
  title: () => t`Lock Feet…`,
  description: () => t`Stop planted feet from sliding or sinking`,
  reference:
    "Pins a humanoid's planted feet by two-bone IK, easing in and out, and keeps them above the floor. " +
    'On a treadmill or in place they are not pinned. `frames` limits it to a range. With `sunk`, what looks like stairs down is lifted too.',
  accepts: ['skeleton'],
  isPreviewed: true,
  params: z.object({ frames: z.optional(framesField), sunk: z.optional(switchField) }),
  flags: [
    {
      usage: '--lock-feet',
      help: 'stop planted feet from sliding or sinking',
      showsIn: ['positions'],
      uses: ['frameRate', 'up'],
      needsMotion: true,
    },
  ],
  ask: async (prompts) => ({ frames: await askMarkedFrames(prompts) }),
  apply(clip, { frames, sunk }, context) {
    // This notes a guessed rate, by which contacts are found.
    context.frameRate();
    return lockFeetIn(clip, context.up(), { spans: frames && [framesWithin(clip, frames)], isSunk: sunk });
  },
});
