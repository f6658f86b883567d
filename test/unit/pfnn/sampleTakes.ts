import { readFileSync } from 'node:fs';
import { readText } from '../../../src/core/formats/text/readText';
import type { SkeletonClip } from '../../../src/core/model/clip';
import type { TrainingClip } from '../../../src/core/pfnn/data/oneSkeleton';
import { takeSetOf, type TakeSet } from '../../../src/core/pfnn/data/takeSet';
import type { Model } from '../../../src/core/pfnn/model';
import { DEFAULT_TRAINING, train, type TrainingOptions } from '../../../src/core/pfnn/training';
import { textFormatFor } from '../../support/textFormats';

export function readClip(path: string, skeletonClip?: SkeletonClip): SkeletonClip {
  return readText(textFormatFor(path), readFileSync(path, 'utf8'), { skeletonClip }).clip;
}

export function sampleWalks(...names: string[]): TrainingClip[] {
  return names.map((name) => ({ name, clip: readClip(`samples/walks/${name}.bvh`) }));
}

export function smallSet(): TakeSet {
  return takeSetOf(sampleWalks('slow-left', 'easy-straight', 'fast-right'), { mirror: false, seed: 1 });
}

/** Too briefly trained to walk, but whole. */
export function briefModel(set: TakeSet, options: Partial<TrainingOptions> = {}): Model {
  const run = train(set, { ...DEFAULT_TRAINING, steps: 2, rollout: 2, ...options });
  for (let report = run.next(); ; report = run.next()) if (report.done) return report.value;
}
