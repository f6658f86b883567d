import * as z from 'zod/mini';
import { t } from '@vscode/l10n';
import { counted, listed, quoted } from '../formats/text/phrases';
import { fullTurnOf } from '../model/angles';
import { toDigits } from '../model/arithmetic';
import type { Change, SampleStore } from '../model/change';
import { checkedIndices, chosenPoints } from '../model/chosen';
import { type Clip, frameNumberOf, type SkeletonClip } from '../model/clip';
import type { FrameSpan } from '../model/frames';
import { Refusal } from '../model/refusal';
import {
  butterworthLowPass,
  filterZeroLag,
  HIGHEST_ORDER,
  type LowPass,
  lowPassFault,
} from '../signal/butterworth';
import { ANY_CLIP, defineOperation } from './operation';
import {
  field,
  framesField,
  indicesField,
  POSITIVE_NUMBER,
  positiveField,
  termField,
  wholeNumber,
} from './parameters';
import { askMarkedFrames, askScope } from './prompts';
import { framesWithin, requireFrames } from './requirements';
import { editSamples, pointTurn, Tracks, wholeTurns } from './samples';
import { Curves } from './skeleton/curves';

/** Usual for walking. */
const MOTION_CUTOFF_HZ = 6;
const ANALOG_CUTOFF_HZ = 50;
export const ORDER = wholeNumber(HIGHEST_ORDER);
export const orderField = termField(ORDER, z.int().check(z.gte(1), z.lte(HIGHEST_ORDER)));
export const channelsField = field(
  z.union([z.literal('all'), z.readonly(z.array(z.union([z.int(), z.string()])))]),
  () => t`"all", or a list of names or indices`,
);

/** An angle is filtered as one unbroken curve, and each sample goes back to the range that it was stored in. */
function filterUnwrapped(values: Float64Array, lowPass: LowPass, fullTurn: number | undefined): Float64Array {
  if (fullTurn === undefined) return filterZeroLag(values, lowPass);
  const turns = wholeTurns(values, fullTurn);
  return filterZeroLag(
    values.map((value, i) => value + turns[i]),
    lowPass,
  ).map((value, i) => value - turns[i]);
}

function filterJoints(
  clip: SkeletonClip,
  joints: readonly number[],
  lowPass: LowPass,
  frames: FrameSpan,
): Change {
  const curves = new Curves(clip);
  const [start, end] = [curves.periodOf(frames.start), curves.periodOf(frames.end)];
  for (const curve of curves.of(joints)) {
    const filtered = curve.components.map((values) => filterUnwrapped(values, lowPass, curve.fullTurn));
    for (let period = start; period < end; period++) {
      const values = filtered.map((component) => component[period]);
      const isSame = values.every((value, i) => Object.is(value, curve.components[i][period]));
      if (!isSame && !Number.isNaN(values[0])) curve.write(period, values);
    }
  }
  return curves.result();
}

function filterPoints(
  store: SampleStore,
  points: readonly number[],
  lowPass: LowPass,
  frames: FrameSpan,
): void {
  const tracks = new Tracks(store.trial);
  for (const point of points) {
    for (let axis = 0; axis < 3; axis++) {
      const values = tracks.series(point, axis);
      const filtered = filterUnwrapped(values, lowPass, pointTurn(store.trial.points[point]));
      for (let frame = frames.start; frame < frames.end; frame++)
        if (!Number.isNaN(filtered[frame])) store.setCoordinate(frame, point, axis, filtered[frame]);
    }
  }
}

function filterChannels(
  store: SampleStore,
  channels: readonly number[],
  lowPass: LowPass,
  frames: FrameSpan,
): void {
  const { analog } = store.trial;
  for (const channel of channels) {
    const turn = fullTurnOf(analog.channels[channel]);
    store.mapChannel(channel, (stored, scale) =>
      filterUnwrapped(stored, lowPass, turn && turn / scale)
        .fill(NaN, 0, frames.start * analog.samplesPerFrame)
        .fill(NaN, frames.end * analog.samplesPerFrame),
    );
  }
}

const channelsOf = (clip: Clip): readonly { name: string; description: string }[] =>
  clip.kind === 'markers' ? clip.analog.channels : [];

/** A name stands for every channel that bears it. */
export function chosenChannels(clip: Clip, wanted: 'all' | readonly (number | string)[] = []): number[] {
  const names = channelsOf(clip).map(({ name }) => name);
  if (names.length === 0 && wanted.length > 0)
    throw new Refusal('bad-request', t`This clip has no analog channels to filter.`);
  if (wanted === 'all') return [...names.keys()];
  const indices = wanted.flatMap((each) => {
    if (typeof each === 'number') return each;
    if (names.includes(each)) return names.flatMap((name, index) => (name === each ? [index] : []));
    const known = listed(names.map(quoted));
    throw new Refusal('bad-request', t`No analog channel is named ${quoted(each)}; the clip has ${known}.`);
  });
  return checkedIndices(indices, names.length, t`analog channel`);
}

