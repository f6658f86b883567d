import { mainClip, type ViewerState } from '../state/viewerState';
import { overridesOf } from '../timeline/overrides';
import type { Viewer } from '../viewer';

/** Whether the file holds a clip that many places on from the one shown. */
export function hasItemAt(state: Readonly<ViewerState>, step: number): boolean {
  const item = mainClip(state)?.stage.item;
  return item !== undefined && item.index + step >= 0 && item.index + step < item.count;
}

/** Asks the host for another clip of the same file. */
export function stepItem({ store, post }: Viewer, step: number): void {
  const clip = mainClip(store.state);
  if (!clip?.stage.item || !hasItemAt(store.state, step)) return;
  const overrides = { ...overridesOf(clip.stage), item: clip.stage.item.index + step };
  post({ type: 'override', source: clip.source, overrides });
}
