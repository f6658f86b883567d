import type { AnalogChannel, TrialEvent, UpAxis } from '../../../model/clipBase';
import { type ForcePlate, IDENTITY_CALIBRATION } from '../../../model/forcePlate';
import type { MarkerTrial, TrialPoint } from '../../../model/markerTrial';
import { upAxisName } from '../../../model/upAxis';
import { frameNumberWords, WORD_MAX } from '../c3dFile';
import { minutesAndSeconds } from '../events';
import { LIST_LENGTH, partKey } from '../parameters';
import { OUTPUT_PARAMETERS } from '../points';
import type { ParameterDescription } from './writeRecords';

/** A fresh file without its samples, which are written a run of frames at a time. */
export interface C3dOutline {
  readonly frameRate: number;
  readonly frameCount: number;
  /** The number of frame index 0; 1 by default. */
  readonly firstFrame?: number;
  /** `mm` by default. */
  readonly unit?: string;
  readonly up?: UpAxis;
  readonly points?: readonly (Pick<TrialPoint, 'name'> & Partial<Omit<TrialPoint, 'subject'>>)[];
  /** One step of a residual, which has up to 255; 1 by default. */
  readonly pointStep?: number;
  readonly subjects?: MarkerTrial['subjects'];
  readonly analog?: {
    readonly samplesPerFrame: number;
    readonly channels: readonly Partial<AnalogChannel>[];
  };
  readonly events?: readonly (Omit<TrialEvent, 'context'> & { readonly context?: string })[];
  readonly forcePlates?: readonly ForcePlate[];
}

/** The samples of consecutive frames. */
export interface FrameRun {
  readonly frameCount: number;
  /** frames × points × 3, NaN in gaps. */
  readonly positions?: ArrayLike<number>;
  /** frames × points. Without them every sample is marked as computed. */
  readonly residuals?: ArrayLike<number>;
  /** frames × points, seven bits each. */
  readonly cameraMasks?: ArrayLike<number>;
  /** Per analog channel, from the run's first sample. */
  readonly channels: readonly ArrayLike<number>[];
}

type Value = number | readonly number[];

export function text(key: string, value: string | readonly string[]): ParameterDescription {
  return { key, type: 'char', value };
}

function integer(key: string, value: Value, dimensions?: number[]): ParameterDescription {
  return { key, type: 'integer', value, dimensions };
}

function float(key: string, value: Value, dimensions?: number[]): ParameterDescription {
  return { key, type: 'float', value, dimensions };
}

/** A lock marks what defines the layout. */
function locked(parameter: ParameterDescription): ParameterDescription {
  return { ...parameter, locked: true };
}

/** A list in parts of 255 entries: LABELS, LABELS2 and so on. */
export function list<Entry>(
  make: (key: string, part: readonly Entry[]) => ParameterDescription,
  key: string,
  entries: readonly Entry[],
): ParameterDescription[] {
  return Array.from({ length: Math.max(1, Math.ceil(entries.length / LIST_LENGTH)) }, (_, part) =>
    make(partKey(key, part), entries.slice(part * LIST_LENGTH, (part + 1) * LIST_LENGTH)),
  );
}

/** One text field of every entry, blank where it is not given. */
function textList<Field extends string>(
  key: string,
  entries: readonly Partial<Record<Field, string>>[],
  field: Field,
): ParameterDescription[] {
  const values = entries.map((entry) => entry[field] ?? '');
  return list(text, key, values);
}

function pointGroup(outline: C3dOutline, dataBlock: number): ParameterDescription[] {
  const { points = [], frameCount, frameRate, firstFrame = 1, pointStep = 1, unit = 'mm', up } = outline;
  const isLong = Math.max(frameCount, firstFrame + frameCount - 1) >= WORD_MAX;
  return [
    locked(integer('POINT:USED', points.length)),
    locked(float('POINT:SCALE', -pointStep)),
    locked(float('POINT:RATE', frameRate)),
    locked(integer('POINT:DATA_START', dataBlock)),
    // ezc3d refuses a FRAMES that is a float, so the true count goes beside it.
    locked(integer('POINT:FRAMES', Math.min(frameCount, WORD_MAX))),
    ...(isLong ? [locked(float('POINT:LONG_FRAMES', frameCount))] : []),
    ...textList('POINT:LABELS', points, 'name'),
    ...textList('POINT:DESCRIPTIONS', points, 'description'),
    text('POINT:UNITS', unit),
    ...(up
      ? [text('POINT:X_SCREEN', up.axis === 0 ? '+Y' : '+X'), text('POINT:Y_SCREEN', upAxisName(up))]
      : []),
    ...OUTPUT_PARAMETERS.flatMap((output) => {
      const members = points.filter(({ kind }) => kind === output.kind);
      if (members.length === 0) return [];
      return [
        ...textList(`POINT:${output.list}`, members, 'name'),
        text(`POINT:${output.unit}`, members[0].unit ?? ''),
      ];
    }),
  ];
}

