// Strides, and curves over 0 to 100% of each. It is all plain data, which a worker can post.
import { t } from '@vscode/l10n';
import { valueAt } from '../../model/arithmetic';
import type { Reliability } from '../../model/estimates';
import type { LimbSide } from '../../model/humanoid/roles';
import { Refusal } from '../../model/refusal';
import type { StrideParameters } from './strideParameters';

/** One for each percent, with both ends. */
export const CYCLE_POINTS = 101;

export type EventSource = 'stored' | 'detected' | 'mixed';

export interface Stride {
  /** Its side and its place among that side's strides: `L1`, `R2`. */
  readonly name: string;
  readonly side: LimbSide;
  /** The frame indices of its two strikes, with fractions. */
  readonly start: number;
  readonly end: number;
  readonly eventsFrom: EventSource;
  readonly parameters: StrideParameters;
  /** The force plates, from 0, that bore all of its stance and nothing of another. */
  readonly plates: readonly number[];
}

export const SECTIONS = ['angles', 'moments', 'powers', 'forces', 'emg', 'channels'] as const;
export type Section = (typeof SECTIONS)[number];

/** What one chart shows, whichever the side. */
export interface Variable {
  /** Such as `kneeFlexion`. Outside the section `channels`, neither it nor the title holds a name from the file. */
  readonly id: string;
  readonly section: Section;
  readonly title: string;
  /** The file's own name for an EMG channel, which can hold a person's. */
  readonly label?: string;
  readonly unit: string;
  /** What the positive direction is called, and the negative. */
  readonly directions?: readonly [positive: string, negative: string];
}

/** A variable's values over one side's strides. */
export interface CycleCurve {
  readonly variable: Variable;
  readonly side: LimbSide;
  /** `stored` by the capture software, or computed by us. An `unreliable` curve has no cycles. */
  readonly basis: 'stored' | Reliability;
  /** A word or two that must stand beside it, such as `clipped`. */
  readonly warnings: readonly string[];
  /** For each stride without a gap, `CYCLE_POINTS` values. */
  readonly cycles: readonly { readonly stride: string; readonly values: Float32Array }[];
}

/** One subject's strides in one trial. */
export interface GaitCycles {
  /** Empty unless the file names its subjects. */
  readonly subject: string;
  /** All in the trial who have feet. */
  readonly subjects: readonly string[];
  /** In order of time. */
  readonly strides: readonly Stride[];
  /** Strides that no mean or curve includes. */
  readonly leftOut: readonly Stride[];
  readonly curves: readonly CycleCurve[];
  /** In kilograms, where forces were scaled by it. */
  readonly bodyMass?: number;
  /** What qualifies the results, as sentences that hold nothing about the person. */
  readonly notes: readonly string[];
  /** Why the strides are no steady gait's, as a sentence. */
  readonly caveat?: string;
}

export const BODY_MASS_RANGE = [2, 400] as const;

export function isBodyMass(kilograms: number): boolean {
  return kilograms >= BODY_MASS_RANGE[0] && kilograms <= BODY_MASS_RANGE[1];
}

export function sectionName(section: Section): string {
  return {
    angles: t`Joint angles`,
    moments: t`Joint moments`,
    powers: t`Joint powers`,
    forces: t`Ground reaction forces`,
    emg: t`EMG`,
    channels: t`Other channels`,
  }[section];
}

/** A signal's cycles. A stride in which it has a gap gives none. */
export function cyclesOf(
  signal: ArrayLike<number>,
  samplesPerFrame: number,
  strides: readonly Stride[],
): CycleCurve['cycles'] {
  return strides.flatMap(({ name, start, end }) => {
    const [first, last] = [start * samplesPerFrame, end * samplesPerFrame];
    for (let at = Math.floor(first); at <= Math.min(Math.ceil(last), signal.length - 1); at++)
      if (!Number.isFinite(signal[at])) return [];
    const values = new Float32Array(CYCLE_POINTS).map((_, percent) =>
      valueAt(signal, Math.min(last, first + ((last - first) * percent) / (CYCLE_POINTS - 1))),
    );
    return [{ stride: name, values }];
  });
}

function scaledToPeak(curve: CycleCurve): CycleCurve {
  const peak = curve.cycles.reduce((most, { values }) => Math.max(most, ...values), 0);
  const cycles = curve.cycles.map(({ stride, values }) => ({
    stride,
    values: values.map((value) => (100 * value) / peak),
  }));
  return { ...curve, cycles: peak > 0 ? cycles : [] };
}

/** Takes strides out of everything, by name. EMG is scaled to its peak in those that stay. Throws `Refusal`. */
export function withoutStrides<Cycles extends Pick<GaitCycles, 'strides' | 'leftOut' | 'curves'>>(
  cycles: Cycles,
  names: readonly string[],
): Cycles {
  const unwanted = new Set(names.map((name) => name.toUpperCase()));
  const known = new Set(cycles.strides.map(({ name }) => name));
  for (const name of unwanted)
    if (!known.has(name)) throw new Refusal('bad-request', t`There is no stride ${name} to leave out.`);
  return {
    ...cycles,
    strides: cycles.strides.filter(({ name }) => !unwanted.has(name)),
    leftOut: [...cycles.leftOut, ...cycles.strides.filter(({ name }) => unwanted.has(name))],
    curves: cycles.curves
      .map((curve) => ({ ...curve, cycles: curve.cycles.filter(({ stride }) => !unwanted.has(stride)) }))
      .map((curve) => (curve.variable.section === 'emg' ? scaledToPeak(curve) : curve)),
  };
}

export function eventSourceOf(strides: readonly Pick<Stride, 'eventsFrom'>[]): EventSource | undefined {
  const sources = new Set(strides.map(({ eventsFrom }) => eventsFrom));
  return sources.size > 1 ? 'mixed' : strides.at(0)?.eventsFrom;
}

export function eventSourceText(source: EventSource): string {
  return {
    stored: t`events stored in the file`,
    detected: t`events found in the motion`,
    mixed: t`stored events, completed from the motion`,
  }[source];
}
