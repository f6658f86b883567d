import { t } from '@vscode/l10n';
import { mat4, quat, vec3 } from 'gl-matrix';
import { fullTurnOf, interpolateAngle } from '../../model/angles';
import type { Change } from '../../model/change';
import { type AnalogData, secondsAt, withEventTimes } from '../../model/clipBase';
import { MAX_VALUES } from '../../model/evenSteps';
import type { MarkerTrial, SegmentRotations } from '../../model/markerTrial';
import { Refusal } from '../../model/refusal';

/** `Frame Time: 0.008333` means 120 fps. NTSC's 29.97 is ten times further from a whole number than this. */
const RATE_ROUNDING = 1e-4;
/** In frames: a sample this near to an input frame is that frame. */
export const ON_FRAME = 1e-6;

export function nominalRate(rate: number): number {
  return Math.abs(Math.round(rate) - rate) < RATE_ROUNDING * rate ? Math.round(rate) : rate;
}

export function requireRoomAt(frameRate: number, frameCount: number, valuesPerFrame: number): void {
  if (frameCount * Math.max(1, valuesPerFrame) <= MAX_VALUES) return;
  const limit = MAX_VALUES.toLocaleString('en');
  throw new Refusal('operation', t`At ${frameRate} fps this clip would pass the limit of ${limit} values.`);
}

/** The value at a fractional row of a table. A sample on a row copies it; beside a gap there is none. */
function valueAt(table: Float32Array, width: number, row: number, column: number, fullTurn?: number): number {
  const last = table.length / width - 1;
  const before = Math.min(last, Math.floor(row + ON_FRAME));
  const from = table[before * width + column];
  if (row - before < ON_FRAME || before === last) return from;
  const to = table[(before + 1) * width + column];
  return fullTurn ? interpolateAngle(from, to, row - before, fullTurn) : from + (to - from) * (row - before);
}

/** The frames that new frames `first` to `first + count` lie among, as a start and a count. */
function sourceFrames(first: number, count: number, step: number, frameCount: number): [number, number] {
  const start = Math.min(frameCount - 1, Math.floor(first * step + ON_FRAME));
  return [start, Math.min(frameCount, Math.floor((first + count) * step) + 2) - start];
}

/** A pose between two 4×4 matrices. The turn is interpolated as a rotation, so that the axes stay square. */
function interpolatePose(from: Float32Array, to: Float32Array, fraction: number): mat4 {
  const [a, b] = [from, to].map((matrix) => {
    const scale = mat4.getScaling(vec3.create(), matrix);
    // A left-handed frame is a rotation with one axis reversed.
    if (mat4.determinant(matrix) < 0) scale[0] = -scale[0];
    const unscaled = mat4.scale(mat4.create(), matrix, vec3.inverse(vec3.create(), scale));
    const turn = mat4.getRotation(quat.create(), unscaled);
    return { scale, turn: quat.normalize(turn, turn), origin: mat4.getTranslation(vec3.create(), matrix) };
  });
  return mat4.fromRotationTranslationScale(
    mat4.create(),
    quat.slerp(a.turn, a.turn, b.turn, fraction),
    vec3.lerp(a.origin, a.origin, b.origin, fraction),
    vec3.lerp(a.scale, a.scale, b.scale, fraction),
  );
}

function resampleRotations(rotations: SegmentRotations, step: number, frameCount: number): SegmentRotations {
  const { names, samplesPerFrame } = rotations;
  function read(first: number, count: number): Float32Array {
    const matrices = new Float32Array(count * samplesPerFrame * names.length * 16);
    if (count === 0) return matrices;
    const [start, sourceCount] = sourceFrames(first, count, step, frameCount);
    const source = rotations.read(start, sourceCount);
    const last = sourceCount * samplesPerFrame - 1;
    const matrixAt = (row: number, segment: number): Float32Array =>
      source.subarray((row * names.length + segment) * 16, (row * names.length + segment + 1) * 16);
    for (let sample = 0; sample < count * samplesPerFrame; sample++) {
      const row = (first * samplesPerFrame + sample) * step - start * samplesPerFrame;
      const before = Math.min(last, Math.floor(row + ON_FRAME));
      for (let segment = 0; segment < names.length; segment++) {
        const from = matrixAt(before, segment);
        const isCopy = row - before < ON_FRAME || before === last;
        const pose = isCopy ? from : interpolatePose(from, matrixAt(before + 1, segment), row - before);
        const at = (sample * names.length + segment) * 16;
        matrices.set(pose, at);
        if (matrices.subarray(at, at + 16).includes(NaN)) matrices.fill(NaN, at, at + 16);
      }
    }
    return matrices;
  }
  return { ...rotations, read };
}

