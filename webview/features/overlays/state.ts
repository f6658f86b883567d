import * as z from 'zod/mini';
import type { Figure } from '../../figure/figure';
import { defineState, setting } from '../../state/defineState';
import { playback } from '../../state/playback';
import { state } from '../../state/viewerState';
import { onChange } from '../../ui/signals';

export const overlaysState = defineState({
  showTrails: setting(false, z.boolean()),
  showRootPath: setting(false, z.boolean()),
  showGhosts: setting(false, z.boolean()),
  showJointAxes: setting(false, z.boolean()),
});

/** How far trails and ghosts reach to each side of the playhead. */
export const TRAIL_SECONDS = 1;
export const GHOST_SECONDS = 0.25;
export const GHOSTS_PER_SIDE = 2;

export function framesIn(seconds: number, { clip }: Figure): number {
  return Math.max(1, Math.round(seconds * clip.placement.frameRate.value));
}

/** Has each figure fetch, and wait for, the frames that its trails and ghosts draw. */
export function fetchNearbyFrames(): void {
  onChange(
    () => [state.figures, overlaysState.showTrails, overlaysState.showGhosts],
    () => {
      const { showTrails, showGhosts } = overlaysState;
      let grown = false;
      for (const figure of state.figures) {
        const before = figure.frames.reach;
        figure.frames.reach = Math.max(
          showTrails ? framesIn(TRAIL_SECONDS, figure) : 0,
          showGhosts ? framesIn(GHOST_SECONDS, figure) * GHOSTS_PER_SIDE : 0,
        );
        if (figure.frames.reach <= before) continue;
        // The pose on screen lacks its surroundings, so it is due again.
        figure.shownRevision = undefined;
        grown = true;
      }
      if (grown || state.waitingForFrames) playback.pose();
    },
  );
}
