import { toDigits } from './arithmetic';
import type { Axis } from './skeleton';

/** A value with its source, so that a guess is never shown as a measurement. */
export interface Fact<T> {
  readonly value: T;
  readonly source: 'stated' | 'assumed' | 'user';
}

export interface LengthUnit {
  /** As shown after a number: `mm`, `cm`, `m`, `in`. */
  readonly name: string;
  readonly metres: number;
}

export interface UpAxis {
  readonly axis: Axis;
  readonly sign: 1 | -1;
}

/** How to show a root that is stored as steps: turned so that the floor is flat, as it is, or set to zero. */
export const ROOT_VIEWS = ['levelled', 'stored', 'inPlace'] as const;
export type RootView = (typeof ROOT_VIEWS)[number];

/** A link between two markers that the user has added or removed. The ends are `pointKeys`. */
export interface LinkEdit {
  readonly from: string;
  readonly to: string;
  readonly linked: boolean;
}

/** The joints or markers that the user has named as one foot, by their `pointKeys`. They may be the same. */
export interface FootChoice {
  readonly side: 'left' | 'right';
  readonly heel: string;
  readonly toe: string;
}

/** Stands for the stride of that foot which holds a frame, by its number, so that it outlasts a crop or a moved event. */
export interface StrideMark {
  readonly side: 'left' | 'right';
  readonly frame: number;
  /** Whose, in a trial of several. */
  readonly subject?: string;
}

/** Which array of a file holds the motion, and how it is laid out. */
export interface ArrayChoice {
  /** Its key, as the file's contents list it. */
  readonly array: string;
  /** The id of one of that array's layouts. */
  readonly layout: string;
}

/** What a user has said about one file, in place of what it states or we guess. */
export interface Overrides {
  readonly frameRate?: number;
  readonly unit?: LengthUnit;
  readonly up?: UpAxis;
  readonly rootView?: RootView;
  /** Which clip of a file that holds several, from 0. */
  readonly item?: number;
  readonly arrayChoice?: ArrayChoice;
  /** Unlike the others, these stay when a change leaves them out; an empty list clears them. */
  readonly links?: readonly LinkEdit[];
  /** At most one for each side. These stay and are cleared as `links` are. */
  readonly feet?: readonly FootChoice[];
  /** The strides that no mean includes. These stay and are cleared as `links` are. */
  readonly leftOut?: readonly StrideMark[];
  /** In kilograms, for scaling forces. It stays too, and 0 clears it. */
  readonly bodyMass?: number;
}

export interface AnalogChannel {
  readonly name: string;
  readonly description: string;
  readonly unit: string;
  /** What a stored 0 reads as, where that is the bottom of the converter's range and not its middle. */
  readonly lowestReading?: number;
  /** For a model's coordinate: the name of the joint whose channels follow from it. */
  readonly joint?: string;
}

/** Signals that were recorded with the motion: analog channels, a table's columns, contacts. */
export interface AnalogData {
  readonly channels: readonly AnalogChannel[];
  readonly samplesPerFrame: number;
  /** Samples a second. */
  readonly rate: number;
  /** Every sample of one channel, scaled to its unit. */
  read(channel: number): Float32Array;
}

export interface TrialEvent {
  readonly label: string;
  readonly context: string;
  /** Seconds on the clip's clock, which in a C3D starts at capture frame 1. */
  readonly time: number;
  readonly description?: string;
  readonly subject?: string;
}

/** An event of a clip. Its frame is what holds: `time` follows from that and the clip's rate. */
export interface FrameEvent extends TrialEvent {
  /** A frame number, as `firstFrame` is. It can have a fraction, and can lie outside the clip. */
  readonly frame: number;
}

export interface ItemSummary {
  readonly name: string;
  readonly frameCount: number;
  readonly frameRate: number;
}

