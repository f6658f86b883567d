import { stageClip, stageSteps } from '../../core/analysis/staging/stageClip';
import type { Clip, Overrides } from '../../core/model/clip';
import type { Steps } from '../../core/model/slices';
import type { Stage } from '../../core/model/stage';

// Guessing how a clip stands samples its motion, so it is done once a clip. An edit gives another clip.
const plain = new WeakMap<Clip, Stage>();
const overridden = new WeakMap<Clip, { readonly key: string; readonly stage: Stage }>();

/** Stages a clip ahead of `stageOf`, in steps: a process's first staging takes tens of milliseconds. */
export function* prepareStage(clip: Clip): Steps<void> {
  try {
    if (!plain.has(clip)) plain.set(clip, yield* stageSteps(clip));
  } catch {
    // The clip is still good for its problems. Whoever needs the stage meets the fault again, and reports it.
  }
}

export function stageOf(clip: Clip, overrides: Overrides = {}): Stage {
  const key = JSON.stringify(overrides);
  if (key === '{}') {
    const stage = plain.get(clip) ?? stageClip(clip);
    plain.set(clip, stage);
    return stage;
  }
  let known = overridden.get(clip);
  if (known?.key !== key) overridden.set(clip, (known = { key, stage: stageClip(clip, overrides) }));
  return known.stage;
}
