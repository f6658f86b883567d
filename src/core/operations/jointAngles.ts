import * as z from 'zod/mini';
import { t } from '@vscode/l10n';
import { type GaitModel, gaitModels } from '../analysis/cgm/gaitModel';
import { jointAnglesOf } from '../analysis/cgm/jointAngles';
import { MARKER_ROLES, type MarkerMap, type MarkerRole } from '../analysis/cgm/markerSet';
import {
  gather,
  isPossible,
  type MeasurementName,
  type Measurements,
  measurementsNamed,
  rangeText,
  setupParameters,
} from '../analysis/cgm/measurements';
import { type StaticPose, staticPoseOf } from '../analysis/cgm/staticPose';
import { quoted } from '../formats/text/phrases';
import { fullTurnOf } from '../model/angles';
import type { NewPoint } from '../model/change';
import { describeAngles, isOurAngle } from '../model/estimates';
import type { MarkerTrial } from '../model/markerTrial';
import { Refusal } from '../model/refusal';
import { askForModel } from './gaitModel/form';
import { readMeasurementFile, readStaticTrial, readSubjectFiles } from './gaitModel/inputFiles';
import { modelNotes } from './gaitModel/notes';
import { defineOperation } from './operation';
import { field, switchField, term } from './parameters';
import { withOutputs } from './points/withOutputs';
import { requireFrames } from './requirements';

/** Added to the new angles' names where the trial has points of those names already. */
const SUFFIX = '_CGM';

function pairOf(text: string): [name: string, value: string] {
  const [name, ...rest] = text.split('=');
  return [name.trim(), rest.join('=').trim()];
}

const MEASUREMENT = term<readonly [string, number]>(
  () => t`NAME=NUMBER, such as LegLength=900 or LKneeWidth=105`,
  (text) => {
    const [name, value] = pairOf(text);
    return measurementsNamed(name).length > 0 && value && Number.isFinite(+value)
      ? [name, +value]
      : undefined;
  },
);
const MARKER = term<readonly [MarkerRole, string]>(
  () => t`ROLE=NAME, where the role is one of ${MARKER_ROLES.join(', ')}`,
  (text) => {
    const [name, marker] = pairOf(text);
    const role = MARKER_ROLES.find((each) => each === name.toUpperCase());
    return role && marker ? [role, marker] : undefined;
  },
);

/** A name with its side outranks one without. */
function checkedMeasurements(given: Readonly<Partial<Record<string, number>>> = {}): Measurements {
  const values = new Map<MeasurementName, number>();
  for (const [key, value = NaN] of Object.entries(given)) {
    const names = measurementsNamed(key);
    if (names.length === 0)
      throw new Refusal('bad-request', t`The gait model has no measurement ${quoted(key)}.`);
    if (!isPossible(names[0], value))
      throw new Refusal('bad-request', t`${key} is ${value}; expected ${rangeText(names[0])}.`);
    for (const name of names) if (names.length === 1 || !values.has(name)) values.set(name, value);
  }
  return gather((name) => values.get(name));
}

function poseOf(given: MarkerTrial | StaticPose | string | undefined): StaticPose | undefined {
  if (typeof given !== 'string') return given && ('kind' in given ? staticPoseOf(given) : given);
  throw new Refusal('bad-request', t`Expected the argument "${'static'}" to be ${t`a marker trial`}.`);
}

/** A subject's angles take one suffix, the first with which none has the name of a point that stays. */
function pointsOf(
  trial: MarkerTrial,
  model: GaitModel,
  taken: ReadonlySet<string>,
): { points: NewPoint[]; suffix: string } {
  const { prefix, points: markers } = model.markers;
  const angles = jointAnglesOf(trial, model);
  let suffix = '';
  for (let count = 1; angles.some(({ name }) => taken.has((prefix + name + suffix).toLowerCase())); count++)
    suffix = count === 1 ? SUFFIX : `${SUFFIX}${count}`;
  // A C3D has one unit for all its angles.
  const unit = trial.points.find(({ kind }) => kind === 'angle')?.unit || 'deg';
  const perDegree = (fullTurnOf({ kind: 'angle', unit }) ?? 360) / 360;
  const { subject } = trial.points[markers.LASI?.[0] ?? 0];
  const points = angles.map((each): NewPoint => ({
    point: {
      name: prefix + each.name + suffix,
      description: describeAngles(each.reliability),
      kind: 'angle',
      unit,
      subject,
    },
    values: each.values.map((value) => value * perDegree),
  }));
  return { points, suffix };
}

/** The measurements to store in the trial: those that could not be found from it again. */
function measurementsToKeep({ measurements, sources }: GaitModel): Measurements {
  return gather((name) =>
    ['given', 'static', 'file', 'earlier'].includes(sources[name] ?? '') ? measurements[name] : undefined,
  );
}

interface AngleFlags {
  readonly jointAngles?: true;
  readonly static?: string;
  readonly heelsRaised?: true;
  readonly mp?: string;
  readonly measurement?: readonly (readonly [string, number])[];
  readonly marker?: readonly (readonly [MarkerRole, string])[];
  readonly subject?: string;
}

