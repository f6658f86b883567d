import { t } from '@vscode/l10n';
import { mat4 } from 'gl-matrix';
import * as z from 'zod/mini';
import type { Change } from '../model/change';
import { columnsOf, isLength } from '../model/channels';
import type { Clip, SkeletonClip } from '../model/clip';
import type { LengthUnit } from '../model/clipBase';
import { scaleTrial } from '../model/scaleTrial';
import type { Channel, Vec3 } from '../model/skeleton';
import { reboundSkin } from '../model/skin';
import { modelOutputNotes } from './notes';
import { ANY_CLIP, defineOperation } from './operation';
import { POSITIVE_NUMBER, positiveField } from './parameters';
import { askPositive } from './prompts';
import { rebuild } from './skeleton/rebuild';

function scaleSkeleton(clip: SkeletonClip, factor: number): SkeletonClip {
  const scaled = ([x, y, z]: Vec3): Vec3 => [x * factor, y * factor, z * factor];

  const scaledLimits = (channel: Channel): Channel =>
    isLength(channel) && channel.limits
      ? { ...channel, limits: [channel.limits[0] * factor, channel.limits[1] * factor] }
      : channel;
  const plans = clip.skeleton.joints.map((joint) => ({
    joint: {
      ...joint,
      offset: scaled(joint.offset),
      tips: joint.tips.map(scaled),
      channels: joint.channels.map(scaledLimits),
    },
    columns: columnsOf(joint),
    factors: joint.channels.map((channel) => (isLength(channel) ? factor : 1)),
  }));
  const matrix = mat4.fromScaling([], [factor, factor, factor]);
  return {
    ...rebuild(clip, plans),
    skin: clip.skin && reboundSkin(clip.skin, (joint) => ({ joint, matrix })),
  };
}

/** Multiplies every length. `unit` is the result's, if it is known. */
export function scaleClip(clip: Clip, factor: number, unit?: LengthUnit): Change {
  if (clip.kind === 'markers') return { clip: scaleTrial(clip, factor, unit), notes: modelOutputNotes(clip) };
  const scaled = factor === 1 ? clip : scaleSkeleton(clip, factor);
  return { clip: { ...scaled, unit: unit && { value: unit, source: 'user' } } };
}

export const scale = defineOperation({
  id: 'scale',
  command: 'mocap.scale',
  title: () => t`Scale…`,
  description: () => t`Multiply every length`,
  reference: 'Multiplies every length. Force plates, their moments and segments follow; model outputs stay.',
  accepts: ANY_CLIP,
  sets: 'unit',
  params: z.object({ factor: positiveField }),
  flags: [
    {
      usage: '--scale <factor>',
      help: 'multiply every length',
      term: POSITIVE_NUMBER,
      showsIn: ['positions', 'signals'],
    },
  ],
  fromFlags: ({ scale: factor }: { scale?: number }) => [factor !== undefined && { factor }],
  ask: async (prompts) => ({
    factor: await askPositive(prompts, t`The factor for every offset and position.`, 1),
  }),
  apply(clip, { factor }) {
    if (factor === 1) return { clip };
    // A character is resized in its own unit. Of a capture it is unknown whether the figure or the unit is to change.
    return scaleClip(
      clip,
      factor,
      clip.kind === 'skeleton' && clip.skeleton.isRig ? clip.unit?.value : undefined,
    );
  },
});