/** One clip of a file that holds several: a take, an animation, a person, a clip of a batch. */
export interface BatchItem {
  /** From 0. */
  readonly index: number;
  readonly count: number;
  /** The file's name for it, or as Python would index it, such as `pred[3]`. */
  readonly name: string;
  /** Every item, where the file names them. */
  readonly all?: readonly ItemSummary[];
}

export interface ClipBase {
  /** The id of the format that it was read from. */
  readonly format: string;
  readonly frameCount: number;
  /** Frames a second; always finite and above zero. */
  readonly frameRate: Fact<number>;
  /** The number that the file gives frame index 0; 1 where it numbers none. */
  readonly firstFrame: number;
  /** Seconds at frame index 0, where the file has a clock apart from its frame numbers. Read it with `secondsAt`. */
  readonly startTime?: number;
  /** What the file or its format says, if anything. `analysis/placement` guesses the rest. */
  readonly unit?: Fact<LengthUnit>;
  /** `isShared` if it was guessed from the clip's whole batch, so that the clip alone must not overrule it. */
  readonly up?: Fact<UpAxis> & { readonly isShared?: true };
  readonly analog?: AnalogData;
  readonly events?: readonly FrameEvent[];
  readonly item?: BatchItem;
  /** The file's name for this take or animation, be it the file's one. */
  readonly takeName?: string;
}

/**
 * The time of a frame on the file's clock; `frameIndex` has a fraction between frames. Without a
 * `startTime`, points count from capture frame 1, as a C3D does, and a skeleton starts at zero.
 */
export function secondsAt(
  clip: Pick<ClipBase, 'firstFrame' | 'startTime'> & { readonly kind: 'skeleton' | 'markers' },
  frameRate: number,
  frameIndex: number,
): number {
  if (clip.startTime !== undefined) return clip.startTime + frameIndex / frameRate;
  return (frameIndex + (clip.kind === 'markers' ? clip.firstFrame - 1 : 0)) / frameRate;
}

export const isTimeSignal = ({ name, unit }: AnalogChannel): boolean => name === 'time' && unit === 's';

const rowTimes = new WeakMap<AnalogData, Float64Array | undefined>();

function risingTimes(analog: AnalogData): Float64Array | undefined {
  const channel = analog.channels.findIndex(isTimeSignal);
  if (channel < 0) return undefined;
  // Signals are in single precision, whose further digits are noise.
  const times = Float64Array.from(analog.read(channel), (time) => toDigits(time, 7));
  const neverFalls = times.every((time, row) => time >= times[Math.max(0, row - 1)]);
  return neverFalls && times[times.length - 1] > times[0] ? times : undefined;
}

/** Each frame's time, for a table whose rows are unevenly spaced: its signal `time`. A rate that the user sets outranks it. */
export function rowTimesOf({ analog, frameRate }: ClipBase): Float64Array | undefined {
  if (analog?.samplesPerFrame !== 1 || frameRate.source !== 'assumed') return undefined;
  if (!rowTimes.has(analog)) rowTimes.set(analog, risingTimes(analog));
  return rowTimes.get(analog);
}

/** As `secondsAt`, but by the rows' own times where it has them. */
export function recordedSecondsAt(
  clip: Parameters<typeof secondsAt>[0] & ClipBase,
  frameRate: number,
  frameIndex: number,
): number {
  const recorded = frameRate === clip.frameRate.value ? rowTimesOf(clip)?.[frameIndex] : undefined;
  return recorded ?? secondsAt(clip, frameRate, frameIndex);
}

/** The clip with each event's time worked out from its frame, for when the rate or the clock has changed. */
export function withEventTimes<C extends ClipBase & { readonly kind: 'skeleton' | 'markers' }>(clip: C): C {
  if (!clip.events) return clip;
  const timeOf = (frame: number): number => secondsAt(clip, clip.frameRate.value, frame - clip.firstFrame);
  return { ...clip, events: clip.events.map((event) => ({ ...event, time: timeOf(event.frame) })) };
}
