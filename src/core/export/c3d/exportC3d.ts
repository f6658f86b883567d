import { t } from '@vscode/l10n';
import type { C3dOutline, FrameRun } from '../../formats/c3d/c3dDescription';
import { WORD_MAX } from '../../formats/c3d/c3dFile';
import { c3dPieces } from '../../formats/c3d/writeC3d';
import type { Clip, Fact } from '../../model/clip';
import { frameRuns } from '../../model/frames';
import { withEventTimes } from '../../model/markerTrial';
import { namesOf, readPositions } from '../../model/positions';
import { LENGTH_UNITS } from '../../model/units';
import { upAxisName } from '../../model/upAxis';
import { type Exporter, ExportRefused, type ExportSource } from '../exporter';
import { float32Text } from '../float32Text';
import { leftOutNotes, numberingNotes, poseNotes, rateNotes } from '../sourceNotes';
import { residualStep } from './residualStep';

const UNIT_NAMES = (['mm', 'cm', 'dm', 'm', 'in', 'ft'] as const).map(
  (key): string => LENGTH_UNITS[key].name,
);

function* runsOf(clip: Clip): Generator<FrameRun> {
  const trial = clip.kind === 'markers' ? clip : undefined;
  const samplesPerFrame = trial?.analog.samplesPerFrame ?? 0;
  const channels = trial?.analog.channels.map((_, index) => trial.analog.read(index)) ?? [];
  const valuesPerFrame = namesOf(clip).length * 4 + channels.length * samplesPerFrame;
  for (const [first, frameCount] of frameRuns(clip.frameCount, valuesPerFrame)) {
    yield {
      frameCount,
      positions: readPositions(clip, first, frameCount),
      residuals: trial?.readResiduals?.(first, frameCount),
      cameraMasks: trial?.readCameraMasks?.(first, frameCount),
      channels: channels.map((values) => values.subarray(first * samplesPerFrame)),
    };
  }
}

/** Other programs need a unit and an up axis, so a guess is written; but a C3D keeps what it states, or its silence. */
function spaceOf({ clip, stage }: ExportSource): Pick<C3dOutline, 'unit' | 'up'> & { notes: string[] } {
  const { unit, up } = stage;
  const isWritten = ({ source }: Fact<unknown>): boolean => source !== 'assumed' || clip.format !== 'c3d';
  const { name, metres } = unit.value;
  const hasName = UNIT_NAMES.includes(name);
  const notes: string[] = [];
  if (!isWritten(unit)) {
    if (!clip.unit) notes.push(t`The input states no unit, so POINT:UNITS is blank.`);
  } else if (!hasName) {
    const mm = float32Text(metres * 1000);
    const size =
      unit.source === 'assumed' ? t`${name}, assumed, of ${mm} mm each` : t`${name}, of ${mm} mm each`;
    notes.push(t`C3D has no name for the input's unit (${size}), so POINT:UNITS is blank.`);
  } else if (unit.source === 'assumed') notes.push(t`The input states no unit; POINT:UNITS assumes ${name}.`);
  if (isWritten(up) && up.source === 'assumed') {
    notes.push(t`The input states no up axis; POINT:Y_SCREEN assumes ${upAxisName(up.value)}.`);
  }
  const unitName = (isWritten(unit) ? unit : clip.unit)?.value.name ?? '';
  return {
    unit: UNIT_NAMES.includes(unitName) ? unitName : '',
    up: (isWritten(up) ? up : clip.up)?.value,
    notes,
  };
}

/**
 * A C3D's clock is its frame numbers, so a start time decides them. Without one, another format's numbering is kept
 * where it fits the header, which is all that some programs read.
 */
function firstFrameOf({ format, firstFrame, frameCount, frameRate, startTime }: Clip): number {
  if (frameCount === 0) return 1;
  if (startTime !== undefined) {
    const number = Math.round(startTime * frameRate.value) + 1;
    return number >= 1 && number + frameCount < 2 ** 31 ? number : 1;
  }
  return format === 'c3d' || (firstFrame >= 1 && firstFrame + frameCount <= WORD_MAX) ? firstFrame : 1;
}

function clockNotes(clip: Clip, firstFrame: number): string[] {
  const startTime = (firstFrame - 1) / clip.frameRate.value;
  if (clip.startTime !== undefined && Math.abs(startTime - clip.startTime) > 1e-6) {
    const [from, to] = [clip.startTime, startTime].map(float32Text);
    return [t`A C3D counts time in whole frames from zero, so the start moves from ${from} s to ${to} s.`];
  }
  return firstFrame === clip.firstFrame
    ? []
    : [t`Frames are numbered from ${firstFrame}, not ${clip.firstFrame}.`];
}

function contentsOf(clip: Clip): Partial<C3dOutline> {
  if (clip.kind === 'skeleton') return { points: namesOf(clip).map((name) => ({ name })) };
  const { points, subjects, analog, forcePlates } = clip;
  const { events } = clip.startTime === undefined ? clip : withEventTimes({ ...clip, startTime: undefined });
  return { points, subjects, analog, events, forcePlates, residualStep: residualStep(clip) };
}

export const exportC3d: Exporter = (source) => {
  const { clip, stage } = source;
  if (clip.kind === 'markers' && clip.rotations && clip.points.length + clip.analog.channels.length === 0) {
    throw new ExportRefused(
      t`The input has just segment rotations, which a fresh C3D leaves out. Convert it without --normalize.`,
    );
  }
  const { unit, up, notes: spaceNotes } = spaceOf(source);
  const firstFrame = firstFrameOf(clip);
  const outline = {
    ...contentsOf(clip),
    frameRate: stage.frameRate.value,
    frameCount: clip.frameCount,
    firstFrame,
    unit,
    up,
  };
  const notes = [
    ...rateNotes(source),
    ...spaceNotes,
    ...poseNotes(clip),
    ...numberingNotes(clip),
    ...clockNotes(clip, firstFrame),
    ...leftOutNotes(clip, ['points', 'analog', 'events', 'plates', 'residuals']),
  ];
  try {
    return { pieces: c3dPieces(outline, runsOf(clip)), notes };
  } catch (error) {
    if (error instanceof RangeError)
      throw new ExportRefused(t`The clip does not fit a C3D file. ${error.message}`);
    throw error;
  }
};
