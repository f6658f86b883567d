import { applyLinkEdits, linkOf, withLinkEdit } from '../../../src/core/analysis/links/linkEdits';
import type { LinkEdit } from '../../../src/core/model/clipBase';
import { markerFacts } from '../../figure/markerFacts';
import { answers, sendOverrides } from '../../state/host';
import { mainClip, state } from '../../state/viewerState';
import { onChange } from '../../ui/signals';
import { selectedMarkers } from './hiding';
import { markersState, type TrialLinks } from './state';

function withDrawn(links: Omit<TrialLinks, 'drawn'>): TrialLinks {
  return { ...links, drawn: applyLinkEdits(links.found.links, links.edits, links.keys) };
}

/** Asks for each revision's links. The last ones stay meanwhile, if the points are the same. */
export function followLinks(): void {
  onChange(
    () => [state.figures],
    () => {
      const clip = mainClip();
      if (clip?.figure.kind !== 'markers') return markersState.set({ trialLinks: undefined });
      const { source } = clip;
      const { keys } = markerFacts(clip);
      const last = markersState.trialLinks;
      if (last?.source !== source || last.keys.join('\0') !== keys.join('\0'))
        markersState.set({ trialLinks: undefined });

      void answers.ask('markerLinks', {}).then((answer) => {
        if (!answer || mainClip() !== clip) return;
        const { edits, ...found } = answer;
        const own = markersState.trialLinks;
        // Over a slow link, the answer to one edit can arrive after the next edit.
        const pending = own?.pending === true && JSON.stringify(own.edits) !== JSON.stringify(edits);
        markersState.set({
          trialLinks: withDrawn({ source, keys, found, pending, edits: pending ? own.edits : edits }),
        });
      });
    },
  );
}

export function setLinkEdits(edits: readonly LinkEdit[]): void {
  const { trialLinks } = markersState;
  if (!trialLinks || !mainClip()) return;
  markersState.set({ trialLinks: withDrawn({ ...trialLinks, edits, pending: true }), showLinks: true });
  sendOverrides({ links: edits });
}

export function isPairLinked(): boolean {
  const pair = selectedMarkers();
  if (pair.length !== 2) return false;
  const [low, high] = linkOf(pair[0], pair[1]);
  return markersState.trialLinks?.drawn.some(([one, other]) => one === low && other === high) ?? false;
}

export function togglePairLink(): void {
  if (!markersState.trialLinks) return;
  const { keys, edits } = markersState.trialLinks;
  const [from, to] = selectedMarkers().map((index) => keys[index]);
  setLinkEdits(withLinkEdit(edits, { from, to, linked: !isPairLinked() }));
}
