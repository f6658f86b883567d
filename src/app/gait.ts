import { t } from '@vscode/l10n';
import { eventSourceOf, type GaitCycles, withoutStrides } from '../core/analysis/cycles/cycles';
import { chosenWalker, type CycleOptions, walkersOf } from '../core/analysis/cycles/findCycles';
import { findStrides } from '../core/analysis/cycles/findStrides';
import {
  PARAMETERS,
  type StrideParameters,
  summarizeStrides,
} from '../core/analysis/cycles/strideParameters';
import { findGait } from '../core/analysis/gait/findGait';
import {
  caveatOf,
  type GaitEvent,
  type GaitMeasures,
  type GaitOptions,
  markOf,
  type SubjectGait,
} from '../core/analysis/gait/gait';
import { measuresWithout } from '../core/analysis/gait/measures';
import { placeClip } from '../core/analysis/placement/placeClip';
import { type Clip, frameNumberOf } from '../core/model/clip';
import { secondsAt } from '../core/model/clipBase';
import { withEvenSteps } from '../core/model/evenSteps';
import { frameClockOf, tickAt } from '../core/model/frameClock';
import { LIMB_SIDES } from '../core/model/humanoid/roles';
import type { Placement } from '../core/model/placement';
import { namesOf } from '../core/model/positions';
import { Refusal } from '../core/model/refusal';
import { factsRecord } from './info';

export interface MeasuredSubject extends SubjectGait {
  readonly cycles: Pick<GaitCycles, 'strides' | 'leftOut' | 'caveat' | 'notes'>;
}

export interface MeasuredGait {
  readonly file: string;
  readonly clip: Clip;
  readonly placement: Placement;
  readonly subjects: readonly MeasuredSubject[];
  /** Why there are no subjects. */
  readonly reason?: string;
}

type Fields = Readonly<Record<string, unknown>>;

export interface GaitRecord extends Fields {
  readonly subjects: readonly (Fields & Readonly<Record<'events' | 'strides', readonly Fields[]>>)[];
}

export interface GaitRequest extends GaitOptions, Pick<CycleOptions, 'subject' | 'ignoreEvents'> {
  /** Strides by name, such as `L2`. */
  readonly leaveOut?: readonly string[];
}

export const MEASURES: readonly (readonly [
  key: keyof GaitMeasures,
  label: string,
  factor: number,
  digits: number,
])[] = [
  ['strideCount', 'Whole strides', 1, 0],
  ['cadence', 'Cadence (steps/min)', 1, 1],
  ['speed', 'Speed (m/s)', 1, 2],
  ['strideLength', 'Stride length (m)', 1, 2],
  ['strideSeconds', 'Stride time (s)', 1, 2],
  ['stanceShare', 'Stance share (%)', 100, 1],
  ['footSlide', 'Foot slide (cm/s)', 100, 1],
];

/** Of every subject, unless one is named. Throws `Refusal` for a subject or a stride that the clip lacks. */
export function measureGait(file: string, given: Clip, request: GaitRequest): MeasuredGait {
  const { clip } = withEvenSteps(given);
  const { subject, leaveOut = [] } = request;
  const placement = placeClip(clip);
  const found = findGait(clip, placement, request);
  if (!found.ok) return { file, clip, placement, subjects: [], reason: found.reason };
  const all = walkersOf(clip, found);
  const walkers = subject === undefined ? all : [chosenWalker(all, subject)];
  if (walkers.length > 1 && leaveOut.length > 0)
    throw new Refusal(
      'needs-subject',
      t`Strides can be left out for one subject, and the trial has several.`,
    );
  const subjects = walkers.map((walker) => {
    const gait = found.subjects[all.indexOf(walker)];
    const { strides, notes, caveat } = findStrides(clip, placement, walker, request);
    const cycles = withoutStrides({ strides, leftOut: [], curves: [], notes, caveat }, leaveOut);
    const marks = cycles.leftOut.map((stride) => markOf(stride, clip.firstFrame));
    return { ...gait, cycles, measures: measuresWithout(gait, marks, clip.firstFrame) };
  });
  return { file, clip, placement, subjects };
}

const rounded = (value: number): number => Number(value.toFixed(4));

export function secondsOf({ clip, placement }: MeasuredGait, { frame }: Pick<GaitEvent, 'frame'>): number {
  return secondsAt(clip, placement.frameRate.value, tickAt(frameClockOf(clip), frame));
}

export function frameOf({ clip }: MeasuredGait, { frame }: GaitEvent): number {
  return frameNumberOf(clip, Math.min(clip.frameCount - 1, Math.round(frame)));
}

function measuresJson(measures: GaitMeasures): Record<string, number | null> {
  return Object.fromEntries(
    MEASURES.map(([key]) => [key, measures[key] === undefined ? null : rounded(measures[key])]),
  );
}

function parametersJson(parameters: StrideParameters): Record<string, number | null> {
  return Object.fromEntries(
    PARAMETERS.map(({ name }) => [name, parameters[name] === undefined ? null : rounded(parameters[name])]),
  );
}

function cyclesJson(
  report: MeasuredGait,
  { strides, leftOut }: MeasuredSubject['cycles'],
): Fields & { readonly strides: readonly Fields[] } {
  const summary = summarizeStrides(strides);
  const [left, right] = LIMB_SIDES.map((side) => {
    const [means, sd] = (['mean', 'sd'] as const).map((key) =>
      parametersJson(Object.fromEntries(PARAMETERS.map(({ name }) => [name, summary[side][name]?.[key]]))),
    );
    return { strideCount: strides.filter((stride) => stride.side === side).length, ...means, sd };
  });
  const eventsFrom = eventSourceOf(strides) ?? null;
  return {
    strideParameters: { eventsFrom, left, right, symmetry: parametersJson(summary.symmetry) },
    strides: strides.map(({ name, side, start, end, parameters }) => ({
      name,
      side,
      start: rounded(secondsOf(report, { frame: start })),
      end: rounded(secondsOf(report, { frame: end })),
      ...parametersJson(parameters),
    })),
    leftOut: leftOut.map(({ name }) => name),
  };
}

/** As `gait --json` prints it. */
export function gaitRecord(report: MeasuredGait): GaitRecord {
  const { file, clip, placement } = report;
  const names = namesOf(clip);
  const subjects = report.subjects.map(({ subject, feet, feetFrom, beltSpeed, measures, events, cycles }) => {
    const [left, right] = LIMB_SIDES.map((side, i) => ({
      heel: { name: names[feet[i].heel], index: feet[i].heel },
      toe: { name: names[feet[i].toe], index: feet[i].toe },
      ...measuresJson(measures[side]),
    }));
    return {
      subject,
      feetFrom,
      beltSpeed: beltSpeed === undefined ? null : rounded(beltSpeed),
      caveat: caveatOf(events, measures, placement.frameRate.value) ?? null,
      ...measuresJson(measures),
      left,
      right,
      events: events.map((event) => ({
        side: event.side,
        kind: event.kind,
        time: rounded(secondsOf(report, event)),
        frameIndex: rounded(event.frame),
        frame: frameOf(report, event),
        plate: event.plate === undefined ? null : event.plate + 1,
      })),
      ...cyclesJson(report, cycles),
    };
  });
  return { file, ...factsRecord(placement), subjects, reason: report.reason };
}
