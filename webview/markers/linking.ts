import { applyLinkEdits, linkOf, withLinkEdit } from '../../src/core/analysis/links/linkEdits';
import type { LinkEdit } from '../../src/core/model/clipBase';
import { sendOverrides } from '../state/hostRequests';
import { mainClip, type ViewerState } from '../state/viewerState';
import type { Viewer } from '../viewer';
import { selectedMarkers } from './hiding';
import { markerFacts } from './markerFacts';
import type { TrialLinks } from './markersState';

function withDrawn(links: Omit<TrialLinks, 'drawn'>): TrialLinks {
  return { ...links, drawn: applyLinkEdits(links.found.links, links.edits, links.keys) };
}

/** Asks for each revision's links. The last ones stay meanwhile, if the points are the same. */
export function followLinks({ store, answers }: Viewer): void {
  store.watch(['figures'], () => {
    const clip = mainClip(store.state);
    if (clip?.figure.kind !== 'markers') return store.set({ trialLinks: undefined });
    const { source } = clip;
    const { keys } = markerFacts(clip);
    const last = store.state.trialLinks;
    if (last?.source !== source || last.keys.join('\0') !== keys.join('\0'))
      store.set({ trialLinks: undefined });

    void answers.ask('markerLinks', {}).then((answer) => {
      if (!answer || mainClip(store.state) !== clip) return;
      const { edits, ...found } = answer;
      const own = store.state.trialLinks;
      // Over a slow link, the answer to one edit can arrive after the next edit.
      const pending = own?.pending === true && JSON.stringify(own.edits) !== JSON.stringify(edits);
      store.set({
        trialLinks: withDrawn({ source, keys, found, pending, edits: pending ? own.edits : edits }),
      });
    });
  });
}

export function setLinkEdits(viewer: Viewer, edits: readonly LinkEdit[]): void {
  const { store } = viewer;
  const { trialLinks } = store.state;
  if (!trialLinks || !mainClip(store.state)) return;
  store.set({ trialLinks: withDrawn({ ...trialLinks, edits, pending: true }), showLinks: true });
  sendOverrides(viewer, { links: edits });
}

export function isPairLinked(state: Readonly<ViewerState>): boolean {
  const pair = selectedMarkers(state);
  if (pair.length !== 2) return false;
  const [low, high] = linkOf(pair[0], pair[1]);
  return state.trialLinks?.drawn.some(([one, other]) => one === low && other === high) ?? false;
}

export function togglePairLink(viewer: Viewer): void {
  const { state } = viewer.store;
  if (!state.trialLinks) return;
  const { keys, edits } = state.trialLinks;
  const [from, to] = selectedMarkers(state).map((index) => keys[index]);
  setLinkEdits(viewer, withLinkEdit(edits, { from, to, linked: !isPairLinked(state) }));
}
