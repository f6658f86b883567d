// Sets the model up for each subject: its markers, and each measurement from the best source that has it.
import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import { listedInFull, quoted } from '../../formats/text/phrases';
import { DEGREE } from '../../model/angles';
import { mean } from '../../model/arithmetic';
import type { LengthUnit, UpAxis } from '../../model/clipBase';
import { spreadIndices } from '../../model/frames';
import { cross, vector } from '../../model/geometry';
import type { MarkerTrial } from '../../model/markerTrial';
import { Refusal } from '../../model/refusal';
import { AXES, type Vec3 } from '../../model/skeleton';
import { directionOf } from '../../model/upAxis';
import {
  assumedRotation,
  axisOffsets,
  estimatedLengths,
  flatFootPoses,
  jointWidths,
  Leg,
  posePelvis,
  staticFootOffsets,
  withVirtualKnees,
} from './calibrate';
import {
  hasLeg,
  MARKER_ROLES,
  type MarkerMap,
  markerName,
  type MarkerSet,
  markerSets,
  missingForHip,
  type Pose,
  posesOf,
  requireMapped,
  SIDE_LETTERS,
  type SideLetter,
} from './markerSet';
import {
  FOOT_OFFSETS,
  gather,
  isOffset,
  isPossible,
  MEASUREMENT_NAMES,
  type MeasurementName,
  type Measurements,
  storedMarkerMap,
  storedMeasurements,
} from './measurements';
import type { Axes } from './segments';
import type { StaticPose } from './staticPose';

export interface GaitModelOptions {
  /** They outrank every other source. */
  readonly measurements?: Measurements;
  /** What each subject's own `.mp` file holds, by the subject's name. */
  readonly subjectFiles?: Readonly<Partial<Record<string, Measurements>>>;
  readonly static?: StaticPose;
  /** The feet of the static trial are not flat, so the line from toe to heel is taken as it is. */
  readonly heelsRaised?: boolean;
  readonly markers?: MarkerMap;
  /** By default, everyone who has the model's markers. */
  readonly subject?: string;
}

export interface TrialSpace {
  readonly unit: LengthUnit;
  readonly up: UpAxis;
}

/** `earlier` is what the trial's angles were last computed with, and `markers` is measured between the trial's own. */
export type MeasurementSource = 'given' | 'static' | 'file' | 'earlier' | 'stored' | 'markers' | 'estimated';

/** A subject's measurements as they are gathered. The first source that has one keeps it. */
class MeasurementSheet {
  values: Measurements = {};
  readonly sources: Partial<Record<MeasurementName, MeasurementSource>> = {};

  add(source: MeasurementSource, found: Measurements, accepts?: (name: MeasurementName) => boolean): void {
    this.values = gather((name) => {
      const value = found[name];
      if (this.sources[name] || value === undefined || !isPossible(name, value) || accepts?.(name) === false)
        return this.values[name];
      this.sources[name] = source;
      return value;
    });
  }
}

export interface GaitModel {
  readonly markers: MarkerSet;
  /** The part of `markers` that the user has mapped. */
  readonly map: MarkerMap;
  readonly measurements: Measurements;
  readonly sources: MeasurementSheet['sources'];
  /** Those that have the markers for a hip. */
  readonly legs: readonly Leg[];
  /** x is the lab's axis along which the subject travels furthest, or else faces most. */
  readonly lab: Axes;
  /** The subject often faces well away from that axis. */
  readonly isTurning: boolean;
  /** The length of the trial's unit. */
  readonly millimetres: number;
  /** What was passed over, as sentences. */
  readonly notes: readonly string[];
}

/** Estimates come from this many frames at most. */
const SAMPLED_FRAMES = 2000;
/** Markers give a leg's length within a twentieth, and a rigid distance more closely still. */
const MAX_LENGTH_MISMATCH = 0.2;
const MAX_STATIC_MISMATCH = 0.12;

const MIN_TRAVEL_MM = 800;
const MIN_FACING_COSINE = 0.35;
const TURNED_COSINE = Math.cos(40 * DEGREE);

const isFootOffset = (name: MeasurementName): boolean => FOOT_OFFSETS.some((each) => name.endsWith(each));

function labAxes(poses: readonly Pose[], up: UpAxis): Axes {
  const seen = poses.map(posePelvis).filter(({ x }) => Number.isFinite(x[0]));
  const facing = AXES.map((axis) => mean(seen.map(({ x }) => x[axis])));
  const travel = AXES.map((axis) => (seen.at(-1)?.origin[axis] ?? 0) - (seen.at(0)?.origin[axis] ?? 0));
  const [first, second] = AXES.filter((axis) => axis !== up.axis);
  const [faced, travelled] = [facing, travel].map((way) =>
    Math.abs(way[first]) >= Math.abs(way[second]) ? first : second,
  );
  // Plug-in Gait goes by the travel, which settles a walk with a turn. A side step has to go by the facing.
  const isWalk =
    Math.abs(travel[travelled]) > MIN_TRAVEL_MM && Math.abs(facing[travelled]) > MIN_FACING_COSINE;
  const axis = isWalk ? travelled : faced;
  const [x, z] = [
    vector(...directionOf({ axis, sign: facing[axis] < 0 ? -1 : 1 })),
    vector(...directionOf(up)),
  ];
  return { x, y: cross(z, x), z };
}

