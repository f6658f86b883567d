import { t } from '@vscode/l10n';
import { toDigits } from '../../model/arithmetic';
import type { Clip, SkeletonClip } from '../../model/clip';
import type { MarkerTrial } from '../../model/markerTrial';
import { Refusal } from '../../model/refusal';
import { counted, listed, listedInFull, type Noun } from '../text/phrases';
import type { ExportSource } from './exporter';
import { float32Text } from './float32Text';

export function rateNotes({ placement: { frameRate } }: Pick<ExportSource, 'placement'>): string[] {
  if (frameRate.source !== 'assumed') return [];
  return [t`The input states no frame rate; ${float32Text(frameRate.value)} fps is assumed.`];
}

/** Where positions are not simply what the file stores. */
export function poseNotes(clip: Clip): string[] {
  if (clip.kind === 'markers') return [];
  const notes: string[] = [];
  if (clip.held?.includes(1)) notes.push(t`Where the input lacks a value, the previous frame's stands in.`);
  if (clip.hasRootSteps) {
    notes.push(
      t`The root's path is summed from steps; the input does not store its starting height or tilt.`,
    );
  }
  if (clip.skeleton.namedPoint === 'tip') notes.push(t`A bone's position is its far end.`);
  return notes;
}

type Part =
  | 'points'
  | 'hierarchy'
  | 'jointRotations'
  | 'endSites'
  | 'analog'
  | 'events'
  | 'plates'
  | 'segments'
  | 'residuals'
  | 'parameters';

/** The parts of a clip, each as a phrase; false where it has none. */
function partsOf(clip: Clip): Record<Part, string | false> {
  const trial = clip.kind === 'markers' ? clip : undefined;
  const skeleton = clip.kind === 'skeleton' ? clip.skeleton : undefined;
  const some = (count: number | undefined, noun: Noun): string | false => !!count && counted(count, noun);
  const ends = skeleton?.namedPoint === 'origin' ? skeleton.joints.flatMap(({ tips }) => tips) : [];
  return {
    points: some(trial?.points.length, 'point'),
    hierarchy: !!(skeleton ?? trial?.body) && t`the hierarchy`,
    jointRotations: !!skeleton && t`joint rotations`,
    endSites: some(ends.length, 'end site'),
    // A model's coordinates are in the poses.
    analog: some(clip.analog?.channels.filter(({ joint }) => !joint).length, 'analog channel'),
    events: some(clip.events?.length, 'event'),
    plates: some(trial?.forcePlates.length, 'force plate'),
    segments: some(trial?.rotations?.names.length, 'segment rotation'),
    residuals: !!trial?.readResiduals && trial.points.length > 0 && t`residuals`,
    parameters: !!trial?.c3dHead && t`other C3D parameters`,
  };
}

/** Names all that the clip has, except what the target keeps. */
export function leftOutNotes(clip: Clip, kept: readonly Part[]): string[] {
  const phrases = Object.entries(partsOf(clip)).flatMap(([part, phrase]) =>
    phrase && !kept.includes(part as Part) ? [phrase] : [],
  );
  return phrases.length > 0 ? [t`Left out: ${listedInFull(phrases)}.`] : [];
}

/** For a target that holds a skeleton's motion, and nothing that was recorded with it. */
export function recordingNotes(clip: SkeletonClip): string[] {
  return leftOutNotes(clip, ['hierarchy', 'jointRotations', 'endSites']);
}

export function modelOutputNotes(clip: Clip): string[] {
  const outputs = clip.kind === 'markers' ? clip.points.filter(({ kind }) => kind !== 'marker') : [];
  if (outputs.length === 0) return [];
  const plurals = {
    marker: t`markers`,
    angle: t`angles`,
    force: t`forces`,
    moment: t`moments`,
    power: t`powers`,
    scalar: t`scalars`,
  };
  const kinds = listed([...new Set(outputs.map(({ kind }) => plurals[kind]))]);
  return [
    t`The points include ${counted(outputs.length, 'model output')} (${kinds}), in units of their own.`,
  ];
}

/** What a trial has besides its markers' positions, each as a phrase. */
export function besidesMarkers(trial: MarkerTrial): string[] {
  const counts = [
    [trial.points.filter(({ kind }) => kind !== 'marker').length, 'model output'],
    [trial.analog.channels.length, 'analog channel'],
    [trial.forcePlates.length, 'force plate'],
    [trial.events.length, 'event'],
    [trial.rotations?.names.length ?? 0, 'segment rotation'],
    [trial.body?.bones.length ?? 0, 'bone'],
  ] as const;
  const phrases = counts.flatMap(([count, noun]) => (count > 0 ? [counted(count, noun)] : []));
  return trial.readResiduals ? [...phrases, t`residuals`] : phrases;
}

export function requireSkeleton({ clip }: ExportSource, target: string): SkeletonClip {
  if (clip.kind !== 'skeleton')
    throw new Refusal(
      'export',
      t`${target} needs a skeleton, and this clip has points without known bones. Try .glb, .trc or .c3d.`,
      { lacksBones: true },
    );
  if (clip.skeleton.joints.length === 0)
    throw new Refusal('export', t`${target} needs a skeleton, and none was read.`);
  return clip;
}

export function fpsText(frameRate: number): string {
  return `${toDigits(frameRate, 6)} fps`;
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
