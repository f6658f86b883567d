// What can be wrong with an EMG channel, and that an envelope scaled to its peak would hide.
import { t } from '@vscode/l10n';
import { listed } from '../../formats/text/phrases';
import { finiteOf, mean, quantile } from '../../model/arithmetic';
import type { AnalogData } from '../../model/clipBase';
import type { MarkerTrial } from '../../model/markerTrial';
import { butterworthBandPass, filtfilt } from '../../signal/butterworth';
import { emgChannels } from './emgChannels';
import { isRectified, MIN_EMG_RATE_HZ, usualBand } from './processEmg';

/** A `steady` channel has no bursts: it holds noise, a muscle at rest or one that never lets go. */
const EMG_FAULTS = ['dead', 'clipped', 'hum', 'steady'] as const;
export type EmgFault = (typeof EMG_FAULTS)[number];

const WINDOW_SECONDS = 0.1;
/** Fewer windows cannot show a burst. */
const MIN_WINDOWS = 8;
/** Loud windows over quiet ones. A working muscle is above the first, and noise below the second. */
const BURST_RATIO = 3.2;
const STEADY_RATIO = 2.2;
/** Of the strongest channel that has bursts. */
const DEAD_SHARE = 0.03;
/** A converter that has nothing to convert flickers between a few of its steps. */
const FLICKER_LEVELS = 16;
const FLAT_LEVELS = 3;
const MIN_CLIPPED_SAMPLES = 4;
/** Among fewer steps of the converter, the outermost recur by chance. */
const MIN_CLIPPED_LEVELS = 48;
const MAINS_HZ = [50, 60];
/** A lab has up to this many channels, and needs to see them all named. */
export const MAX_LISTED_CHANNELS = 32;

interface Activity {
  /** The root mean square of the loudest windows, and its ratio to that of the quiet ones. */
  readonly level: number;
  readonly ratio: number;
  readonly isFlicker: boolean;
  readonly isClipped: boolean;
  readonly hasHum: boolean;
}

function windowsOf(values: Float64Array, width: number): Float64Array[] {
  const length = Math.floor(values.length / width);
  return Array.from({ length }, (_, index) => values.subarray(index * width, (index + 1) * width));
}

// Plain loops from here on, as a grid of electrodes gives hundreds of channels.
function meanSquare(values: Float64Array): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i] * values[i];
  return total / values.length;
}

/** The mean square of the part at one frequency, by Goertzel's recurrence. */
function powerAt(values: Float64Array, cyclesPerSample: number): number {
  const factor = 2 * Math.cos(2 * Math.PI * cyclesPerSample);
  let [last, before] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    const next = values[i] + factor * last - before;
    before = last;
    last = next;
  }
  return (2 * (last * last + before * before - factor * last * before)) / values.length ** 2;
}

/** In windows of half a second, as the mains drift. */
function hasHum(band: Float64Array, rateHz: number): boolean {
  const windows = windowsOf(band, Math.round(rateHz / 2));
  const total = mean(windows.map(meanSquare));
  const powerOf = (hz: number): number => mean(windows.map((each) => powerAt(each, hz / rateHz)));
  return MAINS_HZ.some((hz) => powerOf(hz) + powerOf(3 * hz) > total / 2);
}

/** Samples thin out towards a signal's highest and lowest values, unless those are the limits of the amplifier. */
function isClipped(raw: Float64Array, isOneSided: boolean): boolean {
  let [least, most] = [Infinity, -Infinity];
  for (let i = 0; i < raw.length; i++) {
    least = Math.min(least, raw[i]);
    most = Math.max(most, raw[i]);
  }
  const countNear = (limit: number, share: number): number => {
    const reach = share * (most - least);
    let count = 0;
    for (let i = 0; i < raw.length; i++) if (Math.abs(raw[i] - limit) <= reach) count++;
    return count;
  };
  return (isOneSided ? [most] : [least, most]).some((limit) => {
    const atLimit = countNear(limit, 0.0005);
    return atLimit >= MIN_CLIPPED_SAMPLES && atLimit > countNear(limit, 0.025) - atLimit;
  });
}

