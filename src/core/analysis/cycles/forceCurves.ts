// The ground's reaction on each foot, along and across its stride, and the body weight that it is scaled to.
import { t } from '@vscode/l10n';
import type { ReadonlyVec3 } from 'gl-matrix';
import { mean, median, sum } from '../../model/arithmetic';
import { LIMB_SIDES } from '../../model/humanoid/roles';
import type { MarkerTrial } from '../../model/markerTrial';
import type { Placement } from '../../model/placement';
import { directionOf } from '../../model/upAxis';
import { TrialParameters } from '../trialParameters';
import { type CycleCurve, cyclesOf, isBodyMass, type Stride } from './cycles';
import type { FoundStrides, Walker } from './findStrides';

const GRAVITY = 9.80665;
/** Over a stride a foot bears half of the weight. Even a limp leaves it within these multiples of that. */
const BORNE_RANGE = [0.6, 1.5];
const MASS_KEY = /^\$?(a_)?body_?mass(_kg)?$/i;

/** In the subject's own group of parameters, or in any if the subject is alone. */
export function storedBodyMass({ c3dHead }: MarkerTrial, { subject, isAlone }: Walker): number | undefined {
  const parameters = new TrialParameters(c3dHead);
  return parameters.keys
    .filter((key) => MASS_KEY.test(key.split(':')[1] ?? ''))
    .filter((key) => isAlone || key.startsWith(`${subject.toUpperCase()}:`))
    .map((key) => parameters.number(key))
    .find(isBodyMass);
}

/** Newtons as a percentage of body weight. */
export function scaledToWeight(curve: CycleCurve, kilograms: number | undefined): CycleCurve {
  if (kilograms === undefined || curve.variable.unit !== 'N') return curve;
  const cycles = curve.cycles.map(({ stride, values }) => ({
    stride,
    values: values.map((value) => (100 * value) / (kilograms * GRAVITY)),
  }));
  return { ...curve, variable: { ...curve.variable, unit: '% BW' }, cycles };
}

/** Whether the plates bear about that much. A lab's software keeps the last subject's mass unless told another. */
export function fitsPlates(kilograms: number, curves: readonly CycleCurve[]): boolean {
  const borne = curves
    .filter(({ variable }) => variable.id === 'verticalForce')
    .flatMap(({ cycles }) => cycles.map(({ values }) => (2 * mean(values)) / (kilograms * GRAVITY)));
  return borne.length === 0 || (median(borne) > BORNE_RANGE[0] && median(borne) < BORNE_RANGE[1]);
}

/** In newtons, for the strides that have plates of their own. */
export function forceCurves(trial: MarkerTrial, placement: Placement, found: FoundStrides): CycleCurve[] {
  const { samplesPerFrame } = trial.analog;
  const up = directionOf(placement.up.value);

  function cycleAlong(stride: Stride, direction: ReadonlyVec3): CycleCurve['cycles'] {
    const first = Math.floor(stride.start * samplesPerFrame);
    const total = new Float32Array(Math.ceil(stride.end * samplesPerFrame) + 1 - first);
    const footOff = stride.start + (stride.end - stride.start) * (stride.parameters.stanceShare ?? 1);
    for (const { force, loads } of found.plates.filter(({ plate }) => stride.plates.includes(plate))) {
      // While this foot is in the air, the plate may bear the other.
      for (const load of loads.filter(([start, end]) => end > stride.start && start < footOff)) {
        const [from, to] = load.map((frame) => Math.round(frame * samplesPerFrame) - first);
        const along = ([x, y, z]: ReadonlyVec3): Float32Array =>
          total.subarray(Math.max(0, from), to).map((_, sample) => {
            const at = (first + Math.max(0, from) + sample) * 3;
            return force[at] * x + force[at + 1] * y + force[at + 2] * z;
          });
        // Files store the force on the plate, or the force on the foot.
        const sign = Math.sign(sum(along(up)));
        along(direction).forEach((value, sample) => (total[Math.max(0, from) + sample] += sign * value));
      }
    }
    const shift = first / samplesPerFrame;
    return cyclesOf(total, samplesPerFrame, [
      { ...stride, start: Math.max(0, stride.start - shift), end: stride.end - shift },
    ]);
  }

  const components = [
    { id: 'foreAftForce', title: t`Fore-aft force`, directions: [t`Propulsion`, t`Braking`], way: 0 },
    { id: 'medialForce', title: t`Mediolateral force`, directions: [t`Medial`, t`Lateral`], way: 1 },
    { id: 'verticalForce', title: t`Vertical force`, way: undefined },
  ] as const;
  return components.flatMap(({ way, ...named }) =>
    LIMB_SIDES.flatMap((side): CycleCurve[] => {
      const cycles = found.strides.flatMap((stride) => {
        const direction = way === undefined ? up : found.directions.get(stride.name)?.[way];
        return stride.side === side && stride.plates.length > 0 && direction
          ? cycleAlong(stride, direction)
          : [];
      });
      const variable = { ...named, section: 'forces', unit: 'N' } as const;
      return cycles.length > 0 ? [{ variable, side, basis: 'measured', warnings: [], cycles }] : [];
    }),
  );
}
