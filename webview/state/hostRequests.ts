import type { C3dEdit } from '../../src/core/formats/c3d/edits/c3dEdit';
import type { Fact, Overrides } from '../../src/core/model/clip';
import type { Placement } from '../../src/core/model/placement';
import type { Viewer } from '../viewer';
import { focusOf, mainClip } from './viewerState';

/** What the user has set so far, which every `override` message must repeat. */
function overridesOf({ frameRate, unit, up, rootView, item }: Placement): Overrides {
  const own = <T>({ source, value }: Fact<T>): T | undefined => (source === 'user' ? value : undefined);
  return {
    frameRate: own(frameRate),
    unit: own(unit),
    up: own(up),
    rootView: rootView && own(rootView),
    item: item?.index,
  };
}

/** Has the host remember more of what the user says about the main clip's file. */
export function sendOverrides({ store, post }: Viewer, change: Overrides): void {
  const clip = mainClip(store.state);
  if (clip)
    post({ type: 'override', source: clip.source, overrides: { ...overridesOf(clip.placement), ...change } });
}

/** The host asks the user for the rest of an edit, starting from what is picked here. */
export function promptForEdit({ store, post }: Viewer, kind: C3dEdit['kind']): void {
  const clip = mainClip(store.state);
  if (clip) post({ type: 'prompt', revision: clip.revision, kind, focus: focusOf(store.state) });
}
