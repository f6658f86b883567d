// A subject's measurements under Plug-in Gait's names, and where files keep them.
import { t } from '@vscode/l10n';
import type { C3dHead, MarkerTrial, OutputParameters } from '../../model/markerTrial';
import { Refusal } from '../../model/refusal';
import { TrialParameters } from '../trialParameters';
import { type MarkerMap, type MarkerSet, SIDE_LETTERS, type SideLetter } from './markerSet';

/** The least and the most that each can be, in mm. A length in cm or m then shows. */
const LEG_LENGTHS = {
  LegLength: [200, 1500],
  KneeWidth: [25, 250],
  AnkleWidth: [20, 200],
  AsisTrocanterDistance: [-30, 250],
} as const;
const BODY_LENGTHS = { InterAsisDistance: [60, 600], MarkerDiameter: [1, 50] } as const;
const ROTATION_OFFSETS = ['ThighRotation', 'ShankRotation', 'TibialTorsion'] as const;
export const FOOT_OFFSETS = ['StaticPlantFlex', 'StaticRotOff'] as const;
const OFFSETS = [...ROTATION_OFFSETS, ...FOOT_OFFSETS];

export type LegMeasurement = keyof typeof LEG_LENGTHS | (typeof OFFSETS)[number];
export type MeasurementName = `${SideLetter}${LegMeasurement}` | keyof typeof BODY_LENGTHS;
/** Lengths in mm, and offsets in degrees. */
export type Measurements = Readonly<Partial<Record<MeasurementName, number>>>;

export const MEASUREMENT_NAMES = [
  ...[...Object.keys(LEG_LENGTHS), ...OFFSETS].flatMap((each) => SIDE_LETTERS.map((side) => side + each)),
  ...Object.keys(BODY_LENGTHS),
] as readonly MeasurementName[];

export function isOffset(name: MeasurementName): boolean {
  return OFFSETS.some((offset) => name.endsWith(offset));
}

export function rangeOf(name: MeasurementName): readonly [min: number, max: number] {
  const ranges: Partial<Record<string, readonly [number, number]>> = { ...LEG_LENGTHS, ...BODY_LENGTHS };
  return ranges[name] ?? ranges[name.slice(1)] ?? [-180, 180];
}

export function isPossible(name: MeasurementName, value: number): boolean {
  const [least, most] = rangeOf(name);
  return value >= least && value <= most;
}

export function rangeText(name: MeasurementName): string {
  const [least, most] = rangeOf(name);
  return isOffset(name) ? t`degrees from ${least} to ${most}` : t`millimetres from ${least} to ${most}`;
}

/** In any case. Without a side's letter, a name stands for both sides. */
export function measurementsNamed(text: string): MeasurementName[] {
  const wanted = text.toLowerCase();
  return MEASUREMENT_NAMES.filter((name) =>
    ['', 'l', 'r'].some((side) => name.toLowerCase() === side + wanted),
  );
}

/** The measurements for which `read` has a value, in their usual order. */
export function gather(read: (name: MeasurementName) => number | undefined): Measurements {
  const entries = MEASUREMENT_NAMES.map((name) => [name, read(name)] as const);
  return Object.fromEntries(entries.filter(([, value]) => Number.isFinite(value)));
}

/** Vicon stores 0 for what has not been measured, and also for an offset that is none. */
function withoutBlanks(stored: Measurements): Measurements {
  return gather((name) => {
    if (stored[name] !== 0) return stored[name];
    const side = name[0] as SideLetter;
    if (FOOT_OFFSETS.some((offset) => name.endsWith(offset)))
      return FOOT_OFFSETS.some((offset) => stored[`${side}${offset}`]) ? 0 : undefined;
    return isOffset(name) && stored[`${side}LegLength`] ? 0 : undefined;
  });
}

/** A Vicon `.mp` file, with lines such as `$LLegLength = 940`, if it has any. Throws `Refusal` for one without a number. */
export function parseMeasurements(text: string, fileName: string): Measurements | undefined {
  const values = new Map<MeasurementName, number>();
  const lines = text.replace(/\{\*[^]*?(?:\*\}|$)/g, '').split(/[\r\n]+/);
  for (const line of lines) {
    const [key, written = ''] = line.split('=').map((part) => part.trim());
    for (const name of measurementsNamed(key.replace(/^\$/, ''))) {
      const value = Number(written.replace(',', '.'));
      if (Number.isNaN(value))
        throw new Refusal('operation', t`${name} in ${fileName} is no number; expected ${rangeText(name)}.`);
      if (written !== '') values.set(name, value);
    }
  }
  return values.size > 0 ? withoutBlanks(gather((name) => values.get(name))) : undefined;
}

