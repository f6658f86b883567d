import { t } from '@vscode/l10n';
import { toDigits } from '../../src/core/model/arithmetic';
import { frameNumberOf } from '../../src/core/model/clip';
import { secondsAt as secondsOnClock, type UpAxis } from '../../src/core/model/clipBase';
import { clockOfTimes, type FrameClock, frameClockOf, tickAt } from '../../src/core/model/frameClock';
import type { FrameSpan } from '../../src/core/model/frames';
import { localStart } from '../../src/core/model/sides';
import { itemsOf } from '../../src/core/render/scene/figureClip';
import { VALIDATION_SCHEME, type WireClip, type WireFile, type WireMarkers } from '../../src/protocol';

export const SIDE_NAMES = { left: t`left`, right: t`right` };
export const POINT_KIND_NAMES = {
  marker: t`marker`,
  angle: t`angle`,
  force: t`force`,
  moment: t`moment`,
  power: t`power`,
  scalar: t`scalar`,
};

export function isEditable(clip: WireClip | undefined): boolean {
  return clip?.isEditable === true;
}

/** False for a clip that the host made up, such as a network's rollout. */
export function isFile(shown: WireFile | undefined): boolean {
  return shown?.source?.startsWith(`${VALIDATION_SCHEME}:`) === false;
}

/** A skeleton, or points to which one can be fitted. */
export function hasSkeleton(clip: WireClip | undefined): boolean {
  return clip?.figure.kind === 'skeleton' || clip?.figure.hasKnownBones === true;
}

/** A file's takes have nothing to do with each other's frames, whereas the clips of a batch are looked at in step. */
export function isOtherTake(before: WireClip | undefined, { placement: { item } }: WireClip): boolean {
  return before !== undefined && item?.all !== undefined && item.index !== before.placement.item?.index;
}

/** An item is a joint or a point. */
export function itemCountOf(clip: WireClip): number {
  return itemsOf(clip).length;
}

export function itemNameOf(clip: WireClip, index: number): string {
  return itemsOf(clip)[index].name || t`(unnamed ${index + 1})`;
}

/** The names without a namespace such as `mixamorig:`, which would fill a row, unless it tells joints apart. */
export function shortNames(joints: readonly { readonly name: string }[]): string[] {
  const short = joints.map(({ name }) => name.slice(localStart(name)) || name);
  return new Set(short).size === short.length ? short : joints.map(({ name }) => name);
}

export function valuesPerFrame({ figure }: WireClip): number {
  return figure.kind === 'skeleton' ? figure.skeleton.columnCount : figure.points.length * 3;
}

export function eventsOf(clip: WireClip | undefined): WireMarkers['events'] {
  return clip?.figure.kind === 'markers' ? clip.figure.events : [];
}

/** Present where an AMC's frame numbers skip or repeat, or a table's times are uneven. */
export function clockOf({ figure, frameNumbers, rowTimes }: WireClip): FrameClock | undefined {
  if (rowTimes) return clockOfTimes(rowTimes);
  return frameNumbers && figure.kind === 'skeleton'
    ? frameClockOf({ frameNumbers, skeleton: figure.skeleton })
    : undefined;
}

/** A frame's time on the file's clock, as exports give it. */
export function secondsAt(clip: WireClip, frameIndex: number): number {
  const { figure, firstFrame, startTime, placement } = clip;
  const start = { kind: figure.kind, firstFrame, startTime };
  return secondsOnClock(start, placement.frameRate.value, tickAt(clockOf(clip), frameIndex));
}

/** Only a marker that is always there reads 0%, and only one that is never there reads 100%. */
export function formatShare(count: number, total: number): string {
  const percent = (count / total) * 100;
  if (count > 0 && percent < 1) return '<1%';
  return count < total && percent > 99 ? '>99%' : `${Math.round(percent)}%`;
}

const NONE = { channels: 0, plates: 0, segments: 0 };

export function countsOf(clip: WireClip | undefined): WireMarkers['counts'] {
  return clip?.figure.kind === 'markers' ? clip.figure.counts : NONE;
}

/** Whether any marker has a position in any frame. */
export function hasSeenMarkers({ figure, frameCount }: WireClip): boolean {
  return (
    figure.kind === 'markers' &&
    figure.points.some(
      ({ kind }, index) => kind === 'marker' && figure.missingFrameCounts[index] < frameCount,
    )
  );
}

export function formatRate(framesPerSecond: number): string {
  return String(toDigits(framesPerSecond, 5));
}

export function formatUp({ axis, sign }: UpAxis): string {
  const direction = `${sign < 0 ? '−' : ''}${'XYZ'[axis]}`;
  return t`${direction} up`;
}

/** Such as `12–40`, in the file's frame numbers. */
export function formatSpan(clip: WireClip, { start, end }: FrameSpan): string {
  return `${frameNumberOf(clip, start)}–${frameNumberOf(clip, end - 1)}`;
}
