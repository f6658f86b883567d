import { frameNumberOf, type SkeletonClip } from '../../core/model/clip';
import type { FrameSpan } from '../../core/model/frames';
import { applyRepairs, type RepairRequest } from '../../core/operations/applyRepairs';
import type { Repaired } from '../../core/operations/repair';
import type { ConvertFlags } from './output';
import { overridesOf } from './repairFlags';

/** A crop takes frame numbers, which an AMC can repeat, so the frames go by their indices while it is made. */
function cropByIndex(clip: SkeletonClip, { start, end }: FrameSpan): SkeletonClip {
  const indexed = { ...clip, firstFrame: 0, frameNumbers: undefined };
  return {
    ...applyRepairs(indexed, [{ kind: 'crop', firstFrame: start, lastFrame: end - 1 }]).clip,
    firstFrame: clip.format === 'amc' ? frameNumberOf(clip, start) : clip.firstFrame,
    frameNumbers: clip.frameNumbers && Array.from(clip.frameNumbers).slice(start, end),
  };
}

/** Crops, applies the requests under the facts that the flags state, and passes on the notes. */
export function repairClip(
  clip: SkeletonClip,
  frames: FrameSpan | undefined,
  requests: readonly RepairRequest[],
  flags: ConvertFlags,
): Repaired {
  const overrides = overridesOf(flags);
  const repaired = applyRepairs(frames ? cropByIndex(clip, frames) : clip, requests, overrides);
  for (const note of repaired.notes ?? []) flags.note(note);
  if (!frames) return repaired;
  const frameSources = Int32Array.from(
    { length: repaired.clip.frameCount },
    (_, index) => frames.start + (repaired.frameSources?.[index] ?? index),
  );
  return { ...repaired, frameSources };
}
