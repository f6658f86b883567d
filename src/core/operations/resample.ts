import { t } from '@vscode/l10n';
import * as z from 'zod/mini';
import type { Change } from '../model/change';
import type { SkeletonClip } from '../model/clip';
import { rowTimesOf, withEventTimes } from '../model/clipBase';
import { withEvenSteps } from '../model/evenSteps';
import { withGapsHeld } from '../model/frameClock';
import { interpolateJoint } from '../model/interpolate';
import { withOverrides } from '../model/overrides';
import { rateText } from '../model/wording';
import { ANY_CLIP, defineOperation } from './operation';
import { POSITIVE_NUMBER, positiveField } from './parameters';
import { nominalRate, ON_FRAME, requireRoomAt, resampleAnalog, resampleTrial } from './points/resampleTrial';
import { askPositive } from './prompts';
import { createValues } from './skeleton/rebuild';

/**
 * The same motion at another rate, from the first frame to the last sample that is within the clip. A sample
 * on an input frame copies it; the others are interpolated, rotations as rotations. Nothing is filtered.
 */
export function resampleSkeleton(stored: SkeletonClip, frameRate: number): Change<SkeletonClip> {
  const rated = withOverrides(stored, { frameRate });
  const step = nominalRate(stored.frameRate.value) / nominalRate(frameRate);
  if (step === 1 || stored.frameCount < 2) return { clip: rated };
  const { clip, frameSources: storedFrames, notes } = withGapsHeld(stored);

  const { skeleton, values } = clip;
  const { columnCount, joints } = skeleton;
  const frameCount = Math.floor((clip.frameCount - 1 + ON_FRAME) / step) + 1;
  requireRoomAt(frameRate, frameCount, columnCount);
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
  const { firstFrame } = clip;
  return {
    clip: withEventTimes({
      ...rated,
      frameCount,
      values: out,
      held: undefined,
      frameNumbers: undefined,
      analog: clip.analog && resampleAnalog(clip.analog, step, frameRate, frameCount),
      events: clip.events?.map((event) => ({
        ...event,
        frame: firstFrame + (event.frame - firstFrame) / step,
      })),
    }),
    frameSources,
    notes,
  };
}

export const resample = defineOperation({
  id: 'resample',
  command: 'mocap.resample',
  title: () => t`Resample…`,
  description: () => t`Another rate, the same duration`,
  reference:
    'The same motion at another rate; `from` is the rate that it has now. Frames in between are interpolated, ' +
    'rotations as rotations, and never across a gap in a marker. Nothing is filtered. ' +
    'The analog rate rises to the next multiple of the new rate.',
  accepts: ANY_CLIP,
  sets: 'frameRate',
  params: z.object({ frameRate: positiveField, from: z.optional(positiveField) }),
  flags: [
    {
      usage: '--fps <n>',
      help: 'resample to N frames a second',
      term: POSITIVE_NUMBER,
      uses: ['frameRate'],
      needsMotion: true,
    },
  ],
  fromFlags: ({ fps }: { fps?: number }) => [fps !== undefined && { frameRate: fps }],
  async ask(prompts) {
    const rate = prompts.facts.frameRate;
    const from =
      rate.source === 'stated' || rowTimesOf(prompts.clip)
        ? rate.value
        : await askPositive(prompts, t`The rate that the clip has now (${rateText(rate)}).`, rate.value);
    const now = rateText({ value: from, source: 'stated' });
    const prompt = t`The new rate, in place of ${now}. The duration stays.`;
    return { from, frameRate: await askPositive(prompts, prompt, from) };
  },
  apply(given, { frameRate, from }, context) {
    if (rowTimesOf(given) && (from ?? given.frameRate.value) === given.frameRate.value)
      return withEvenSteps(given, frameRate);
    const clip = withOverrides(given, { frameRate: from ?? context.frameRate() });
    return clip.kind === 'skeleton' ? resampleSkeleton(clip, frameRate) : resampleTrial(clip, frameRate);
  },
});
