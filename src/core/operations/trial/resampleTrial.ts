import { t } from '@vscode/l10n';
import { secondsAt } from '../../model/clipBase';
import { type AnalogData, type MarkerTrial, withEventTimes } from '../../model/markerTrial';
import { RepairRefused } from '../repair';
import { meantRate, MOST_VALUES, ON_FRAME } from '../resample';

/** The value at a fractional row of a table. A sample on a row copies it; beside a gap there is none. */
function valueAt(table: Float32Array, width: number, row: number, column: number): number {
  const last = table.length / width - 1;
  const before = Math.min(last, Math.floor(row + ON_FRAME));
  const from = table[before * width + column];
  if (row - before < ON_FRAME || before === last) return from;
  return from + (table[(before + 1) * width + column] - from) * (row - before);
}

/** Every frame holds a whole number of samples, so the analog rate rises to the next multiple of the new rate. */
function resampleAnalog(analog: AnalogData, step: number, frameRate: number, frameCount: number): AnalogData {
  const samplesPerFrame = Math.max(0, Math.ceil(analog.samplesPerFrame * step - ON_FRAME));
  const sampleStep = (analog.samplesPerFrame * step) / samplesPerFrame;
  return {
    channels: analog.channels,
    samplesPerFrame,
    rate: samplesPerFrame * frameRate,
    read(channel) {
      const samples = analog.read(channel);
      return new Float32Array(frameCount * samplesPerFrame).map((_, index) =>
        valueAt(samples, 1, index * sampleStep, 0),
      );
    },
  };
}

/** The same trial at another rate, by linear interpolation. Nothing is filtered. */
export function resampleTrial(
  trial: MarkerTrial,
  frameRate: number,
): { trial: MarkerTrial; notes: string[] } {
  const oldRate = trial.frameRate.value;
  const step = meantRate(oldRate) / meantRate(frameRate);
  const notes: string[] = [];
  if (trial.frameRate.source === 'assumed')
    notes.push(t`The file states no frame rate; ${oldRate} fps is assumed.`);
  const rated: MarkerTrial = { ...trial, frameRate: { value: frameRate, source: 'user' } };
  if (step === 1 || trial.frameCount === 0) return { trial: rated, notes };

  const width = trial.points.length * 3;
  const frameCount = Math.floor((trial.frameCount - 1 + ON_FRAME) / step) + 1;
  const analog = resampleAnalog(trial.analog, step, frameRate, frameCount);
  if (!(frameCount * Math.max(1, width + analog.samplesPerFrame * analog.channels.length) <= MOST_VALUES)) {
    const limit = MOST_VALUES.toLocaleString('en');
    throw new RepairRefused(t`At ${frameRate} fps this trial would pass the limit of ${limit} values.`);
  }
  if (analog.channels.length > 0 && Math.abs(analog.rate / trial.analog.rate - 1) > 1e-4)
    notes.push(t`Analog channels are resampled to ${analog.rate} Hz, a multiple of the new rate.`);
  if (trial.readResiduals) notes.push(t`Resampling leaves out residuals and camera masks.`);
  if (trial.rotations?.names.length) notes.push(t`Resampling leaves out segment rotations.`);

  // The first frame takes the nearest number at the new rate, and keeps its time. Frames counted from 0 stay so.
  const framesBefore = (trial.firstFrame - 1) / step;
  const firstFrame = trial.firstFrame < 1 ? trial.firstFrame : Math.round(framesBefore) + 1;
  const isBetweenFrames = firstFrame >= 1 && Math.abs(firstFrame - 1 - framesBefore) > ON_FRAME;
  return {
    notes,
    trial: withEventTimes({
      ...rated,
      frameCount,
      firstFrame,
      startTime: isBetweenFrames ? secondsAt(trial, oldRate, 0) : trial.startTime,
      readPositions(first, count) {
        if (count === 0) return new Float32Array(0);
        const start = Math.min(trial.frameCount - 1, Math.floor(first * step + ON_FRAME));
        const end = Math.min(trial.frameCount, Math.floor((first + count - 1) * step) + 2);
        const source = trial.readPositions(start, end - start);
        return new Float32Array(count * width).map((_, at) =>
          valueAt(source, width, (first + Math.floor(at / width)) * step - start, at % width),
        );
      },
      readResiduals: undefined,
      readCameraMasks: undefined,
      rotations: undefined,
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
