import { t } from '@vscode/l10n';
import type { Feature } from '../feature';
import { mainClip, mainFigure } from '../state/viewerState';
import { hasScene, toggles, type FromState } from '../viewerCommand';
import { bodyLayer } from './bodyLayer';
import { followHiding, selectedMarkers, showAll, toggleHidden, toggleIsolated } from './hiding';
import { hasItemAt, stepItem } from './items';
import { followLinks, isPairLinked, setLinkEdits, togglePairLink } from './linking';
import { linksLayer } from './linksLayer';

const hasMarkers: FromState<boolean> = (state) =>
  hasScene(state) && mainClip(state)?.figure.kind === 'markers';
const isBatch: FromState<boolean> = (state) => mainClip(state)?.placement.item !== undefined;
const hasSelection: FromState<boolean> = (state) => selectedMarkers(state).length > 0;
const hasHidden: FromState<boolean> = (state) => (mainFigure(state)?.hiddenCount ?? 0) > 0;
const isSelectionHidden: FromState<boolean> = (state) =>
  hasSelection(state) && selectedMarkers(state).every((index) => mainFigure(state)?.hidden[index]);

// prettier-ignore
export const MARKERS: Feature = {
  commands: [
    { id: 'links', label: t`Links`, key: 'Shift+L', place: 'show', enabled: hasMarkers, ...toggles('showLinks') },
    { id: 'hideMarkers', key: 'H', place: 'show', offered: hasMarkers,
      label: (state) => (isSelectionHidden(state) ? t`Show the selected markers` : hasSelection(state) || !hasHidden(state) ? t`Hide the selected markers` : t`Show all markers`),
      enabled: (state) => hasSelection(state) || hasHidden(state),
      run: (viewer) => (hasSelection(viewer.store.state) ? toggleHidden(viewer, selectedMarkers(viewer.store.state)) : showAll(viewer)) },
    { id: 'isolateMarkers', label: t`Isolate the selection, or show all`, key: 'Shift+H', place: 'show', offered: hasMarkers,
      enabled: (state) => hasSelection(state) || hasHidden(state),
      run: (viewer) => toggleIsolated(viewer, selectedMarkers(viewer.store.state)) },
    { id: 'linkPair', key: 'J', place: 'edit', offered: hasMarkers,
      label: (state) => (isPairLinked(state) ? t`Unlink the two selected markers` : t`Link the two selected markers`),
      enabled: (state) => state.trialLinks !== undefined && selectedMarkers(state).length === 2, run: togglePairLink },
    { id: 'resetLinks', label: t`Reset links`, key: 'Shift+J', place: 'edit', offered: hasMarkers,
      enabled: ({ trialLinks }) => (trialLinks?.edits.length ?? 0) > 0, run: (viewer) => setLinkEdits(viewer, []) },
    { id: 'previousItem', label: t`Previous clip of the batch`, key: 'Shift+PageUp', place: 'more', offered: isBatch,
      enabled: (state) => hasItemAt(state, -1), run: (viewer) => stepItem(viewer, -1) },
    { id: 'nextItem', label: t`Next clip of the batch`, key: 'Shift+PageDown', place: 'more', offered: isBatch,
      enabled: (state) => hasItemAt(state, 1), run: (viewer) => stepItem(viewer, 1) },
  ],
  commandState: ['showLinks', 'trialLinks', 'hiddenMarkers'],
  figureLayers: [linksLayer, bodyLayer],
  start(viewer) {
    followHiding(viewer);
    followLinks(viewer);
  },
};
