import type { Figure } from '../figure/figure';
import type { Viewer } from '../viewer';

/** How far trails and ghosts reach to each side of the playhead. */
export const TRAIL_SECONDS = 1;
export const GHOST_SECONDS = 0.25;
export const GHOSTS_PER_SIDE = 2;

export function framesIn(seconds: number, { clip }: Figure): number {
  return Math.max(1, Math.round(seconds * clip.placement.frameRate.value));
}

/** Has each figure fetch, and wait for, the frames that its trails and ghosts draw. */
export function fetchNearbyFrames({ store, playback }: Viewer): void {
  store.watch(['figures', 'showTrails', 'showGhosts'], () => {
    const { figures, showTrails, showGhosts } = store.state;
    let grown = false;
    for (const figure of figures) {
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
    if (grown || store.state.waitingForFrames) playback.pose();
  });
}
