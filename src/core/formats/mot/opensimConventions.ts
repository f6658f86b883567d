// What a TRC and a MOT of one trial must agree on: axes and clock.
import { t } from '@vscode/l10n';
import type { Clip } from '../../model/clip';
import { secondsAt } from '../../model/clipBase';
import type { Placement } from '../../model/placement';
import { upAxisName } from '../../model/upAxis';
import { float32Text } from '../writing/float32Text';
import { axesWithYUp } from '../writing/rig/space';

export function axesNote({ up }: Placement): string {
  const axes = axesWithYUp(up.value);
  const name = upAxisName(up.value);
  const given =
    up.source === 'assumed' ? t`The input is assumed to be ${name} up` : t`The input is ${name} up`;
  return axes === 'x, y, z'
    ? t`${given}, as OpenSim is, so the axes are unchanged.`
    : t`${given} and OpenSim is +Y up, so (x, y, z) is written as (${axes}).`;
}

/** A file may count its frames from 0; a TRC counts from 1. */
export function firstFrameNumber(clip: Clip): number {
  return Math.max(1, clip.firstFrame);
}

/** The clip's own clock, or else seconds since frame 1. `frameIndex` has a fraction between frames. */
export function timeText(clip: Clip, placement: Placement, frameIndex: number): string {
  // Cropped points keep their frame numbers, so frame 0 gets a negative time. Else a part would disagree with the whole.
  const firstFrame = clip.kind === 'markers' ? clip.firstFrame : firstFrameNumber(clip);
  const written = { kind: 'markers', firstFrame, startTime: clip.startTime } as const;
  return String(Number(secondsAt(written, placement.frameRate.value, frameIndex).toFixed(8)));
}

/** The guesses that the numbers rest on, and a clock that does not start at zero. */
export function scaleNotes(clip: Clip, placement: Placement): string[] {
  const { frameRate, unit } = placement;
  const notes: string[] = [];
  if (unit.source === 'assumed') notes.push(t`The input's unit is assumed to be ${unit.value.name}.`);
  if (frameRate.source === 'assumed')
    notes.push(t`The rate is assumed to be ${float32Text(frameRate.value)} frames a second.`);
  if (clip.startTime === undefined && firstFrameNumber(clip) > 1)
    notes.push(
      t`Time starts at ${timeText(clip, placement, 0)} s, as the first frame is number ${clip.firstFrame}.`,
    );
  return notes;
}

/** One word that neither OpenSim's readers nor a spreadsheet take for anything but a name. */
export function plainLabel(name: string): string {
  return name
    .trim()
    .replace(/[\s\p{Cc}"]+/gu, '_')
    .replace(/^[=+@-]/, '_$&');
}
