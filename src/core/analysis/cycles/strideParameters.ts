// The temporal and spatial parameters of a stride, as Vicon defines them.
import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import { cross, minus } from '../../model/geometry';
import { LIMB_SIDES, type LimbSide } from '../../model/humanoid/roles';
import type { Vec3 } from '../../model/skeleton';
import { type Spread, Tally } from './tally';

/** Seconds, metres, and shares of the stride from 0 to 1. Each is absent where an event or a toe is missing. */
export interface StrideParameters {
  /** Steps a minute. */
  readonly cadence?: number;
  readonly speed?: number;
  readonly strideSeconds?: number;
  readonly stepSeconds?: number;
  readonly strideLength?: number;
  readonly stepLength?: number;
  readonly stepWidth?: number;
  /** Up to foot off. */
  readonly stanceShare?: number;
  readonly oppositeOffShare?: number;
  readonly oppositeStrikeShare?: number;
  readonly singleSupportSeconds?: number;
  readonly doubleSupportSeconds?: number;
}

export type ParameterName = keyof StrideParameters;

/** How each is shown. The ratio of two widths, or of the other foot's events, says nothing of symmetry. */
// prettier-ignore
export const PARAMETERS: readonly {
  readonly name: ParameterName; readonly label: () => string; readonly unit: string;
  readonly digits: number; readonly hasSymmetry: boolean;
}[] = [
  { name: 'cadence', label: () => t`Cadence`, unit: 'steps/min', digits: 1, hasSymmetry: true },
  { name: 'speed', label: () => t`Speed`, unit: 'm/s', digits: 2, hasSymmetry: true },
  { name: 'strideSeconds', label: () => t`Stride time`, unit: 's', digits: 2, hasSymmetry: true },
  { name: 'stepSeconds', label: () => t`Step time`, unit: 's', digits: 2, hasSymmetry: true },
  { name: 'strideLength', label: () => t`Stride length`, unit: 'm', digits: 2, hasSymmetry: true },
  { name: 'stepLength', label: () => t`Step length`, unit: 'm', digits: 2, hasSymmetry: true },
  { name: 'stepWidth', label: () => t`Step width`, unit: 'm', digits: 2, hasSymmetry: false },
  { name: 'stanceShare', label: () => t`Foot off`, unit: '%', digits: 1, hasSymmetry: true },
  { name: 'oppositeOffShare', label: () => t`Opposite foot off`, unit: '%', digits: 1, hasSymmetry: false },
  { name: 'oppositeStrikeShare', label: () => t`Opposite foot strike`, unit: '%', digits: 1, hasSymmetry: false },
  { name: 'singleSupportSeconds', label: () => t`Single support`, unit: 's', digits: 2, hasSymmetry: true },
  { name: 'doubleSupportSeconds', label: () => t`Double support`, unit: 's', digits: 2, hasSymmetry: true },
];

export type ParameterFormat = (typeof PARAMETERS)[number];

/** Seconds after a stride's first strike. NaN for an event that is missing. */
export interface StrideTimes {
  readonly oppositeOff: number;
  readonly oppositeStrike: number;
  readonly footOff: number;
  readonly end: number;
}

/** In metres on the floor: this foot's toe at its two strikes, and the other's at its own. NaN in a gap. */
export type StridePlaces = readonly [from: Vec3, to: Vec3, opposite: Vec3];

export function parametersOf(times: StrideTimes, [from, to, opposite]: StridePlaces): StrideParameters {
  const { oppositeOff, oppositeStrike, footOff, end } = times;
  const [stride, step] = [from, opposite].map((place) => minus(to, place));
  const strideLength = vec3.length(stride);
  // In a run the other foot has left before this one lands, and lands after it leaves.
  const isRun = footOff < oppositeStrike && Number.isNaN(oppositeOff);
  const single = isRun ? footOff : (footOff < oppositeStrike ? footOff : oppositeStrike) - oppositeOff;
  const all: Required<StrideParameters> = {
    cadence: 120 / end,
    speed: strideLength / end,
    strideSeconds: end,
    stepSeconds: end - oppositeStrike,
    strideLength,
    stepLength: vec3.dot(step, stride) / strideLength,
    stepWidth: vec3.length(cross(step, stride)) / strideLength,
    stanceShare: footOff / end,
    oppositeOffShare: oppositeOff / end,
    oppositeStrikeShare: oppositeStrike / end,
    singleSupportSeconds: Math.max(0, single),
    doubleSupportSeconds: footOff - Math.max(0, single),
  };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => Number.isFinite(value)));
}

export type ParameterSummary = Readonly<Partial<Record<ParameterName, Spread>>>;

/** Gathers the parameters of any number of strides in constant memory. */
export class ParameterTally {
  private readonly tallies = PARAMETERS.map(() => new Tally(1));

  add(parameters: StrideParameters): void {
    PARAMETERS.forEach(({ name }, index) => {
      const value = parameters[name];
      if (value !== undefined) this.tallies[index].add([value]);
    });
  }

  get summary(): ParameterSummary {
    const spreads = PARAMETERS.map(({ name }, index) => [name, this.tallies[index].spreadAt(0)] as const);
    return Object.fromEntries(spreads.filter(([, { count }]) => count > 0));
  }
}

export interface StrideSummary extends Readonly<Record<LimbSide, ParameterSummary>> {
  /** The symmetry index in percent, positive where the right side's value is the greater. */
  readonly symmetry: StrideParameters;
}

/** The index misleads near zero, so it is left out where a side's value is below this share of the other's. */
const MIN_SIDE_SHARE = 0.1;

export function withSymmetry(left: ParameterSummary, right: ParameterSummary): StrideSummary {
  const entries = PARAMETERS.flatMap(({ name, hasSymmetry }) => {
    const [l = NaN, r = NaN] = [left[name]?.mean, right[name]?.mean];
    const isSound = hasSymmetry && Math.min(l, r) > MIN_SIDE_SHARE * Math.max(Math.abs(l), Math.abs(r));
    return isSound ? [[name, (100 * (r - l)) / ((r + l) / 2)] as const] : [];
  });
  return { left, right, symmetry: Object.fromEntries(entries) };
}

/** Each side's mean and standard deviation, and their symmetry. */
export function summarizeStrides(
  strides: readonly { readonly side: LimbSide; readonly parameters: StrideParameters }[],
): StrideSummary {
  const tallies = { left: new ParameterTally(), right: new ParameterTally() };
  for (const { side, parameters } of strides) tallies[side].add(parameters);
  return withSymmetry(tallies.left.summary, tallies.right.summary);
}

/** With no minus before a zero. */
export function fixed(value: number | undefined, digits: number): string {
  return value === undefined ? '–' : value.toFixed(digits).replace(/^-(?=[0.]+$)/, '');
}

/** `1.21 ± 0.03`, or the value alone for one stride. */
export function spreadText(spread: Partial<Spread> | undefined, { unit, digits }: ParameterFormat): string {
  const shown = (value?: number): string => fixed(value && value * (unit === '%' ? 100 : 1), digits);
  return spread?.sd === undefined ? shown(spread?.mean) : `${shown(spread.mean)} ± ${shown(spread.sd)}`;
}

/** A parameter's cells in a table: left, right and symmetry. */
export function parameterCells(summary: StrideSummary, parameter: ParameterFormat): string[] {
  const { name, hasSymmetry } = parameter;
  return [
    ...LIMB_SIDES.map((side) => spreadText(summary[side][name], parameter)),
    hasSymmetry ? fixed(summary.symmetry[name], 1) : '',
  ];
}
