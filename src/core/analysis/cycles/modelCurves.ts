// Joint angles, moments and powers: Plug-in Gait's stored outputs, and our own angles where it left none.
import { t } from '@vscode/l10n';
import { listed } from '../../formats/text/phrases';
import { mean, quantile } from '../../model/arithmetic';
import { isOurAngle, reliabilityOf } from '../../model/estimates';
import { LIMB_SIDES, type LimbSide } from '../../model/humanoid/roles';
import type { MarkerTrial, TrialPoint } from '../../model/markerTrial';
import type { Placement } from '../../model/placement';
import { unlessRefused } from '../../model/refusal';
import { localStart } from '../../model/sides';
import { type GaitModelOptions, gaitModels } from '../cgm/gaitModel';
import { jointAnglesOf } from '../cgm/jointAngles';
import { trackOf } from '../series/computeSeries';
import { type CycleCurve, cyclesOf, type Stride, type Variable } from './cycles';
import type { Walker } from './findStrides';
import { cyclesAlong, headingOf } from './strideHeading';

type Row = readonly [
  id: string,
  output: string,
  axis: number,
  title: string,
  positive: string,
  negative: string,
];

/** The usual grid, row by row. Foot progression stands where the ankle's frontal plane would. */
// prettier-ignore
const angleRows = (): Row[] => [
  ['pelvicTilt', 'Pelvis', 0, t`Pelvic tilt`, t`Anterior`, t`Posterior`],
  ['pelvicObliquity', 'Pelvis', 1, t`Pelvic obliquity`, t`Raised`, t`Dropped`],
  ['pelvicRotation', 'Pelvis', 2, t`Pelvic rotation`, t`Internal`, t`External`],
  ['hipFlexion', 'Hip', 0, t`Hip flexion`, t`Flexion`, t`Extension`],
  ['hipAdduction', 'Hip', 1, t`Hip adduction`, t`Adduction`, t`Abduction`],
  ['hipRotation', 'Hip', 2, t`Hip rotation`, t`Internal`, t`External`],
  ['kneeFlexion', 'Knee', 0, t`Knee flexion`, t`Flexion`, t`Extension`],
  ['kneeVarus', 'Knee', 1, t`Knee varus`, t`Varus`, t`Valgus`],
  ['kneeRotation', 'Knee', 2, t`Knee rotation`, t`Internal`, t`External`],
  ['ankleDorsiflexion', 'Ankle', 0, t`Ankle dorsiflexion`, t`Dorsal`, t`Plantar`],
  ['footProgression', 'FootProgress', 2, t`Foot progression`, t`Internal`, t`External`],
  ['ankleRotation', 'Ankle', 2, t`Ankle rotation`, t`Internal`, t`External`],
];

/** Plug-in Gait stores external moments. They are named here for the muscles that balance them, as is usual. */
// prettier-ignore
const momentRows = (): Row[] => [
  ['hipExtensorMoment', 'Hip', 0, t`Hip extensor moment`, t`Extensor`, t`Flexor`],
  ['kneeExtensorMoment', 'Knee', 0, t`Knee extensor moment`, t`Extensor`, t`Flexor`],
  ['anklePlantarflexorMoment', 'Ankle', 0, t`Plantarflexor moment`, t`Plantar`, t`Dorsal`],
  ['hipAbductorMoment', 'Hip', 1, t`Hip abductor moment`, t`Abductor`, t`Adductor`],
  ['kneeAbductorMoment', 'Knee', 1, t`Knee abductor moment`, t`Abductor`, t`Adductor`],
];

const powerRows = (): Row[] => [
  ['hipPower', 'Hip', 0, t`Hip power`, t`Generated`, t`Absorbed`],
  ['kneePower', 'Knee', 0, t`Knee power`, t`Generated`, t`Absorbed`],
  ['anklePower', 'Ankle', 0, t`Ankle power`, t`Generated`, t`Absorbed`],
];

/** Vicon's moments and powers are per kilogram, whatever their unit says. No ankle's reaches this many N·m/kg. */
const MAX_MOMENT_PER_KILOGRAM = 8;
/** The ankle bears more than this many N·m/kg over a stance, and less than a third of it in the air. */
const MIN_STANCE_MOMENT = 0.05;

const BRIDGED_SECONDS = 0.04;

interface Output {
  /** frames × 3, NaN in gaps. */
  readonly values: Float32Array;
  readonly basis: readonly CycleCurve['basis'][];
  readonly unit: string;
}

