import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import { centreOf, vectorAt } from '../../model/arithmetic';
import { mapVector } from '../../model/axisMap';
import type { ForcePlate } from '../../model/forcePlate';
import type { MarkerTrial } from '../../model/markerTrial';
import type { Placement } from '../../model/placement';
import { pressingSign, STEP_NEWTONS } from '../../model/plates/baseline';
import { type PlateLoads, plateLoads, UNLOADED_NEWTONS } from '../../model/plates/loads';
import { Refusal } from '../../model/refusal';
import type { Vec3 } from '../../model/skeleton';
import { counted, listedInFull } from '../text/phrases';
import { frameChunks } from '../writing/chunks';
import type { Exported, ExportOptions, ExportSource } from '../writing/exporter';
import { float32Text } from '../writing/float32Text';
import { mapToYUp } from '../writing/rig/space';
import { axesNote, plainLabel, scaleNotes, timeText } from './opensimConventions';

/** What one plate does to the body, in OpenSim's axes and SI units. */
export interface GroundReaction {
  /** Whether the file holds the force on the plate. */
  readonly isReversed: boolean;
  readonly loadedCount: number;
  /** Samples that bear more than noise. */
  readonly pressedCount: number;
  /** Those of them that no foot explains: the plate pulls down, or is pressed outside its edges. */
  readonly doubtfulCount: number;
  /** Samples whose channels hold no number. */
  readonly missingCount: number;
  /** Never NaN, which would spread through the splines that OpenSim fits. */
  at(sample: number): { readonly force: Vec3; readonly point: Vec3; readonly torque: Vec3 };
}

const ZERO: Vec3 = [0, 0, 0];

const isFinite3 = ([x, y, z]: Vec3): boolean => Number.isFinite(x + y + z);

function isOver({ corners }: ForcePlate, point: Vec3): boolean {
  const offset = vec3.subtract([0, 0, 0], point, corners[0]);
  return [corners[1], corners[3]].every((corner) => {
    const edge = vec3.subtract([0, 0, 0], corner, corners[0]);
    const along = vec3.dot(offset, edge);
    return along >= 0 && along <= vec3.squaredLength(edge);
  });
}

/** Files store either the force on the plate or the reaction to it, and do not say which. The ground pushes up. */
export function groundReaction(plate: ForcePlate, loads: PlateLoads, placement: Placement): GroundReaction {
  const { force, centreOfPressure, freeMoment, sampleCount } = loads;
  const { axis, sign: upSign } = placement.up.value;
  const { metres } = placement.unit.value;
  const isLoaded = (sample: number): boolean =>
    [force, centreOfPressure, freeMoment].every((values) => isFinite3(vectorAt(values, sample)));
  const upward = (sample: number): number => upSign * force[sample * 3 + axis];

  const sign = pressingSign(new Float32Array(sampleCount).map((_, sample) => upward(sample)));

  const counts = { loadedCount: 0, pressedCount: 0, doubtfulCount: 0, missingCount: 0 };
  for (let sample = 0; sample < sampleCount; sample++) {
    if (!isFinite3(vectorAt(force, sample))) counts.missingCount++;
    if (!isLoaded(sample)) continue;
    counts.loadedCount++;
    if (Math.abs(upward(sample)) < STEP_NEWTONS) continue;
    counts.pressedCount++;
    if (sign * upward(sample) < 0 || !isOver(plate, vectorAt(centreOfPressure, sample)))
      counts.doubtfulCount++;
  }

  const turn = mapToYUp(placement.up.value);
  const convert = ([x, y, z]: Vec3, factor: number): Vec3 =>
    mapVector(turn, [x * factor, y * factor, z * factor]);
  const unloaded = { force: ZERO, point: convert(centreOf(plate.corners), metres), torque: ZERO };
  return {
    ...counts,
    isReversed: sign < 0,
    at: (sample) =>
      isLoaded(sample)
        ? {
            force: convert(vectorAt(force, sample), sign),
            point: convert(vectorAt(centreOfPressure, sample), metres),
            torque: convert(vectorAt(freeMoment, sample), sign * metres),
          }
        : unloaded,
  };
}

/** A few samples at each foot strike and toe-off are always doubtful. */
const DOUBTFUL_SHARE = 0.1;

interface Plate {
  readonly index: number;
  readonly reaction: GroundReaction;
}

/** As in OpenSim's gait examples: the first plate has no prefix, the second has `1_`. */
const prefixOf = ({ index }: Plate): string => (index === 0 ? '' : `${index}_`);
const xyz = (stem: string): string[] => [`${stem}x`, `${stem}y`, `${stem}z`];

