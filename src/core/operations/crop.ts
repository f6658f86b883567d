import { t } from '@vscode/l10n';
import * as z from 'zod/mini';
import { counted } from '../formats/text/phrases';
import type { Change } from '../model/change';
import { type Clip, frameNumberOf, type SkeletonClip } from '../model/clip';
import { type AnalogData, recordedSecondsAt } from '../model/clipBase';
import type { ForcePlate } from '../model/forcePlate';
import { frameClockOf, tickAt } from '../model/frameClock';
import type { FrameSpan } from '../model/frames';
import type { MarkerTrial } from '../model/markerTrial';
import { Refusal } from '../model/refusal';
import { ANY_CLIP, defineOperation } from './operation';
import { field, FRAME_RANGE, type FrameRange, framesField } from './parameters';
import { frameRangeText } from './prompts';
import { framesWithin, requireFrames } from './requirements';

const TYPED_RANGE = /^\s*(\d*)\s*(?:-|–|to|\.\.)\s*(\d*)\s*$/;

function baselineWithin({ baseline }: ForcePlate, start: number, end: number): ForcePlate['baseline'] {
  if (!baseline) return undefined;
  const first = Math.max(start, baseline.firstIndex);
  const frameCount = Math.min(end, baseline.firstIndex + baseline.frameCount) - first;
  return frameCount > 0 ? { firstIndex: first - start, frameCount } : undefined;
}

function cropAnalog(analog: AnalogData, { start, end }: FrameSpan): AnalogData {
  const { samplesPerFrame } = analog;
  return {
    ...analog,
    read: (channel) => analog.read(channel).slice(start * samplesPerFrame, end * samplesPerFrame),
  };
}

/** Frames keep their numbers, so events keep their times. */
function cropTrial(trial: MarkerTrial, { start, end }: FrameSpan): MarkerTrial {
  const { analog, rotations, readResiduals, readCameraMasks } = trial;
  return {
    ...trial,
    frameCount: end - start,
    firstFrame: trial.firstFrame + start,
    startTime:
      trial.startTime === undefined ? undefined : recordedSecondsAt(trial, trial.frameRate.value, start),
    readPositions: (first, count) => trial.readPositions(start + first, count),
    readResiduals: readResiduals && ((first, count) => readResiduals(start + first, count)),
    readCameraMasks: readCameraMasks && ((first, count) => readCameraMasks(start + first, count)),
    analog: cropAnalog(analog, { start, end }),
    forcePlates: trial.forcePlates.map((plate) => ({
      ...plate,
      baseline: baselineWithin(plate, start, end),
    })),
    rotations: rotations && { ...rotations, read: (first, count) => rotations.read(start + first, count) },
  };
}

/** Where numbers repeat, it runs from the first frame in the range to the last. */
function framesNumbered(clip: Clip, firstFrame = -Infinity, lastFrame = Infinity): FrameSpan {
  if (!(firstFrame <= lastFrame))
    throw new Refusal(
      'operation',
      t`The range from frame ${firstFrame} to ${lastFrame} ends before it begins.`,
    );
  const isInside = (index: number): boolean =>
    frameNumberOf(clip, index) >= firstFrame && frameNumberOf(clip, index) <= lastFrame;
  let [start, end] = [0, clip.frameCount];
  while (start < end && !isInside(start)) start++;
  while (start < end && !isInside(end - 1)) end--;
  if (start < end) return { start, end };
  const [from, to] = [frameNumberOf(clip, 0), frameNumberOf(clip, clip.frameCount - 1)];
  throw new Refusal('operation', t`No frame is in that range: this clip's frames run from ${from} to ${to}.`);
}

function cropSkeleton(clip: SkeletonClip, { start, end }: FrameSpan): Change {
  const { columnCount } = clip.skeleton;
  const frameSources = Int32Array.from({ length: end - start }, (_, index) => start + index);
  return {
    clip: {
      ...clip,
      frameCount: end - start,
      firstFrame: frameNumberOf(clip, start),
      startTime:
        start > 0
          ? recordedSecondsAt(clip, clip.frameRate.value, tickAt(frameClockOf(clip), start))
          : clip.startTime,
      frameNumbers:
        clip.frameNumbers && Float64Array.from(frameSources, (index) => frameNumberOf(clip, index)),
      values: clip.values.slice(start * columnCount, end * columnCount),
      analog: clip.analog && cropAnalog(clip.analog, { start, end }),
      held: clip.held?.slice(start * columnCount, end * columnCount),
    },
    frameSources,
  };
}

const frameNumber = z.optional(field(z.int(), () => t`a frame number`));

export const crop = defineOperation({
  id: 'crop',
  command: 'mocap.crop',
  title: () => t`Crop to Frames…`,
  description: () => t`Keep a range of frames`,
  reference:
    'Keeps a range of frames: `firstFrame` to `lastFrame` by the numbers that the editor shows, both included, ' +
    'or `frames` by index. Frames keep their numbers and times in every format that stores them.',
  accepts: ANY_CLIP,
  params: z.object({ firstFrame: frameNumber, lastFrame: frameNumber, frames: z.optional(framesField) }),
  flags: [
    {
      usage: '--frames <a:b>',
      help: 'keep frames A to B, counted from 0, B excluded',
      term: FRAME_RANGE,
      needsMotion: true,
    },
  ],
  fromFlags: ({ frames }: { frames?: FrameRange }) => [frames && { frames }],
  ask(prompts) {
    const { clip, selection } = prompts;
    const [first, last] = [frameNumberOf(clip, 0), frameNumberOf(clip, clip.frameCount - 1)];
    const prompt = t`The first and last frame to keep, of ${first} to ${last}.`;
    return prompts.input(prompt, frameRangeText(clip, selection.frames), {
      expected: t`a range such as ${first}-${last}, the lower number first`,
      parse(text) {
        const ends = TYPED_RANGE.exec(text)
          ?.slice(1)
          .map((digits) => (digits ? Number(digits) : undefined));
        return ends && (ends[0] ?? 0) <= (ends[1] ?? Infinity)
          ? { firstFrame: ends[0], lastFrame: ends[1] }
          : undefined;
      },
    });
  },
  apply(clip, { firstFrame, lastFrame, frames: range }) {
    const { frameCount } = clip;
    if (!range) requireFrames(clip);
    const frames = range ? framesWithin(clip, range) : framesNumbered(clip, firstFrame, lastFrame);
    const isCapped = (range?.end ?? 0) > frameCount;
    const notes = isCapped
      ? [t`The clip has ${counted(frameCount, 'frame')}, so the range ends at ${frameCount}.`]
      : [];
    if (frames.end - frames.start === frameCount) return { clip, notes };
    if (clip.kind === 'skeleton') return { ...cropSkeleton(clip, frames), notes };
    return { clip: cropTrial(clip, frames), edits: [{ kind: 'crop', frames }], notes };
  },
});
