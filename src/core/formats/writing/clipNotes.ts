import { t } from '@vscode/l10n';
import { Refusal } from '../../model/refusal';
import { counted } from '../text/phrases';
import type { SkeletonClip } from '../../model/clip';
import { type ExportSource } from './exporter';
import { recordingNotes } from './sourceNotes';

export function requireSkeleton({ clip }: ExportSource, target: string): SkeletonClip {
  if (clip.kind !== 'skeleton')
    throw new Refusal(
      'export',
      t`${target} needs a skeleton, and this clip has points alone. Try .glb, .trc or .c3d.`,
    );
  if (clip.skeleton.joints.length === 0)
    throw new Refusal('export', t`${target} needs a skeleton, and none was read.`);
  return clip;
}

export function rateText(frameRate: number): string {
  return `${Number(frameRate.toPrecision(6))} fps`;
}

export function heldNotes({ held }: SkeletonClip): string[] {
  const count = held?.reduce((sum, flag) => sum + flag, 0) ?? 0;
  return count > 0
    ? [t`The previous frame stands in for ${counted(count, 'missing or unreadable value')}.`]
    : [];
}

/** What is lost in any format that holds just a tree of joints and evenly spaced poses. */
export function lossNotes(clip: SkeletonClip): string[] {
  const channels = clip.skeleton.joints.flatMap((joint) => joint.channels);
  const unknownCount = channels.filter(({ kind }) => kind === 'unknown').length;
  const notes = heldNotes(clip);
  if (unknownCount > 0) notes.push(t`Left out ${counted(unknownCount, 'channel')} of unknown meaning.`);
  notes.push(...recordingNotes(clip));
  if (channels.some(({ limits }) => limits)) notes.push(t`Joint limits are left out.`);
  if (clip.frameNumbers || clip.firstFrame !== 1)
    notes.push(t`Frame numbers are left out: the frames follow one another evenly, from time zero.`);
  return notes;
}

export function rootStepNotes({ hasRootSteps }: SkeletonClip): string[] {
  return hasRootSteps
    ? [
        t`The root's steps are summed from the origin. The input stores no starting height or tilt, so the figure may lean.`,
      ]
    : [];
}
