import { t } from '@vscode/l10n';
import type { Clip } from '../../../model/clip';
import { type Fact, withEventTimes } from '../../../model/clipBase';
import { frameRuns } from '../../../model/frames';
import type { MarkerTrial } from '../../../model/markerTrial';
import { namesOf } from '../../../model/positions';
import { Refusal } from '../../../model/refusal';
import { scaleTrial } from '../../../model/scaleTrial';
import { LENGTH_UNITS, unitSpelt } from '../../../model/units';
import { upAxisName } from '../../../model/upAxis';
import { readPositionsOffOrigin } from '../../zeroGaps';
import type { Exporter, ExportSource } from '../../writing/exporter';
import { float32Text } from '../../writing/float32Text';
import { leftOutNotes, poseNotes, rateNotes } from '../../writing/notes';
import { WORD_MAX } from '../c3dFile';
import type { C3dOutline, FrameRun } from './standardParameters';
import { inheritanceOf } from './inheritParameters';
import { c3dChunks, type StreamedOutline } from './writeC3d';

const MAX_STEPS = 255;
/** Well above single-precision noise in a count of steps, and well below 1 / 255. */
const TOLERANCE = 1e-3;

/** A step in which a byte holds every residual exactly, as it did in the file that they come from. */
function residualStep(trial: MarkerTrial): number | undefined {
  const distinct = new Set<number>();
  for (const [first, count] of frameRuns(trial.frameCount, trial.points.length)) {
    const run = trial.readResiduals?.(first, count) ?? [];
    for (let i = 0; i < run.length; i++) if (run[i] > 0) distinct.add(run[i]);
  }
  if (distinct.size === 0) return undefined;
  const residuals = [...distinct];
  const largest = residuals.reduce((one, other) => Math.max(one, other));
  const fits = (step: number): boolean =>
    residuals.every((residual) => Math.abs(residual / step - Math.round(residual / step)) < TOLERANCE);
  let steps = 1;
  while (steps < MAX_STEPS && !fits(largest / steps)) steps++;
  return largest / steps;
}

/** The units that programs which read C3D agree on. */
const USUAL_UNITS = ['mm', 'cm', 'm'];

/** `scale` multiplies a skeleton's positions. */
function* runsOf(clip: Clip, scale: number): Generator<FrameRun> {
  const trial = clip.kind === 'markers' ? clip : undefined;
  const { analog } = clip;
  const samplesPerFrame = analog?.samplesPerFrame ?? 0;
  const channels = analog?.channels.map((_, index) => analog.read(index)) ?? [];
  const valuesPerFrame = namesOf(clip).length * 4 + channels.length * samplesPerFrame;
  for (const [first, frameCount] of frameRuns(clip.frameCount, valuesPerFrame)) {
    const positions = readPositionsOffOrigin(clip, first, frameCount);
    yield {
      frameCount,
      positions: scale === 1 ? positions : positions.map((value) => value * scale),
      residuals: trial?.readResiduals?.(first, frameCount),
      cameraMasks: trial?.readCameraMasks?.(first, frameCount),
      channels: channels.map((values) => values.subarray(first * samplesPerFrame)),
    };
  }
}

/**
 * Other programs need a unit that they know and an up axis, so a guess is written, and another unit becomes
 * millimetres unless it was asked for. A C3D keeps what it states, or its silence.
 */
function spaceOf({
  clip,
  placement,
  isUnitChosen,
}: ExportSource): Pick<C3dOutline, 'unit' | 'up'> & { scale: number; notes: string[] } {
  const isWritten = ({ source }: Fact<unknown>): boolean => source !== 'assumed' || clip.format !== 'c3d';
  const unit = isWritten(placement.unit) ? placement.unit : clip.unit;
  const up = isWritten(placement.up) ? placement.up : clip.up;
  const notes: string[] = [];
  const { name = '', metres = 1 } = unit?.value ?? {};
  const mayStay = unitSpelt(name) && (isUnitChosen || clip.format === 'c3d');
  const isConverted = unit !== undefined && !USUAL_UNITS.includes(name) && !mayStay;
  if (!unit) notes.push(t`The input states no unit, so POINT:UNITS is blank.`);
  else if (unit.source === 'assumed') notes.push(t`The input's unit is assumed to be ${name}.`);
  if (isConverted) notes.push(t`Lengths are converted from ${name} to millimetres.`);
  if (up?.source === 'assumed')
    notes.push(t`The input states no up axis; POINT:Y_SCREEN assumes ${upAxisName(up.value)}.`);
  return {
    unit: isConverted ? LENGTH_UNITS.mm.name : name,
    up: up?.value,
    scale: isConverted ? metres / LENGTH_UNITS.mm.metres : 1,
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

/** A C3D times its events from capture frame 1, so they follow their frames to its clock. */
function eventsOf(clip: Clip, firstFrame: number): Clip['events'] {
  if (clip.kind === 'markers' && clip.startTime === undefined && firstFrame === clip.firstFrame)
    return clip.events;
  return withEventTimes({ ...clip, startTime: (firstFrame - 1) / clip.frameRate.value }).events;
}

function contentsOf(clip: Clip, firstFrame: number): Partial<StreamedOutline> {
  const recorded = { analog: clip.analog, events: eventsOf(clip, firstFrame) };
  if (clip.kind === 'skeleton') return { ...recorded, points: namesOf(clip).map((name) => ({ name })) };
  const { points, subjects, forcePlates, rotations } = clip;
  return { ...recorded, points, subjects, forcePlates, rotations, pointStep: residualStep(clip) };
}

export const exportC3d: Exporter = (source) => {
  const { unit, up, scale, notes: spaceNotes } = spaceOf(source);
  const clip =
    source.clip.kind === 'markers' && scale !== 1
      ? scaleTrial(source.clip, scale, LENGTH_UNITS.mm)
      : source.clip;
  const firstFrame = firstFrameOf(clip);
  const { frameCount } = clip;
  const outline = {
    ...contentsOf(clip, firstFrame),
    frameRate: source.placement.frameRate.value,
    frameCount,
    firstFrame,
    unit,
    up,
  };
  const notes = [
    ...rateNotes(source),
    ...spaceNotes,
    ...poseNotes(clip),
    ...clockNotes(clip, firstFrame),
    ...leftOutNotes(clip, ['points', 'analog', 'events', 'plates', 'segments', 'residuals', 'parameters']),
  ];
  try {
    const inheritance =
      clip.kind === 'markers' && clip.c3dHead ? inheritanceOf(clip.c3dHead, outline) : undefined;
    const runs = runsOf(clip, clip.kind === 'skeleton' ? scale : 1);
    return { chunks: c3dChunks({ ...outline, inheritance }, runs), notes };
  } catch (error) {
    if (error instanceof RangeError)
      throw new Refusal('export', t`The clip does not fit a C3D file. ${error.message}`);
    throw error;
  }
};