/** A model output's frames × 3. Vicon stores 0, 0, 0 where it has no value. */
export function outputTrack(trial: MarkerTrial, index: number): Float32Array {
  const values = Float32Array.from(trackOf(trial, index));
  for (let at = 0; at < values.length; at += 3)
    if (values[at] === 0 && values[at + 1] === 0 && values[at + 2] === 0) values.fill(NaN, at, at + 3);
  return values;
}

export function componentOf(triples: Float32Array, axis: number, factor = 1): Float32Array {
  return new Float32Array(triples.length / 3).map((_, frame) => triples[frame * 3 + axis] * factor);
}

/** Finds a subject's outputs by Plug-in Gait's names, such as `LHipAngles`. The capture software's come before ours. */
function storedOutputs(
  trial: MarkerTrial,
  { subject, isAlone }: Walker,
): (name: string) => Output | undefined {
  const keyOf = (point: TrialPoint): string | undefined => {
    const owner = trial.subjects[point.subject];
    const start = owner?.labelPrefix.length || localStart(point.name);
    const whose = owner?.name ?? point.name.slice(0, Math.max(0, start - 1));
    if (whose ? whose !== subject && !isAlone : !isAlone) return undefined;
    const local = point.name.slice(start).toLowerCase();
    return isOurAngle(point) ? local.replace(/(angles).*/, '$1') : local;
  };
  const keys = trial.points.map(keyOf);
  const read = (index: number): Output => {
    const point = trial.points[index];
    const basis = reliabilityOf(point).map((each) => (isOurAngle(point) ? each : 'stored'));
    return { values: outputTrack(trial, index), basis, unit: point.unit };
  };
  const known = new Map<string, Output | undefined>();
  return (name) => {
    if (!known.has(name)) {
      const indices = [...keys.keys()].filter((index) => keys[index] === name.toLowerCase());
      known.set(
        name,
        indices.map(read).find(({ values }) => values.some(Number.isFinite)),
      );
    }
    return known.get(name);
  };
}

/** By name. Empty where the trial does not suit the model. */
function computedAngles(
  trial: MarkerTrial,
  { unit, up }: Placement,
  options: GaitModelOptions,
): Map<string, Output> {
  const model = unlessRefused(() => gaitModels(trial, { unit: unit.value, up: up.value }, options)[0]);
  const angles = model ? jointAnglesOf(trial, model) : [];
  return new Map(
    angles.map(({ name, values, reliability }) => [name, { values, basis: reliability, unit: 'deg' }]),
  );
}

/** Nexus stores no kinetics while a foot is down off the plates, which can take in a stride's first or last frames. */
function bridged(values: Float32Array, strides: readonly Stride[], reach: number): Float32Array {
  const filled = values.slice();
  for (const { start, end } of strides) {
    const stride = filled.subarray(Math.floor(start), Math.ceil(end) + 1);
    const [first, last] = [stride.findIndex(Number.isFinite), stride.findLastIndex(Number.isFinite)];
    if (first < 0 || first > reach || stride.length - 1 - last > reach) continue;
    stride.fill(stride[first], 0, first).fill(stride[last], last);
  }
  return filled;
}

function inDegrees(output: Output | undefined): Output | undefined {
  if (!output || !/^rad/i.test(output.unit)) return output;
  return { ...output, values: output.values.map((value) => (value * 180) / Math.PI) };
}

const outputName = (side: LimbSide, joint: string, kind: string): string =>
  side[0].toUpperCase() + joint + kind;

function variableOf(
  [id, , , title, ...directions]: Row,
  section: Variable['section'],
  unit: string,
): Variable {
  return { id, section, title, unit, directions };
}

export interface ModelOptions extends Pick<GaitModelOptions, 'subjectFiles'> {
  /** Whether the trial has plates that bear steps, by which a stride's kinetics can be judged. */
  readonly hasPlates: boolean;
}

interface ModelCurves {
  readonly curves: CycleCurve[];
  readonly notes: string[];
}

