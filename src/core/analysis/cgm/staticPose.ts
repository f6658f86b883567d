import { t } from '@vscode/l10n';
import { median, quantile, seenMedian } from '../../model/arithmetic';
import { spreadIndices } from '../../model/frames';
import { isMarker, type MarkerTrial } from '../../model/markerTrial';
import { Refusal } from '../../model/refusal';
import type { Vec3 } from '../../model/skeleton';
import { directionOf } from '../../model/upAxis';
import { placeClip } from '../placement/placeClip';

/** What the model needs of a static trial, as plain data that can go to a worker. */
export interface StaticPose extends Pick<MarkerTrial, 'points' | 'subjects' | 'c3dHead'> {
  /** points × 3, in mm: where each usually is, or NaN. */
  readonly positions: Float32Array;
  readonly up: Vec3;
}

const SAMPLED_FRAMES = 200;
/** Standing sways by a tenth of this. */
const MAX_TRAVEL_MM = 150;

/** Throws `Refusal` for a trial in which the subject does not stand still. */
export function staticPoseOf(trial: MarkerTrial): StaticPose {
  const { points, subjects, c3dHead } = trial;
  const { unit, up } = placeClip(trial);
  const frames = spreadIndices(trial.frameCount, SAMPLED_FRAMES).map((index) =>
    trial.readPositions(index, 1),
  );
  const coordinates = Array.from({ length: points.length * 3 }, (_, at) =>
    frames.map((frame) => frame[at] * unit.value.metres * 1000).filter(Number.isFinite),
  );
  const travels = points.flatMap((point, index) => {
    const own = coordinates.slice(index * 3, index * 3 + 3);
    const spans = own.map((values) => quantile(values, 0.8) - quantile(values, 0.2));
    return isMarker(point) && own[0].length > 0 ? [Math.hypot(...spans)] : [];
  });
  if (median(travels) > MAX_TRAVEL_MM)
    throw new Refusal(
      'bad-request',
      t`The markers of the static trial move by about ${Math.round(median(travels) / 10)} cm; expected a subject who stands still.`,
    );
  const positions = Float32Array.from(coordinates, (values) => seenMedian(values));
  return { points, subjects, c3dHead, positions, up: directionOf(up.value) };
}
