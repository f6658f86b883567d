import * as z from 'zod/mini';
import { t } from '@vscode/l10n';
import { emgChannels, plateChannels } from '../analysis/emg/emgChannels';
import { channelList, emgFaults, faultLabel, faultSentences } from '../analysis/emg/emgFaults';
import {
  type Band,
  type EmgSteps,
  isRectified,
  MIN_EMG_RATE_HZ,
  processEmg,
  USUAL_ENVELOPE_HZ,
  usualBand,
} from '../analysis/emg/processEmg';
import { listed, listedInFull, nameIn } from '../formats/text/phrases';
import type { NewChannel } from '../model/change';
import type { MarkerTrial } from '../model/markerTrial';
import { Refusal } from '../model/refusal';
import { channelsField, chosenChannels, ORDER, orderField } from './filter';
import { defineOperation } from './operation';
import { positive, POSITIVE_NUMBER, positiveField, switchField, term, termField } from './parameters';
import { askPositive } from './prompts';

const USUAL_RMS_MS = 100;

const BAND = term<Band>(
  () => t`LOW:HIGH in Hz, such as 20:450`,
  (text) => {
    const [low, high, extra] = text.split(/[:\-–,]/).map(POSITIVE_NUMBER.parse);
    return low && high && low < high && !extra ? [low, high] : undefined;
  },
);
const REFERENCE = term<'peak' | number>(
  () => t`peak, or a number above zero`,
  (text) => (text.toLowerCase() === 'peak' ? 'peak' : POSITIVE_NUMBER.parse(text)),
);

function channelsOf(trial: MarkerTrial, wanted: 'all' | readonly (number | string)[] | undefined): number[] {
  const { channels } = trial.analog;
  if (channels.length === 0) throw new Refusal('operation', t`The trial has no analog channels.`);
  const ofPlates = plateChannels(trial);
  const isFree = (index: number): boolean => !ofPlates.has(index);
  if (wanted && wanted !== 'all') {
    const indices = wanted.flatMap((each) => {
      const named = chosenChannels(trial, [each]);
      if (named.some(isFree)) return named.filter(isFree);
      const message = t`Channel ${nameIn(channels, named[0])} belongs to a force plate, and is no EMG.`;
      throw new Refusal('bad-request', message);
    });
    return [...new Set(indices)];
  }
  const found = wanted ? [...channels.keys()].filter(isFree) : emgChannels(trial).map(({ index }) => index);
  if (found.length > 0) return found;
  const free = channels.filter(({ name }, index) => name !== '' && isFree(index)).map(({ name }) => name);
  if (free.length === 0)
    throw new Refusal('operation', t`The trial has no analog channels but its force plates'.`);
  throw new Refusal(
    'needs-channels',
    t`No channel is named for EMG or a muscle; the trial has ${listed(free)}.`,
  );
}

function usualBandOf({ analog: { rate } }: MarkerTrial): Band {
  if (rate >= MIN_EMG_RATE_HZ) return usualBand(rate);
  throw new Refusal(
    'operation',
    t`The channels are sampled at ${rate} Hz, too slowly for raw EMG. Give the steps one by one, without the usual band.`,
  );
}

function stepsText(
  { bandHz, rectify, envelopeHz, rmsMs, order = 2 }: EmgSteps,
  scale?: 'peak' | number,
): string {
  const steps = [
    bandHz && t`band-pass ${bandHz[0]}–${bandHz[1]} Hz`,
    (rectify || envelopeHz) && t`rectify`,
    envelopeHz && t`low-pass ${envelopeHz} Hz`,
    rmsMs && t`moving RMS over ${rmsMs} ms`,
    scale && (scale === 'peak' ? t`scale to % of the peak` : t`scale to % of ${scale}`),
  ];
  const text = listedInFull(steps.filter((step) => typeof step === 'string'));
  return bandHz || envelopeHz ? t`${text} (Butterworth, order ${order} each way)` : text;
}

