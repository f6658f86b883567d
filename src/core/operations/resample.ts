import { t } from '@vscode/l10n';
import type { Overrides, SkeletonClip } from '../model/clip';
import { withGapsHeld } from '../model/frameClock';
import { interpolateJoint } from '../model/interpolate';
import { Refusal } from '../model/refusal';
import { roughly } from './notes';
import { createValues } from './rebuild';
import { type Repaired } from './repair';
import { setRate } from './setRate';

export const MAX_VALUES = 200_000_000;
/** `Frame Time: 0.008333` means 120 fps. NTSC's 29.97 is ten times further from a whole number than this. */
const RATE_ROUNDING = 1e-4;
/** In frames: a sample this near to an input frame is that frame. */
export const ON_FRAME = 1e-6;

export function meantRate(rate: number): number {
  return Math.abs(Math.round(rate) - rate) < RATE_ROUNDING * rate ? Math.round(rate) : rate;
}

/**
 * The same motion at another rate, from the first frame to the last sample that is within the clip. A sample
 * on an input frame copies it; the others are interpolated, rotations as rotations. Nothing is filtered.
 */
export function resample(stored: SkeletonClip, frameRate: number, overrides: Overrides = {}): Repaired {
  const rated = setRate(stored, frameRate).clip;
  const oldRate = overrides.frameRate ?? stored.frameRate.value;
  const step = meantRate(oldRate) / meantRate(frameRate);
  const notes: string[] = [];
  if (overrides.frameRate === undefined && stored.frameRate.source === 'assumed')
    notes.push(t`The file states no frame rate; ${roughly(oldRate)} fps is assumed.`);
  if (step === 1 || stored.frameCount < 2) return { clip: rated, notes };
  const { clip, frameSources: storedFrames, notes: gapNotes } = withGapsHeld(stored);
  notes.push(...gapNotes);

  const { skeleton, values } = clip;
  const { columnCount, joints } = skeleton;
  const frameCount = Math.floor((clip.frameCount - 1 + ON_FRAME) / step) + 1;
  if (!(frameCount * Math.max(1, columnCount) <= MAX_VALUES)) {
    const limit = MAX_VALUES.toLocaleString('en');
    throw new Refusal('operation', t`At ${frameRate} fps this clip would pass the limit of ${limit} values.`);
  }
  const out = createValues(clip, frameCount * columnCount);
  const frameSources = new Int32Array(frameCount);
  for (let frame = 0; frame < frameCount; frame++) {
    const time = frame === 0 ? 0 : frame * step;
    const source = Math.floor(time + ON_FRAME);
    const fromStart = source * columnCount;
    const between = { values, fromStart, toStart: fromStart + columnCount, fraction: time - source };
    frameSources[frame] = storedFrames?.[source] ?? source;
    if (between.fraction < ON_FRAME || source === clip.frameCount - 1)
      out.set(values.subarray(fromStart, between.toStart), frame * columnCount);
    else for (const joint of joints) interpolateJoint(skeleton, joint, between, out, frame * columnCount);
  }
  return {
    clip: { ...rated, frameCount, values: out, held: undefined, frameNumbers: undefined },
    frameSources,
    notes,
  };
}