function chunks(
  trial: MarkerTrial,
  placement: Placement,
  name: string,
  plates: readonly Plate[],
): Generator<string> {
  const { samplesPerFrame } = trial.analog;
  const rowCount = trial.frameCount * samplesPerFrame;
  const labels = [
    'time',
    ...plates.map(prefixOf).flatMap((p) => [...xyz(`${p}ground_force_v`), ...xyz(`${p}ground_force_p`)]),
    ...plates.map(prefixOf).flatMap((p) => xyz(`${p}ground_torque_`)),
  ];
  // A header line with `=` in it is a setting.
  const title = `${plainLabel(name).replaceAll('=', '_')}.mot`;
  const settings = ['version=1', `nRows=${rowCount}`, `nColumns=${labels.length}`, 'inDegrees=yes'];
  const head = [title, ...settings, 'endheader', labels.join('\t'), ''].join('\n');
  return frameChunks(head, rowCount, (sample) => {
    let torques = '';
    let text = timeText(trial, placement, sample / samplesPerFrame);
    for (const { reaction } of plates) {
      const { force, point, torque } = reaction.at(sample);
      for (const value of [...force, ...point]) text += `\t${float32Text(value)}`;
      for (const value of torque) torques += `\t${float32Text(value)}`;
    }
    return `${text}${torques}\n`;
  });
}

function plateNotes({ index, reaction }: Plate, { baselineSource }: PlateLoads): string[] {
  const { isReversed, loadedCount, pressedCount, doubtfulCount, missingCount } = reaction;
  const facts = [
    baselineSource === 'named' && t`is zeroed on the baseline frames that the file names.`,
    baselineSource === 'median' && t`is zeroed on its median unloaded reading.`,
    baselineSource === 'none' && t`is not zeroed, as it is never empty for long.`,
    isReversed && t`records the force on the plate, so its force and torque are reversed.`,
    loadedCount === 0 && t`is never loaded.`,
    missingCount > 0 && t`has no value in ${counted(missingCount, 'sample')}, written as unloaded.`,
    doubtfulCount > DOUBTFUL_SHARE * pressedCount &&
      t`pulls down or is pressed outside its edges in ${doubtfulCount} of ${counted(pressedCount, 'loaded sample')}. Its corners, origin or calibration in the file do not fit its signals.`,
  ];
  return facts.flatMap((fact) => (fact ? [t`Force plate ${index + 1} ${fact}`] : []));
}

/** Without its sensors' spacing, a type 3 plate would seem to be pressed at its centre throughout. */
function lacksSpacing({ type, origin }: ForcePlate): boolean {
  return type === 3 && (origin[0] === 0 || origin[1] === 0);
}

/** Each plate's force on the body, centre of pressure and free moment, at every analog sample. */
export function exportMot(
  { clip, placement, name }: ExportSource,
  { removeBaseline = true }: ExportOptions,
): Exported {
  if (clip.kind !== 'markers' || clip.forcePlates.length === 0)
    throw new Refusal(
      'export',
      t`A MOT is written just for the ground reactions of a C3D, and this file has no force plates.`,
    );
  const plates: Plate[] = [];
  const notes: string[] = [];
  clip.forcePlates.forEach((forcePlate, index) => {
    const loads = plateLoads(clip, index, { removeBaseline });
    if (!loads.ok) return void notes.push(t`${loads.reason} It is left out.`);
    if (lacksSpacing(forcePlate)) {
      const reason = t`Force plate ${index + 1} has no sensor spacing in FORCE_PLATFORM:ORIGIN, so no centre of pressure.`;
      return void notes.push(t`${reason} It is left out.`);
    }
    const plate = { index, reaction: groundReaction(forcePlate, loads, placement) };
    plates.push(plate);
    notes.push(...plateNotes(plate, loads));
  });
  if (plates.length === 0) throw new Refusal('export', t`No force plate can be used. ${notes.join(' ')}`);
  if (clip.frameCount * clip.analog.samplesPerFrame === 0)
    throw new Refusal('export', t`A MOT needs at least one analog sample, and this file has none.`);
  const columns = plates.map((plate) => t`plate ${plate.index + 1} is ${prefixOf(plate)}ground_force`);
  return {
    chunks: chunks(clip, placement, name, plates),
    notes: [
      axesNote(placement),
      ...scaleNotes(clip, placement),
      t`Forces act on the body, in N, m and N·m. Columns go by plate, not by foot: ${listedInFull(columns)}.`,
      t`Below ${UNLOADED_NEWTONS} N a plate is written as unloaded: no force or torque, at its centre.`,
      ...notes,
      t`A MOT holds ground reactions alone: no markers, events or other analog channels.`,
    ],
  };
}