const numbers = (): z.ZodMiniType<
  Measurements | Record<string, number>,
  Measurements | Record<string, number>
> => z.record(z.string(), z.number());
const isTrialOrPose = (value: unknown): boolean =>
  typeof value === 'object' &&
  value !== null &&
  'points' in value &&
  ('readPositions' in value || 'positions' in value);
const needs = ['joint-angles'];

export const jointAngles = defineOperation({
  id: 'jointAngles',
  command: 'mocap.jointAngles',
  title: () => t`Compute Joint Angles…`,
  description: () => t`Pelvis, hip, knee and ankle, by the Conventional Gait Model`,
  reference:
    'Adds the [joint angles](gait.md#joint-angles) as points. `static` and `measurementFile` are paths, from the ' +
    "trial's folder in the editor. `subjectFiles` stands in for the `.mp` files beside the trial. " +
    "The library's function reads no file: give it a trial as `static`.",
  accepts: ['markers'],
  params: z.object({
    static: z.optional(
      field(
        z.union([z.string(), z.custom<MarkerTrial | StaticPose>(isTrialOrPose)]),
        () => t`a path, or a marker trial`,
      ),
    ),
    heelsRaised: z.optional(switchField),
    measurements: z.optional(field(numbers(), () => t`{LegLength: 900, …}, in mm and degrees`)),
    measurementFile: z.optional(field(z.string(), () => t`a path`)),
    subjectFiles: z.optional(field(z.record(z.string(), numbers()), () => t`measurements by subject`)),
    markers: z.optional(
      field(
        z.partialRecord(z.enum(MARKER_ROLES), z.string()) as z.ZodMiniType<MarkerMap, MarkerMap>,
        () => t`{LKNE: "name", …}`,
      ),
    ),
    subject: z.optional(field(z.string(), () => t`a name`)),
  }),
  flags: [
    {
      usage: '--joint-angles',
      help: 'add pelvis, hip, knee, ankle and foot progression angles, by the Conventional Gait Model',
      showsIn: ['modelOutputs'],
      uses: ['unit', 'up'],
      conflicts: 'mirror',
    },
    { usage: '--static <c3d>', help: "calibrate the model on the subject's static trial", needs },
    { usage: '--heels-raised', help: 'the feet of the static trial are not flat', needs: ['static'] },
    { usage: '--mp <file>', help: "take the subject's measurements from a Vicon .mp file", needs },
    {
      usage: '--measurement <name=n>',
      help: 'such as LegLength=900, in mm or degrees; may be repeated',
      term: MEASUREMENT,
      repeats: true,
      needs,
    },
    {
      usage: '--marker <role=name>',
      help: 'such as LKNE=L_Knee, which maps the right side too; may be repeated',
      term: MARKER,
      repeats: true,
      needs,
    },
    { usage: '--subject <name>', help: 'compute the angles of this subject alone', needs },
  ],
  fromFlags: (flags: AngleFlags) => [
    flags.jointAngles && {
      static: flags.static,
      heelsRaised: flags.heelsRaised,
      measurementFile: flags.mp,
      measurements: Object.fromEntries(flags.measurement ?? []),
      markers: Object.fromEntries(flags.marker ?? []),
      subject: flags.subject,
    },
  ],
  ask: askForModel,
  async readFiles(clip, { measurementFile, ...params }, files) {
    const inFile = measurementFile === undefined ? {} : await readMeasurementFile(measurementFile, files);
    return {
      ...params,
      static: typeof params.static === 'string' ? await readStaticTrial(params.static, files) : params.static,
      measurements: { ...inFile, ...checkedMeasurements(params.measurements) },
      subjectFiles: params.subjectFiles ?? (await readSubjectFiles(clip, files)),
    };
  },
  apply(clip, params, context) {
    requireFrames(clip);
    if (params.measurementFile !== undefined)
      throw new Refusal('bad-request', t`No file is read here. Give its values as "measurements".`);
    const options = {
      ...params,
      static: poseOf(params.static),
      measurements: checkedMeasurements(params.measurements),
    };
    const models = gaitModels(clip, { unit: context.unit(), up: context.up() }, options);
    const isRedone = (name: string): boolean =>
      params.subject === undefined || models.some(({ markers }) => name.startsWith(markers.prefix));
    const replaced = [...clip.points.keys()].filter(
      (index) => isOurAngle(clip.points[index]) && isRedone(clip.points[index].name),
    );
    const taken = new Set(
      clip.points.flatMap(({ name }, index) => (replaced.includes(index) ? [] : name.toLowerCase())),
    );
    const results = models.map((model) => ({ model, ...pointsOf(clip, model, taken) }));
    const added = results.flatMap(({ points }) => points);
    if (added.length === 0) throw new Refusal('operation', t`No frame has all the markers of the pelvis.`);
    const kept = models.map((model) => ({
      prefix: model.markers.prefix,
      measurements: measurementsToKeep(model),
    }));
    return {
      ...withOutputs(clip, {
        kind: 'outputs',
        replaced,
        added,
        parameters: setupParameters(clip, kept, models[0].map),
      }),
      notes: results.flatMap(({ model, points, suffix }) => modelNotes(clip, model, points, suffix)),
    };
  },
});