/** The group in which a C3D keeps what its angles were computed with. */
const GROUP = 'GAIT_MODEL';
/** No offset in radians is larger. */
const MAX_RADIANS = 1.6;

export interface StoredMeasurements {
  /** What the capture software left. */
  readonly vendor: Measurements;
  /** What our angles were last computed with. */
  readonly earlier: Measurements;
}

/** Two lists of our own group, side by side. */
function pairsIn(parameters: TrialParameters, keys: string, values: string): [string, string | number][] {
  const list = parameters.values(`${GROUP}:${values}`);
  return parameters.values(`${GROUP}:${keys}`).map((key, index) => [String(key), list[index]]);
}

function vendorMeasurements(parameters: TrialParameters, group: string): Measurements {
  const stored = gather((name) => parameters.number(`${group}:${name}`));
  // Nexus stores radians. Programs that rewrite a file can drop its name, so the values are checked too.
  const isRadians =
    group === 'PROCESSING' &&
    !/workstation/i.test(parameters.values('MANUFACTURER:SOFTWARE').join()) &&
    MEASUREMENT_NAMES.every((name) => !isOffset(name) || Math.abs(stored[name] ?? 0) < MAX_RADIANS);
  return withoutBlanks(
    gather((name) => (stored[name] ?? NaN) * (isRadians && isOffset(name) ? 180 / Math.PI : 1)),
  );
}

type Stored = Pick<MarkerTrial, 'c3dHead'>;

/** What a C3D's parameters hold for a subject. Groups that name nobody serve a subject that `isAlone`. */
export function storedMeasurements(
  { c3dHead }: Stored,
  { subject, prefix }: MarkerSet,
  isAlone: boolean,
): StoredMeasurements {
  const parameters = new TrialParameters(c3dHead);
  const groups = isAlone ? ['PROCESSING', subject, ...parameters.groups] : [subject];
  // A subject's offsets go with one set of lengths, so groups are not mixed.
  const vendor = groups
    .map((group) => vendorMeasurements(parameters, group))
    .find((each) => Object.keys(each).length > 0);
  const diameter = parameters.number('SEG:MARKER_DIAMETER');
  const earlier = new Map(pairsIn(parameters, 'NAMES', 'VALUES'));
  return {
    vendor: { ...(diameter > 0 && { MarkerDiameter: diameter }), ...vendor },
    earlier: gather((name) => Number(earlier.get(prefix + name))),
  };
}

/** The mapping that our angles were last computed with. */
export function storedMarkerMap({ c3dHead }: Stored): MarkerMap {
  const pairs = pairsIn(new TrialParameters(c3dHead), 'ROLES', 'MARKERS');
  return Object.fromEntries(pairs.map(([role, name]) => [role, String(name)]));
}

/** What the two functions above read back. Other subjects keep what they had. */
export function setupParameters(
  { c3dHead }: Stored,
  subjects: readonly { readonly prefix: string; readonly measurements: Measurements }[],
  markers: MarkerMap,
): OutputParameters {
  const entries = new Map(pairsIn(new TrialParameters(c3dHead), 'NAMES', 'VALUES'));
  for (const { prefix, measurements } of subjects) {
    for (const name of MEASUREMENT_NAMES) entries.delete(prefix + name);
    for (const [name, value] of Object.entries(measurements)) entries.set(prefix + name, value);
  }
  return {
    [`${GROUP}:NAMES`]: [...entries.keys()],
    [`${GROUP}:VALUES`]: [...entries.values()].map(Number),
    [`${GROUP}:ROLES`]: Object.keys(markers),
    [`${GROUP}:MARKERS`]: Object.values(markers),
  };
}

/** The stored measurements of a mirrored subject, whose legs have changed sides. */
export function mirroredMeasurements(head: C3dHead): C3dHead {
  const parameters = new TrialParameters(head);
  // A name can follow a subject's prefix.
  const twinOf = (text: string): string => {
    const name = MEASUREMENT_NAMES.find((each) => text.endsWith(each)) ?? '';
    return (
      text.slice(0, text.length - name.length) + name.replace(/^[LR]/, (side) => (side === 'L' ? 'R' : 'L'))
    );
  };
  const added = { ...head.added };
  for (const group of parameters.groups) {
    for (const name of MEASUREMENT_NAMES) {
      const [own, twin] = [name, twinOf(name)].map((each) => parameters.number(`${group}:${each}`));
      if (Math.abs(own - twin) > 0) added[`${group}:${name.toUpperCase()}`] = [twin];
    }
  }
  added[`${GROUP}:NAMES`] = pairsIn(parameters, 'NAMES', 'VALUES').map(([name]) => twinOf(name));
  return { ...head, added };
}
