import { stageClip } from '../../core/analysis/staging/stageClip';
import type { ClipFacts } from '../../core/language/wording';
import type { Overrides, SkeletonClip } from '../../core/model/clip';

const cache = new WeakMap<SkeletonClip, { readonly key: string; readonly facts: ClipFacts }>();

/** The rate and unit that the preview shows too. Guessing them samples the motion, so it is done once a clip. */
export function factsOf(clip: SkeletonClip, overrides: Overrides): ClipFacts {
  const key = JSON.stringify(overrides);
  let cached = cache.get(clip);
  if (cached?.key !== key) {
    cached = { key, facts: stageClip(clip, overrides) };
    cache.set(clip, cached);
  }
  return cached.facts;
}
