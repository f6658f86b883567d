import { placeClip } from '../../core/analysis/placement/placeClip';
import type { Clip } from '../../core/model/clip';
import type { Overrides } from '../../core/model/clipBase';
import type { Steps } from '../../core/model/slices';
import type { Placement } from '../../core/model/placement';

// Guessing how a clip stands samples its motion, so it is done once a clip. An edit gives another clip.
const known = new WeakMap<Clip, Map<string, Placement>>();

/** Places a clip ahead of `placementOf`, in a step of its own: a process's first placement takes tens of milliseconds. */
export function* preparePlacement(clip: Clip): Steps<void> {
  yield;
  try {
    placementOf(clip);
  } catch {
    // The clip is still good for its problems. Whoever needs the placement meets the fault again, and reports it.
  }
  yield;
}

export function placementOf(clip: Clip, overrides: Overrides = {}): Placement {
  const key = JSON.stringify(overrides);
  const placements = known.get(clip) ?? new Map<string, Placement>();
  const placement = placements.get(key) ?? placeClip(clip, overrides);
  known.set(clip, placements.set(key, placement));
  return placement;
}
