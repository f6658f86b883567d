import { secondsAt } from '../../model/clipBase';
import type { ForcePlate } from '../../model/forcePlate';
import type { MarkerTrial } from '../../model/markerTrial';

function baselineWithin({ baseline }: ForcePlate, start: number, end: number): ForcePlate['baseline'] {
  if (!baseline) return undefined;
  const first = Math.max(start, baseline.firstIndex);
  const frameCount = Math.min(end, baseline.firstIndex + baseline.frameCount) - first;
  return frameCount > 0 ? { firstIndex: first - start, frameCount } : undefined;
}

/** Keeps frame indices `start` to `end`, end excluded. Frames keep their numbers, so events keep their times. */
export function cropFrames(trial: MarkerTrial, start: number, end: number): MarkerTrial {
  const { analog, rotations, readResiduals, readCameraMasks } = trial;
  const { samplesPerFrame } = analog;
  return {
    ...trial,
    frameCount: end - start,
    firstFrame: trial.firstFrame + start,
    startTime: trial.startTime === undefined ? undefined : secondsAt(trial, trial.frameRate.value, start),
    readPositions: (first, count) => trial.readPositions(start + first, count),
    readResiduals: readResiduals && ((first, count) => readResiduals(start + first, count)),
    readCameraMasks: readCameraMasks && ((first, count) => readCameraMasks(start + first, count)),
    analog: {
      ...analog,
      read: (channel) => analog.read(channel).slice(start * samplesPerFrame, end * samplesPerFrame),
    },
    forcePlates: trial.forcePlates.map((plate) => ({
      ...plate,
      baseline: baselineWithin(plate, start, end),
    })),
    rotations: rotations && { ...rotations, read: (first, count) => rotations.read(start + first, count) },
  };
}
