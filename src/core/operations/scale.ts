import { t } from '@vscode/l10n';
import { columnsOf, isLength } from '../model/channels';
import type { SkeletonClip } from '../model/clip';
import type { Channel, Vec3 } from '../model/skeleton';
import { rebuild } from './rebuild';
import type { Repaired } from './repair';
import { requirePositive } from './requirements';

/** Multiplies every length. Whether that changes the figure or its unit is unknown, so the unit is dropped. */
export function scale(clip: SkeletonClip, factor: number): Repaired {
  requirePositive(factor, t`The scale factor`);
  if (factor === 1) return { clip };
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
  return { clip: { ...rebuild(clip, plans), unit: undefined } };
}