function activityOf(samples: Float32Array, rateHz: number): Activity {
  const raw = finiteOf(samples);
  const levels = new Set<number>();
  for (let i = 0; i < raw.length && levels.size < MIN_CLIPPED_LEVELS; i++) levels.add(raw[i]);
  if (levels.size <= FLAT_LEVELS)
    return { level: 0, ratio: 1, isFlicker: true, isClipped: false, hasHum: false };
  const isOneSided = isRectified(raw);
  const isRaw = rateHz >= MIN_EMG_RATE_HZ && !isOneSided;
  const band = isRaw ? filtfilt(raw, butterworthBandPass(...usualBand(rateHz), rateHz)) : raw;
  const loudness = windowsOf(band, Math.ceil(WINDOW_SECONDS * rateHz)).map((each) =>
    Math.sqrt(meanSquare(each)),
  );
  const level = quantile(loudness, 0.98);
  return {
    level,
    ratio: loudness.length < MIN_WINDOWS ? NaN : level / quantile(loudness, 0.1),
    isFlicker: levels.size <= FLICKER_LEVELS,
    isClipped: levels.size >= MIN_CLIPPED_LEVELS && isClipped(raw, isOneSided),
    hasHum: isRaw && hasHum(band, rateHz),
  };
}

/** Cached by channel, as the quality scan, the plots and the cycles each need them. */
const knownActivities = new WeakMap<AnalogData, Activity[]>();

/** The faults of a trial's EMG channels and of any `others`, by index. They are judged against each other. */
export function emgFaults(trial: MarkerTrial, others: readonly number[] = []): Map<number, EmgFault[]> {
  const { analog } = trial;
  const channels = [...new Set([...emgChannels(trial).map(({ index }) => index), ...others])];
  const known = knownActivities.get(analog) ?? [];
  knownActivities.set(analog, known);
  const activities = channels.map(
    (channel) => (known[channel] ??= activityOf(analog.read(channel), analog.rate)),
  );
  const faultsOf = ({ level, ratio, isFlicker, isClipped, hasHum }: Activity, at: number): EmgFault[] => {
    const { unit } = analog.channels[channels[at]];
    const isFarStronger = (other: Activity, place: number): boolean =>
      analog.channels[channels[place]].unit === unit &&
      other.ratio > BURST_RATIO &&
      level < DEAD_SHARE * other.level;
    if (ratio < BURST_RATIO && (isFlicker || activities.some(isFarStronger))) return ['dead'];
    const found = {
      dead: false,
      clipped: isClipped,
      hum: hasHum,
      steady: ratio < STEADY_RATIO && !hasHum,
    };
    return EMG_FAULTS.filter((fault) => found[fault]);
  };
  return new Map(activities.map((activity, at) => [channels[at], faultsOf(activity, at)]));
}

/** A word or two, to stand beside a channel's name. */
export function faultLabel(fault: EmgFault): string {
  return { dead: t`dead`, clipped: t`clipped`, hum: t`mains hum`, steady: t`no bursts` }[fault];
}

/** For a message. */
export function channelList({ channels }: AnalogData, indices: readonly number[]): string {
  return listed(
    indices.map((index) => channels[index].name || t`Channel ${index + 1}`),
    MAX_LISTED_CHANNELS,
  );
}

/** A sentence for each fault that any of the channels has. */
export function faultSentences(
  analog: AnalogData,
  faults: ReadonlyMap<number, readonly EmgFault[]>,
): { fault: EmgFault; message: string }[] {
  return EMG_FAULTS.flatMap((fault) => {
    const having = [...faults.keys()].filter((index) => faults.get(index)?.includes(fault));
    const names = channelList(analog, having);
    const message = {
      dead: t`Dead EMG, flat or nothing but faint noise: ${names}.`,
      clipped: t`Clipped EMG, whose peaks are cut off: ${names}.`,
      hum: t`EMG that is mostly mains hum: ${names}.`,
      steady: t`EMG without bursts, which is noise, rest or a steady effort: ${names}.`,
    }[fault];
    return having.length > 0 ? [{ fault, message }] : [];
  });
}