/** Why measurements cannot be those of the subject whose markers give `estimated`, if so. */
function mismatch(measurements: Measurements, estimated: Measurements): string | undefined {
  for (const name of ['LLegLength', 'RLegLength'] as const) {
    const [stated = NaN, found = NaN] = [measurements[name], estimated[name]];
    if (Math.abs(stated / found - 1) > MAX_LENGTH_MISMATCH)
      return t`${name} is ${Math.round(stated)} mm, but the markers show about ${Math.round(found)} mm.`;
  }
  return undefined;
}

interface StaticReference {
  readonly pose: Pose;
  readonly stored: Measurements;
  /** Absent if the feet are not flat. */
  readonly up?: Vec3;
}

function staticReference(
  trial: MarkerTrial,
  markers: MarkerSet,
  poses: readonly Pose[],
  given: StaticPose,
  { heelsRaised, markers: map }: GaitModelOptions,
): StaticReference {
  const still = { ...given, frameCount: 1, readPositions: () => given.positions };
  // An offset holds for one marker, so the static trial's wands must be the trial's.
  const wands = ['LTHI', 'RTHI', 'LTIB', 'RTIB'] as const;
  const pinned = Object.fromEntries(wands.map((role) => [role, markerName(trial, markers, role)]));
  const sets = markerSets(still, { ...map, ...pinned }).filter(({ points }) => points.LASI && points.RASI);
  const set = sets.length === 1 ? sets[0] : sets.find(({ subject }) => subject === markers.subject);
  const [pose] = set ? [...posesOf(still, set, 1)].map(withVirtualKnees) : [];
  if (!set || SIDE_LETTERS.every((side) => Number.isNaN(posePelvis(pose).x[0] + pose[`${side}KNE`][0])))
    throw new Refusal('bad-request', t`The static trial lacks this subject's pelvis and knee markers.`);

  const [moving, standing] = [poses, [pose]].map((each) => estimatedLengths(each, {}));
  for (const name of ['InterAsisDistance', 'LLegLength', 'RLegLength'] as const) {
    const [here = NaN, there = NaN] = [moving[name], standing[name]];
    if (Math.abs(there / here - 1) > MAX_STATIC_MISMATCH)
      throw new Refusal(
        'bad-request',
        t`The static trial seems to be of someone else: its markers give ${Math.round(there)} mm for ${name}, and this trial's give ${Math.round(here)} mm.`,
      );
  }
  return {
    pose,
    stored: storedMeasurements(given, set, sets.length === 1).vendor,
    up: heelsRaised ? undefined : given.up,
  };
}

