import { t } from '@vscode/l10n';
import { quat, vec3 } from 'gl-matrix';
import { nearestAngle } from '../model/angles';
import * as z from 'zod/mini';
import type { Change } from '../model/change';
import { columnsOf, isTranslation, isTurning, turnsFreely } from '../model/channels';
import type { SkeletonClip } from '../model/clip';
import { smoothStep } from '../model/geometry';
import { createPose, localTranslation, solvePose } from '../model/kinematics';
import { localRotation, setLocalRotation, setLocalTranslation } from '../model/localPose';
import { Refusal } from '../model/refusal';
import { type Joint, NO_TURN } from '../model/skeleton';
import { rateText } from '../model/wording';
import { roughly } from './notes';
import { defineOperation } from './operation';
import { POSITIVE_NUMBER, positiveField } from './parameters';
import { askPositive } from './prompts';
import { alongFloor, bodyPositions, findFigureRoots } from './skeleton/figureRoots';
import { copyOf, fullTurnIn } from './skeleton/rebuild';

const DEFAULT_SECONDS = 0.5;
/** A body that ends further from its start than this share of its size is travelling, not drifting. */
const TRAVEL = 0.25;

/** A frame of the blend: where it begins, and how much of the gap it closes. */
interface Step {
  readonly start: number;
  readonly weight: number;
}

function blendSteps({ frameCount, skeleton }: SkeletonClip, rate: number, seconds?: number): Step[] {
  if (frameCount < 3)
    throw new Refusal('operation', t`A loop needs 3 frames or more; this clip has ${frameCount}.`);
  const duration = (frameCount - 1) / rate;
  const blend = seconds ?? Math.min(DEFAULT_SECONDS, duration / 2);
  const count = Math.max(1, Math.round(blend * rate));
  if (count >= frameCount)
    throw new Refusal(
      'operation',
      t`A blend of ${blend} s is longer than the clip, which lasts ${roughly(duration)} s.`,
    );
  return Array.from({ length: count }, (_, i) => ({
    start: (frameCount - count + i) * skeleton.columnCount,
    weight: smoothStep(0, count, i + 1),
  }));
}

function closeRotation(clip: SkeletonClip, out: SkeletonClip, joint: Joint, steps: readonly Step[]): void {
  const lastStart = steps[steps.length - 1].start;
  if (columnsOf(joint, isTurning).every((at) => clip.values[at] === clip.values[lastStart + at])) return;
  const [gap, rotation, part] = [4, 4, 4].map((length) => new Float64Array(length));
  quat.conjugate(gap, localRotation(clip, joint, lastStart, gap));
  quat.multiply(gap, gap, localRotation(clip, joint, 0, rotation));
  for (const { start, weight } of steps) {
    quat.multiply(
      rotation,
      localRotation(clip, joint, start, rotation),
      quat.slerp(part, NO_TURN, gap, weight),
    );
    setLocalRotation(out, joint, start, rotation);
  }
}

/** For hinges, stretches and unknown channels, each of which closes its own gap. */
function closeChannels({ values, skeleton }: SkeletonClip, joint: Joint, steps: readonly Step[]): void {
  joint.channels.forEach((channel, i) => {
    if (isTranslation(channel) || (isTurning(channel) && turnsFreely(joint))) return;
    const column = joint.firstColumn + i;
    let gap = values[column] - values[steps[steps.length - 1].start + column];
    if (isTurning(channel)) gap = nearestAngle(gap, 0, fullTurnIn(skeleton));
    if (gap !== 0) for (const { start, weight } of steps) values[start + column] += gap * weight;
  });
}

/**
 * Eases the gap between the last pose and the first into the clip's end, on top of the motion that is there,
 * so that the last frame has the first one's pose. A figure that travels keeps its way along the floor.
 */
function closeLoop(clip: SkeletonClip, steps: readonly Step[]): Change<SkeletonClip> {
  const { skeleton, values, frameCount } = clip;
  const lastStart = (frameCount - 1) * skeleton.columnCount;
  const figureRoots = findFigureRoots(clip);
  const ends = bodyPositions(clip, figureRoots, frameCount - 1);
  const travels = bodyPositions(clip, figureRoots, 0).some(
    (start, i) =>
      vec3.length(alongFloor(figureRoots, vec3.subtract([0, 0, 0], ends[i], start))) >
      TRAVEL * figureRoots.placement.size,
  );
  const firstPose = solvePose(skeleton, values, 0, createPose(skeleton));
  const out = copyOf(clip);
  const [gap, position, up] = [3, 3, 3].map((length) => new Float64Array(length));
  skeleton.joints.forEach((joint, index) => {
    if (turnsFreely(joint)) closeRotation(clip, out, joint, steps);
    closeChannels(out, joint, steps);
    vec3.subtract(
      gap,
      localTranslation(joint, values, 0, gap),
      localTranslation(joint, values, lastStart, position),
    );
    if (travels && figureRoots.places[index]) {
      const parentRotation = joint.parent < 0 ? NO_TURN : firstPose.rotations[joint.parent];
      vec3.transformQuat(up, figureRoots.up, quat.conjugate([0, 0, 0, 1], parentRotation));
      vec3.scale(gap, up, vec3.dot(gap, up));
    }
    for (const { start, weight } of steps) {
      vec3.scaleAndAdd(position, localTranslation(joint, values, start, position), gap, weight);
      setLocalTranslation(out.values, joint, start, position);
    }
  });
  const note = t`The figure travels, so it ends in its first pose but further on. Play it in place to close that gap.`;
  return { clip: out, notes: travels ? [note] : [] };
}

export const loop = defineOperation({
  id: 'loop',
  command: 'mocap.loop',
  title: () => t`Blend into a Loop…`,
  description: () => t`Ease the end into the start`,
  reference:
    "Eases the gap between the last pose and the first into the clip's end, so that the last frame has the first one's pose. " +
    'A figure that travels keeps travelling. The blend takes 0.5 s by default, or half of a short clip.',
  accepts: ['skeleton'],
  params: z.object({ blendSeconds: z.optional(positiveField) }),
  flags: [
    {
      usage: '--loop',
      help: 'blend the end into the start',
      showsIn: ['positions'],
      uses: ['frameRate', 'up'],
    },
    {
      usage: '--blend <seconds>',
      help: 'loop, with a blend of this length (default: 0.5)',
      term: POSITIVE_NUMBER,
      showsIn: ['positions'],
      uses: ['frameRate', 'up'],
    },
  ],
  fromFlags: (flags: { loop?: boolean; blend?: number }) => [
    (flags.loop ?? flags.blend !== undefined) && { blendSeconds: flags.blend },
  ],
  async ask(prompts) {
    const { frameRate } = prompts.facts;
    const halfSeconds = (prompts.clip.frameCount - 1) / frameRate.value / 2;
    const prompt = t`How many seconds the blend at the end takes (at ${rateText(frameRate)}).`;
    return { blendSeconds: await askPositive(prompts, prompt, Math.min(DEFAULT_SECONDS, halfSeconds)) };
  },
  apply: (clip, { blendSeconds }, context) =>
    closeLoop(clip, blendSteps(clip, context.frameRate(), blendSeconds)),
});