/** `outputOf` finds an output by Plug-in Gait's name. */
function angleCurves(
  outputOf: (name: string) => Output | undefined,
  strides: readonly Stride[],
): ModelCurves {
  const stridesOf = (side: LimbSide): Stride[] => strides.filter((stride) => stride.side === side);
  const anglesOf = (side: LimbSide, joint: string): Output | undefined =>
    inDegrees(outputOf(outputName(side, joint, 'Angles')));
  const pelvis = { left: anglesOf('left', 'Pelvis'), right: anglesOf('right', 'Pelvis') };
  const headings = new Map(
    strides.map((stride) => {
      const own = pelvis[stride.side];
      return [stride, own ? headingOf(own.values, stride) : 0];
    }),
  );
  const cyclesIn = ({ values }: Output, [, joint, axis]: Row, side: LimbSide): CycleCurve['cycles'] =>
    joint === 'Pelvis' || joint === 'FootProgress'
      ? stridesOf(side).flatMap((stride) => {
          const heading = headings.get(stride);
          return heading === undefined ? [] : cyclesAlong(joint, values, axis, stride, heading);
        })
      : cyclesOf(componentOf(values, axis), 1, stridesOf(side));
  const turning = strides.filter((stride) => headings.get(stride) === undefined).map(({ name }) => name);

  const angles = angleRows().flatMap((row) =>
    LIMB_SIDES.map((side): CycleCurve => {
      const [, joint, axis] = row;
      const output = anglesOf(side, joint);
      const basis = output?.basis[axis] ?? 'stored';
      const cycles = output && basis !== 'unreliable' ? cyclesIn(output, row, side) : [];
      return { variable: variableOf(row, 'angles', 'deg'), side, basis, warnings: [], cycles };
    }),
  );
  const hasAngles = angles.some(({ cycles }) => cycles.length > 0);
  const notes = [
    !hasAngles &&
      t`There are no joint angles: none are stored, and the gait model's markers are missing or do not fit.`,
    turning.length > 0 &&
      t`Pelvis and foot progression leave out the strides that turn or go along no axis of the lab: ${listed(turning)}.`,
  ];
  return { curves: hasAngles ? angles : [], notes: notes.filter((note) => note !== false) };
}

function kineticCurves(
  stored: (name: string) => Output | undefined,
  strides: readonly Stride[],
  frameRate: number,
  hasPlates: boolean,
): ModelCurves {
  const reach = Math.ceil(BRIDGED_SECONDS * frameRate);
  const kinetics = LIMB_SIDES.flatMap((side) => {
    const ankle = stored(outputName(side, 'Ankle', 'Moment'));
    if (!ankle) return [];
    const toMetres = /mm/i.test(ankle.unit) || !ankle.unit ? 0.001 : 1;
    const load = componentOf(ankle.values, 0, toMetres).map(Math.abs);
    const per = quantile(load.filter(Number.isFinite), 0.95) < MAX_MOMENT_PER_KILOGRAM ? '/kg' : '';
    // Off the plates, Plug-in Gait still gives what the leg's own weight and inertia cause.
    const own = strides.filter((stride) => stride.side === side);
    const loaded = own.filter(({ start, end, plates, parameters: { stanceShare = 0.6 } }) => {
      const stance = load.subarray(Math.ceil(start), Math.ceil(start + (end - start) * stanceShare));
      return (plates.length > 0 || !hasPlates) && mean(stance.filter(Number.isFinite)) > MIN_STANCE_MOMENT;
    });
    const curve = (variable: Variable, values: Float32Array | undefined): CycleCurve[] =>
      values
        ? [
            {
              variable,
              side,
              basis: 'stored',
              warnings: [],
              cycles: cyclesOf(bridged(values, loaded, reach), 1, loaded),
            },
          ]
        : [];
    const moments = momentRows().flatMap((row) => {
      const values = stored(outputName(side, row[1], 'Moment'))?.values;
      return curve(variableOf(row, 'moments', `N·m${per}`), values && componentOf(values, row[2], toMetres));
    });
    // Some versions store a power in Z, and others its three parts.
    const powers = powerRows().flatMap((row) => {
      const parts = stored(outputName(side, row[1], 'Power'))?.values;
      const total = parts && load.map((_, at) => parts[at * 3] + parts[at * 3 + 1] + parts[at * 3 + 2]);
      return curve(variableOf(row, 'powers', `W${per}`), total);
    });
    return [...moments, ...powers];
  });
  const curves = kinetics.filter(({ cycles }) => cycles.length > 0);
  const notes =
    kinetics.length > 0 && curves.length === 0
      ? [t`Stored moments and powers are left out, as no stride has a whole stance on the force plates.`]
      : [];
  return { curves, notes };
}

export function modelCurves(
  trial: MarkerTrial,
  placement: Placement,
  walker: Walker,
  strides: readonly Stride[],
  { subjectFiles, hasPlates }: ModelOptions,
): ModelCurves {
  const stored = storedOutputs(trial, walker);
  let computed: Map<string, Output> | undefined;
  const ours = (name: string): Output | undefined =>
    (computed ??= computedAngles(trial, placement, { subjectFiles, subject: walker.subject })).get(name);
  const angles = angleCurves((name) => stored(name) ?? ours(name), strides);
  const kinetics = kineticCurves(stored, strides, placement.frameRate.value, hasPlates);
  return { curves: [...angles.curves, ...kinetics.curves], notes: [...angles.notes, ...kinetics.notes] };
}