function analogGroup({ analog, frameRate }: C3dOutline): ParameterDescription[] {
  const channels = analog?.channels ?? [];
  const [scales, offsets] = [channels.map(() => 1), channels.map(() => 0)];
  return [
    locked(integer('ANALOG:USED', channels.length)),
    locked(float('ANALOG:RATE', frameRate * (channels.length && analog ? analog.samplesPerFrame : 0))),
    ...textList('ANALOG:LABELS', channels, 'name'),
    ...textList('ANALOG:DESCRIPTIONS', channels, 'description'),
    ...textList('ANALOG:UNITS', channels, 'unit'),
    float('ANALOG:GEN_SCALE', 1),
    ...list(float, 'ANALOG:SCALE', scales),
    ...list(integer, 'ANALOG:OFFSET', offsets),
    text('ANALOG:FORMAT', 'SIGNED'),
    integer('ANALOG:BITS', 16),
  ];
}

function plateGroup(plates: readonly ForcePlate[]): ParameterDescription[] {
  const count = plates.length;
  const stride = Math.max(6, ...plates.map(({ channels }) => channels.length));
  const baseline = plates.find((plate) => plate.baseline)?.baseline;
  const zero = baseline ? [baseline.firstIndex + 1, baseline.firstIndex + baseline.frameCount] : [0, 0];
  const types = plates.map(({ type }) => type);
  const corners = plates.flatMap((plate) => plate.corners.flat());
  const origins = plates.flatMap(({ origin }) => origin);
  const channels = plates.flatMap((plate) =>
    Array.from({ length: stride }, (_, i) => (plate.channels[i] ?? -1) + 1),
  );
  const matrices = plates.flatMap(({ calibration }) => calibration ?? IDENTITY_CALIBRATION);
  return [
    integer('FORCE_PLATFORM:USED', count),
    integer('FORCE_PLATFORM:TYPE', types),
    integer('FORCE_PLATFORM:ZERO', zero),
    float('FORCE_PLATFORM:CORNERS', corners, [3, 4, count]),
    float('FORCE_PLATFORM:ORIGIN', origins, [3, count]),
    integer('FORCE_PLATFORM:CHANNEL', channels, [stride, count]),
    ...(types.includes(4) ? [float('FORCE_PLATFORM:CAL_MATRIX', matrices, [6, 6, count])] : []),
  ];
}

function eventGroup({ events = [] }: C3dOutline): ParameterDescription[] {
  if (events.length === 0) return [];
  const times = events.map(({ time }) => time);
  const timeList = (key: string, part: readonly number[]): ParameterDescription =>
    float(key, part.flatMap(minutesAndSeconds), [2, part.length]);
  return [
    integer('EVENT:USED', events.length),
    ...textList('EVENT:CONTEXTS', events, 'context'),
    ...textList('EVENT:LABELS', events, 'label'),
    ...textList('EVENT:DESCRIPTIONS', events, 'description'),
    ...textList('EVENT:SUBJECTS', events, 'subject'),
    ...list(timeList, 'EVENT:TIMES', times),
  ];
}

function subjectGroup({ subjects = [] }: C3dOutline): ParameterDescription[] {
  if (subjects.length === 0) return [];
  return [
    integer('SUBJECTS:USED', subjects.length),
    integer('SUBJECTS:USES_PREFIXES', subjects.some(({ labelPrefix }) => labelPrefix !== '') ? 1 : 0),
    ...textList('SUBJECTS:NAMES', subjects, 'name'),
    ...textList('SUBJECTS:LABEL_PREFIXES', subjects, 'labelPrefix'),
  ];
}

function trialGroup({ firstFrame = 1, frameCount }: C3dOutline): ParameterDescription[] {
  return [
    locked(integer('TRIAL:ACTUAL_START_FIELD', frameNumberWords(firstFrame))),
    locked(integer('TRIAL:ACTUAL_END_FIELD', frameNumberWords(firstFrame + frameCount - 1))),
  ];
}

/** The parameters that an outline implies. */
export function describeParameters(outline: C3dOutline, dataBlock: number): ParameterDescription[] {
  return [
    ...pointGroup(outline, dataBlock),
    ...analogGroup(outline),
    ...plateGroup(outline.forcePlates ?? []),
    ...trialGroup(outline),
    ...subjectGroup(outline),
    ...eventGroup(outline),
  ];
}