function modelOf(
  trial: MarkerTrial,
  space: TrialSpace,
  markers: MarkerSet,
  isAlone: boolean,
  options: GaitModelOptions,
): GaitModel {
  const millimetres = space.unit.metres * 1000;
  const steps = spreadIndices(Math.max(1, trial.frameCount - 1), SAMPLED_FRAMES).map((index) => [
    ...posesOf(trial, markers, millimetres, index, Math.min(2, trial.frameCount)),
  ]);
  const poses = steps.map(([pose]) => pose);
  const estimated = estimatedLengths(poses, {});
  for (const name of ['LLegLength', 'RLegLength'] as const) {
    if (isPossible(name, estimated[name] ?? 1000)) continue;
    throw new Refusal(
      'operation',
      t`In ${space.unit.name}, the markers give a leg of ${Math.round(estimated[name] ?? 0)} mm. The trial's unit or its labels are wrong.`,
    );
  }
  const doubt = mismatch(options.measurements ?? {}, estimated);
  if (doubt) throw new Refusal('bad-request', doubt);

  const notes: string[] = [];
  const fitting = (found: Measurements = {}): Measurements => {
    const reason = mismatch(found, estimated);
    if (reason) notes.push(t`Stored measurements are passed over: ${reason}`);
    return reason ? {} : found;
  };
  const setup = storedMeasurements(trial, markers, isAlone);
  const stored = fitting(setup.vendor);
  const file = fitting(options.subjectFiles?.[markers.subject]);
  const kept: readonly (readonly [MeasurementSource, Measurements])[] = [
    ['file', gather((name) => (name in stored ? undefined : file[name]))],
    ['earlier', fitting(setup.earlier)],
    ['stored', stored],
  ];
  const standing = options.static && staticReference(trial, markers, poses, options.static, options);
  /** The capture software's rotation offsets are for its own wands. */
  const suitsWands = (name: MeasurementName): boolean =>
    !markers.standIns.some(
      (role) => name === role[0] + (role.endsWith('THI') ? 'ThighRotation' : 'ShankRotation'),
    );

  const sheet = new MeasurementSheet();
  sheet.add('given', options.measurements ?? {});
  for (const [source, found] of kept) sheet.add(source, found, (name) => !isOffset(name));
  if (standing) {
    const { stored: calibrated, pose, up } = standing;
    sheet.add('static', fitting(calibrated), (name) => suitsWands(name) && (!!up || !isFootOffset(name)));
    sheet.add('static', jointWidths([pose], sheet.values));
  }
  sheet.add('markers', jointWidths(poses, sheet.values));
  sheet.add('estimated', estimatedLengths(poses, sheet.values), (name) => name !== 'InterAsisDistance');
  // Plug-in Gait itself takes this one from the markers.
  sheet.add('markers', { InterAsisDistance: estimated.InterAsisDistance });

  const sides = SIDE_LETTERS.filter((side) => missingForHip(markers, side).length === 0);
  const addKept = (accepts: (name: MeasurementName) => boolean): void =>
    kept.forEach(([source, found]) =>
      sheet.add(source, found, (name) => accepts(name) && (source === 'earlier' || suitsWands(name))),
    );
  const flatPoses = (side: SideLetter): readonly Pose[] =>
    [flatFootPoses(steps, side, directionOf(space.up))].find(({ length }) => length > 0) ?? poses;

  if (standing)
    for (const side of sides) sheet.add('static', axisOffsets([standing.pose], side, sheet.values));
  addKept((name) => !isFootOffset(name));
  for (const side of sides) {
    sheet.add('markers', axisOffsets(flatPoses(side), side, sheet.values));
    for (const [wand, name] of [
      ['THI', 'ThighRotation'],
      ['TIB', 'ShankRotation'],
    ] as const) {
      if (sheet.sources[`${side}${name}`] || !markers.points[`${side}${wand}`]) continue;
      const isStandIn = markers.standIns.includes(`${side}${wand}`);
      const degrees = assumedRotation(poses, new Leg(side, sheet.values), wand, isStandIn);
      sheet.add('estimated', { [side + name]: degrees });
    }
    if (standing) sheet.add('static', staticFootOffsets([standing.pose], side, sheet.values, standing.up));
  }
  addKept(isFootOffset);
  for (const side of sides) {
    if (sheet.sources[`${side}StaticPlantFlex`]) continue;
    sheet.add('estimated', staticFootOffsets(flatPoses(side), side, sheet.values, directionOf(space.up)));
  }

  const { values: measurements, sources } = sheet;
  const legs = sides.map((side) => new Leg(side, measurements));
  const lab = labAxes(poses, space.up);
  const isTurning =
    poses.filter((pose) => vec3.dot(posePelvis(pose).x, lab.x) < TURNED_COSINE).length > poses.length / 10;
  return {
    markers,
    map: options.markers ?? {},
    measurements,
    sources,
    legs,
    lab,
    isTurning,
    millimetres,
    notes,
  };
}

/** The mapping in force: the given one over that which the trial's angles were last computed with. */
export function markerMapOf(trial: MarkerTrial, given: MarkerMap = {}): MarkerMap {
  const earlier = storedMarkerMap(trial);
  const sets = Object.keys(earlier).length > 0 ? markerSets(trial, earlier) : [];
  // A marker can have been renamed since.
  const isStillThere = MARKER_ROLES.filter(
    (role) => earlier[role] && sets.some(({ points }) => points[role]),
  );
  return { ...Object.fromEntries(isStillThere.map((role) => [role, earlier[role]])), ...given };
}

/** A model for each subject that has its markers. Throws `Refusal` if none has, or if the options do not fit. */
export function gaitModels(
  trial: MarkerTrial,
  space: TrialSpace,
  options: GaitModelOptions = {},
): GaitModel[] {
  const map = markerMapOf(trial, options.markers);
  const sets = markerSets(trial, map);
  requireMapped(sets, map);
  const whole = sets.filter(hasLeg);
  if (whole.length === 0) {
    const lacks = sets.map((set) => [...new Set(SIDE_LETTERS.flatMap((side) => missingForHip(set, side)))]);
    const fewest = lacks.sort((a, b) => a.length - b.length).at(0);
    if (!fewest) throw new Refusal('operation', t`The trial has no markers.`);
    throw new Refusal('needs-markers', t`The gait model finds no marker for ${listedInFull(fewest)}.`);
  }
  const names = listedInFull(whole.map(({ subject }) => quoted(subject)));
  const chosen = whole.filter(({ subject }) => subject === (options.subject ?? subject));
  if (chosen.length === 0)
    throw new Refusal(
      'bad-request',
      t`No subject is named ${quoted(options.subject ?? '')}; the trial has ${names}.`,
    );
  if (chosen.length > 1 && MEASUREMENT_NAMES.some((name) => options.measurements?.[name] !== undefined))
    throw new Refusal(
      'bad-request',
      t`Measurements are one subject's, and the trial has ${names}. Name the subject.`,
    );
  return chosen.map((set) => modelOf(trial, space, set, whole.length === 1, { ...options, markers: map }));
}