interface EmgFlags {
  readonly emg?: true;
  readonly emgBand?: Band;
  readonly emgRectify?: true;
  readonly emgEnvelope?: number;
  readonly emgRms?: number;
  readonly emgScale?: 'peak' | number;
  readonly emgChannel?: string[];
  readonly emgOrder?: number;
}

const ON_SIGNALS = { showsIn: ['signals'], uses: ['frameRate'] } as const;

export const emg = defineOperation({
  id: 'emg',
  command: 'mocap.emg',
  title: () => t`Process EMG…`,
  description: () => t`Band-pass, rectify, envelope or RMS, scale`,
  reference:
    'Takes the [EMG steps](gait.md#emg) that are given, on the analog `channels`: by default those named for EMG or a muscle. ' +
    '`usual` adds the band-pass and the envelope where they are not given, and is the default if no step is.',
  accepts: ['markers'],
  params: z.object({
    usual: z.optional(switchField),
    bandHz: z.optional(termField<Band>(BAND, z.readonly(z.tuple([positive, positive])))),
    rectify: z.optional(switchField),
    envelopeHz: z.optional(positiveField),
    rmsMs: z.optional(positiveField),
    scale: z.optional(termField<'peak' | number>(REFERENCE, z.union([z.literal('peak'), positive]))),
    order: z.optional(orderField),
    channels: z.optional(channelsField),
  }),
  flags: [
    { usage: '--emg', help: 'make EMG envelopes: band-pass 20:450, rectify, low-pass 6', ...ON_SIGNALS },
    { usage: '--emg-band <low:high>', help: 'band-pass the EMG, in Hz', term: BAND, ...ON_SIGNALS },
    { usage: '--emg-rectify', help: 'rectify the EMG', showsIn: ['signals'] },
    {
      usage: '--emg-envelope <hz>',
      help: 'rectify and low-pass the EMG',
      term: POSITIVE_NUMBER,
      conflicts: 'emgRms',
      ...ON_SIGNALS,
    },
    { usage: '--emg-rms <ms>', help: "take the EMG's moving RMS", term: POSITIVE_NUMBER, ...ON_SIGNALS },
    {
      usage: '--emg-scale <peak|value>',
      help: 'give the EMG in % of its peak, or of a value such as an MVC',
      term: REFERENCE,
      showsIn: ['signals'],
    },
    {
      usage: '--emg-channel <name>',
      help: 'take this channel as the EMG; may be repeated',
      repeats: true,
      needs: ['emg', 'emg-band', 'emg-rectify', 'emg-envelope', 'emg-rms', 'emg-scale'],
    },
    {
      usage: '--emg-order <n>',
      help: 'the order of each pass of the EMG filters (default: 2)',
      term: ORDER,
      needs: ['emg', 'emg-band', 'emg-envelope'],
    },
  ],
  fromFlags(flags: EmgFlags) {
    const {
      emg: usual,
      emgBand: bandHz,
      emgRectify: rectify,
      emgEnvelope: envelopeHz,
      emgRms: rmsMs,
      emgScale: scale,
    } = flags;
    const steps = { usual, bandHz, rectify, envelopeHz, rmsMs, scale };
    return [
      Object.values(steps).some(Boolean) && { ...steps, channels: flags.emgChannel, order: flags.emgOrder },
    ];
  },
  async ask(prompts) {
    const { clip } = prompts;
    const { analog } = clip;
    const free = channelsOf(clip, 'all');
    const known = emgChannels(clip).map(({ index }) => index);
    const faults = emgFaults(clip);
    const channels = await prompts.pickMany(
      t`The EMG channels`,
      free.map((value) => ({
        label: analog.channels[value].name || t`Unnamed ${value + 1}`,
        description: [...(faults.get(value) ?? []).map(faultLabel), analog.channels[value].description]
          .filter(Boolean)
          .join(' · '),
        value,
      })),
      known.filter((index) => !faults.get(index)?.includes('dead')),
    );
    const isRaw =
      analog.rate >= MIN_EMG_RATE_HZ && !channels.every((index) => isRectified(analog.read(index)));
    const result = await prompts.pick(t`What to make of them`, [
      { label: t`Envelope`, description: t`Rectify and low-pass`, value: 'envelope' },
      { label: t`Moving RMS`, value: 'rms' },
      { label: t`Rectified signal`, value: 'rectified' },
      { label: isRaw ? t`Band-passed signal` : t`The signal as it is`, value: 'band' },
    ] as const);
    const bandHz = isRaw
      ? await prompts.input(t`The pass band in Hz`, usualBand(analog.rate).join(':'), BAND)
      : undefined;
    const envelopeHz =
      result === 'envelope'
        ? await askPositive(prompts, t`The envelope's cutoff in Hz`, USUAL_ENVELOPE_HZ)
        : undefined;
    const rmsMs =
      result === 'rms' ? await askPositive(prompts, t`The window in ms`, USUAL_RMS_MS) : undefined;
    const chosen = await prompts.pick(t`Scale`, [
      { label: t`Keep the unit`, value: undefined },
      { label: t`% of each channel's peak`, value: 'peak' },
      { label: t`% of a value…`, description: t`Such as a maximal voluntary contraction`, value: 'value' },
    ] as const);
    const scale =
      chosen === 'value'
        ? await askPositive(prompts, t`The value that is 100%, in the channels' unit`, 1)
        : chosen;
    return { usual: false, channels, bandHz, rectify: result === 'rectified', envelopeHz, rmsMs, scale };
  },
  apply(clip, { channels: wanted, scale, ...given }) {
    const { analog } = clip;
    const channels = channelsOf(clip, wanted);
    const hasStep = [given.bandHz, given.rectify, given.envelopeHz, given.rmsMs, scale].some(Boolean);
    const isUsual = given.usual ?? !hasStep;
    if (channels.length === 0 || !(isUsual || hasStep)) return { clip };
    const steps: EmgSteps = !isUsual
      ? given
      : {
          ...given,
          bandHz: given.bandHz ?? usualBandOf(clip),
          envelopeHz: given.envelopeHz ?? (given.rmsMs ? undefined : USUAL_ENVELOPE_HZ),
        };
    const faults = new Map([...emgFaults(clip, channels)].filter(([index]) => channels.includes(index)));
    const isDead = (index: number): boolean => faults.get(index)?.includes('dead') === true;
    // The band-pass of an envelope would be its ripple.
    const unbanded =
      isUsual && !given.bandHz
        ? channels.filter((index) => !isDead(index) && isRectified(analog.read(index)))
        : [];
    const unscaled = scale === 'peak' ? channels.filter(isDead) : [];

    const results = channels.map((index): NewChannel => {
      const own = unbanded.includes(index) ? { ...steps, bandHz: undefined } : steps;
      const values = processEmg(analog.read(index), analog.rate, own);
      if (!scale || unscaled.includes(index))
        return { index, values: Float32Array.from(values), unit: analog.channels[index].unit };
      const peak = values.reduce(
        (most, value) => Math.max(most, Number.isFinite(value) ? Math.abs(value) : 0),
        0,
      );
      const whole = scale === 'peak' ? peak || 1 : scale;
      return { index, values: Float32Array.from(values, (value) => (100 * value) / whole), unit: '%' };
    });
    const byIndex = new Map(results.map((result) => [result.index, result]));
    const processed = {
      ...analog,
      channels: analog.channels.map((each, index) => ({
        ...each,
        unit: byIndex.get(index)?.unit ?? each.unit,
      })),
      read: (index: number) => byIndex.get(index)?.values.slice() ?? analog.read(index),
    };
    return {
      clip: { ...clip, analog: processed },
      edits: [{ kind: 'channels', channels: results }],
      notes: [
        t`Processed ${channelList(analog, channels)} as EMG: ${stepsText(steps, scale)}.`,
        ...(unbanded.length > 0
          ? [t`Rectified already, and so not band-passed: ${channelList(analog, unbanded)}.`]
          : []),
        ...faultSentences(analog, faults).map(({ message }) => message),
        ...(unscaled.length > 0
          ? [t`Dead channels are not scaled, as their noise would look like activity.`]
          : []),
      ],
    };
  },
});