export const filter = defineOperation({
  id: 'filter',
  command: 'mocap.filter',
  title: () => t`Filter…`,
  description: () => t`Low-pass the motion, without lag`,
  reference:
    'A Butterworth low-pass, run forward and backward; `order` is that of each pass, 2 by default. Rotations are filtered ' +
    'as rotations, and gaps are not crossed. It covers `points`, by default every marker or joint, and the analog `channels`. ' +
    'A range of `frames` is filtered as part of the whole clip, so its ends get no edge effect.',
  accepts: ANY_CLIP,
  params: z.object({
    cutoffHz: positiveField,
    order: z.optional(orderField),
    points: z.optional(indicesField),
    channels: z.optional(channelsField),
    frames: z.optional(framesField),
  }),
  flags: [
    {
      usage: '--filter <hz>',
      help: 'low-pass the markers or joints, without lag',
      term: POSITIVE_NUMBER,
      showsIn: ['positions'],
      uses: ['frameRate'],
      needsMotion: true,
    },
    {
      usage: '--filter-analog <hz>',
      help: 'low-pass the analog channels, without lag',
      term: POSITIVE_NUMBER,
      showsIn: ['signals'],
      uses: ['frameRate'],
    },
    {
      usage: '--channel <name>',
      help: 'limit --filter-analog to this channel; may be repeated',
      repeats: true,
      needs: ['filter-analog'],
    },
    {
      usage: '--filter-order <n>',
      help: 'the order of each of the two passes (default: 2)',
      term: ORDER,
      needs: ['filter', 'filter-analog'],
    },
  ],
  fromFlags(flags: { filter?: number; filterAnalog?: number; channel?: string[]; filterOrder?: number }) {
    const { filterOrder: order } = flags;
    const channels = flags.channel ?? ('all' as const);
    return [
      flags.filter !== undefined && { cutoffHz: flags.filter, order },
      flags.filterAnalog !== undefined && { cutoffHz: flags.filterAnalog, order, points: [], channels },
    ];
  },
  async ask(prompts) {
    const { clip } = prompts;
    const offered = channelsOf(clip).map(({ name, description }, value) => ({
      label: name || t`Unnamed ${value + 1}`,
      description,
      value,
    }));
    const analog = offered.length > 0 ? [{ label: t`Analog channels…`, value: 'analog' as const }] : [];
    const scope = await askScope(prompts, t`What to filter`, analog);
    const isAnalog = scope === 'analog';
    const chosen = isAnalog
      ? { points: [], channels: await prompts.pickMany(t`The channels to filter`, offered) }
      : scope;
    const frames = await askMarkedFrames(prompts);
    const samplesPerFrame = isAnalog && clip.kind === 'markers' ? clip.analog.samplesPerFrame : 1;
    const nyquistHz = (prompts.facts.frameRate.value * samplesPerFrame) / 2;
    const limit = t`below ${toDigits(nyquistHz, 6)}, half the sampling rate`;
    const cutoffHz = await prompts.input(
      t`The cutoff in Hz, ${limit}. The low-pass filter is of order 2, run forwards and backwards.`,
      String(Math.min(isAnalog ? ANALOG_CUTOFF_HZ : MOTION_CUTOFF_HZ, toDigits(nyquistHz / 2, 2))),
      {
        expected: t`a number above 0 and ${limit}`,
        parse: (text) => (Number(text) < nyquistHz ? POSITIVE_NUMBER.parse(text) : undefined),
      },
    );
    return { cutoffHz, frames, ...chosen };
  },
  apply(clip, params, context) {
    const { cutoffHz, order = 2 } = params;
    const points = chosenPoints(clip, params.points);
    const channels = chosenChannels(clip, params.channels);
    const frames = framesWithin(clip, params.frames);
    if (points.length + channels.length === 0)
      throw new Refusal('operation', t`There is no marker to filter, and no analog channel is chosen.`);
    const lowPassAt = (rateHz: number): LowPass => {
      const fault = lowPassFault(cutoffHz, rateHz, order);
      if (fault) throw new Refusal('operation', fault);
      return butterworthLowPass(cutoffHz, rateHz, order);
    };
    const noun = clip.kind === 'skeleton' ? 'joint' : params.points ? 'point' : 'marker';
    const what = [
      ...(points.length > 0 ? [counted(points.length, noun)] : []),
      ...(channels.length > 0 ? [counted(channels.length, 'analog channel')] : []),
    ].join(t` and `);
    const [first, last] = [frames.start, frames.end - 1].map((index) => frameNumberOf(clip, index));
    const notes = [
      params.frames
        ? t`Filtered ${what} in frames ${first}-${last} at ${cutoffHz} Hz (Butterworth, order ${order} each way).`
        : t`Filtered ${what} at ${cutoffHz} Hz (Butterworth, order ${order} each way).`,
    ];
    const frameRate = context.frameRate();
    if (clip.kind === 'skeleton') {
      requireFrames(clip);
      return { ...filterJoints(clip, points, lowPassAt(frameRate), frames), notes };
    }
    return editSamples(clip, (store) => {
      if (points.length > 0) filterPoints(store, points, lowPassAt(frameRate), frames);
      if (channels.length > 0) filterChannels(store, channels, lowPassAt(clip.analog.rate), frames);
      return notes;
    });
  },
});
