import { sendOverrides } from '../state/hostRequests';
import { mainClip, type ViewerState } from '../state/viewerState';
import type { Viewer } from '../viewer';

/** Whether the file holds a clip that many places on from the one shown. */
export function hasItemAt(state: Readonly<ViewerState>, step: number): boolean {
  const item = mainClip(state)?.placement.item;
  return item !== undefined && item.index + step >= 0 && item.index + step < item.count;
}

/** Asks the host for another clip of the same file. */
export function stepItem(viewer: Viewer, step: number): void {
  const { state } = viewer.store;
  const item = mainClip(state)?.placement.item;
  if (item && hasItemAt(state, step)) sendOverrides(viewer, { item: item.index + step });
}