/** Every frame holds a whole number of samples, so the analog rate rises to the next multiple of the new rate. */
export function resampleAnalog(
  analog: AnalogData,
  step: number,
  frameRate: number,
  frameCount: number,
): AnalogData {
  const samplesPerFrame = Math.max(0, Math.ceil(analog.samplesPerFrame * step - ON_FRAME));
  const sampleStep = (analog.samplesPerFrame * step) / samplesPerFrame;
  return {
    channels: analog.channels,
    samplesPerFrame,
    rate: samplesPerFrame * frameRate,
    read(channel) {
      const samples = analog.read(channel);
      const fullTurn = fullTurnOf(analog.channels[channel]);
      return new Float32Array(frameCount * samplesPerFrame).map((_, index) =>
        valueAt(samples, 1, index * sampleStep, 0, fullTurn),
      );
    },
  };
}

/** The same trial at another rate, by linear interpolation, with angles the short way round. Nothing is filtered. */
export function resampleTrial(trial: MarkerTrial, frameRate: number): Change {
  const oldRate = trial.frameRate.value;
  const step = nominalRate(oldRate) / nominalRate(frameRate);
  const notes: string[] = [];
  const rated: MarkerTrial = { ...trial, frameRate: { value: frameRate, source: 'user' } };
  if (step === 1 || trial.frameCount === 0) return { clip: rated };

  const width = trial.points.length * 3;
  const frameCount = Math.floor((trial.frameCount - 1 + ON_FRAME) / step) + 1;
  const analog = resampleAnalog(trial.analog, step, frameRate, frameCount);
  const { rotations } = trial;
  const rotationValues = rotations ? rotations.names.length * rotations.samplesPerFrame * 16 : 0;
  const frameValues = width + analog.samplesPerFrame * analog.channels.length + rotationValues;
  requireRoomAt(frameRate, frameCount, frameValues);
  if (analog.channels.length > 0 && Math.abs(analog.rate / trial.analog.rate - 1) > 1e-4)
    notes.push(t`Analog channels are resampled to ${analog.rate} Hz, a multiple of the new rate.`);
  if (trial.readResiduals && width > 0) notes.push(t`Resampling leaves out residuals and camera masks.`);
  const fullTurns = trial.points.map(fullTurnOf);

  // The first frame takes the nearest number at the new rate, and keeps its time. Frames counted from 0 stay so.
  const framesBefore = (trial.firstFrame - 1) / step;
  const firstFrame = trial.firstFrame < 1 ? trial.firstFrame : Math.round(framesBefore) + 1;
  const isBetweenFrames = firstFrame >= 1 && Math.abs(firstFrame - 1 - framesBefore) > ON_FRAME;
  return {
    notes,
    clip: withEventTimes({
      ...rated,
      frameCount,
      firstFrame,
      startTime: isBetweenFrames ? secondsAt(trial, oldRate, 0) : trial.startTime,
      readPositions(first, count) {
        if (count === 0) return new Float32Array(0);
        const [start, sourceCount] = sourceFrames(first, count, step, trial.frameCount);
        const source = trial.readPositions(start, sourceCount);
        return new Float32Array(count * width).map((_, at) => {
          const row = (first + Math.floor(at / width)) * step - start;
          return valueAt(source, width, row, at % width, fullTurns[Math.floor((at % width) / 3)]);
        });
      },
      readResiduals: undefined,
      readCameraMasks: undefined,
      rotations: rotations && resampleRotations(rotations, step, trial.frameCount),
      analog,
      events: trial.events.map((event) => ({
        ...event,
        frame: firstFrame + (event.frame - trial.firstFrame) / step,
      })),
      forcePlates: trial.forcePlates.map(({ baseline, ...plate }) => ({
        ...plate,
        baseline: baseline && {
          firstIndex: Math.ceil(baseline.firstIndex / step),
          frameCount: Math.max(1, Math.floor(baseline.frameCount / step)),
        },
      })),
    }),
  };
}
