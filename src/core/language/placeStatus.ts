import { t } from '@vscode/l10n';
import { counted } from '../formats/text/phrases';
import type { MotionPlace } from '../formats/text/textModel';
import { frameNumberOf, type Fact, type SkeletonClip } from '../model/clip';
import type { Channel, Joint } from '../model/skeleton';
import { rateText, secondsText, shownName } from './wording';

/** Frame · time · joint · channel, as plain text. In the header, the clip's length stands for the first two. */
export function placeStatus(clip: SkeletonClip, place: MotionPlace, rate: Fact<number>): string {
  const { frameIndex, jointIndex = -1, channelIndex = -1 } = place;
  const inFrame = frameIndex !== undefined && frameIndex < clip.frameCount;
  const joint = clip.skeleton.joints[jointIndex] as Joint | undefined;
  const channel: Channel | undefined = joint?.channels[channelIndex];
  const standing = rate.source === 'stated' ? '' : ` (${rateText(rate)})`;
  return [
    inFrame ? t`Frame ${frameNumberOf(clip, frameIndex)}` : counted(clip.frameCount, 'frame'),
    `${secondsText(inFrame ? frameIndex : clip.frameCount, rate)} s${standing}`,
    ...[joint, channel].flatMap((named) => (named ? [shownName(named)] : [])),
  ].join(' · ');
}
