import type { ReadonlyVec3 } from 'gl-matrix';
import { posePelvis } from '../analysis/cgm/calibrate';
import { type GaitModel, gaitModels, type TrialSpace } from '../analysis/cgm/gaitModel';
import { posesOf } from '../analysis/cgm/markerSet';
import type { FrameSpan } from '../model/frames';
import { scaled } from '../model/geometry';
import type { MarkerTrial } from '../model/markerTrial';
import { unlessRefused } from '../model/refusal';
import { latestFor, type QueryContext } from './queryContext';

const knownModels = latestFor(
  (trial: MarkerTrial, space: TrialSpace) => unlessRefused(() => gaitModels(trial, space)) ?? [],
);

function modelsOf({ clip, placement: { unit, up } }: QueryContext): GaitModel[] {
  return clip.kind === 'markers' ? knownModels(clip, { unit: unit.value, up: up.value }) : [];
}

export const GAIT_MODEL_QUERIES = {
  /** The side of each leg that the gait model can pose, of every subject. */
  modelLegs(context: QueryContext): ('left' | 'right')[] {
    return modelsOf(context).flatMap(({ legs }) => legs.map(({ side }) => (side === 'L' ? 'left' : 'right')));
  },

  /** For each frame and leg: pelvis, thigh, shank and foot as in `segmentPoses`, and then the hip's centre. */
  modelPoses(context: QueryContext, { start, end }: FrameSpan): Float32Array {
    const { clip } = context;
    if (clip.kind !== 'markers') return new Float32Array(0);
    const frames: number[][] = [];
    for (const { markers, millimetres, legs } of modelsOf(context)) {
      const inFileUnit = (place: ReadonlyVec3): ReadonlyVec3 => scaled(place, 1 / millimetres);
      const poses = [...posesOf(clip, markers, millimetres, start, Math.min(end, clip.frameCount) - start)];
      poses.forEach((pose, frame) => {
        const pelvis = posePelvis(pose);
        for (const leg of legs) {
          const { hip, thigh, shank, foot } = leg.segments(pose, pelvis);
          const values = [pelvis, thigh, shank, foot].flatMap(({ x, y, z, origin }) => [
            ...x,
            ...y,
            ...z,
            ...inFileUnit(origin),
          ]);
          (frames[frame] ??= []).push(...values, ...inFileUnit(hip));
        }
      });
    }
    return Float32Array.from(frames.flat());
  },
};
