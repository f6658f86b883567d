import { t } from '@vscode/l10n';
import { hasScene, toggles } from '../../shell/command';
import type { Feature } from '../../shell/feature';
import { mainClip, mainFigure } from '../../state/viewerState';
import { bodyLayer } from './bodyLayer';
import { followHiding, selectedMarkers, showAll, toggleHidden, toggleIsolated } from './hiding';
import { followLinks, isPairLinked, setLinkEdits, togglePairLink } from './linking';
import { linksLayer } from './linksLayer';
import { markersState } from './state';

const hasMarkers = (): boolean => hasScene() && mainClip()?.figure.kind === 'markers';

const hasSelection = (): boolean => selectedMarkers().length > 0;
const hasHidden = (): boolean => mainFigure()?.hidden.includes(1) ?? false;
const isSelectionHidden = (): boolean =>
  hasSelection() && selectedMarkers().every((index) => mainFigure()?.hidden[index]);

// prettier-ignore
export const MARKERS: Feature = {
  commands: [
    { id: 'links', label: t`Links`, key: 'Shift+L', place: 'show', enabled: hasMarkers, ...toggles(markersState, 'showLinks') },
    { id: 'hideMarkers', key: 'H', place: 'show', offered: hasMarkers,
      label: () => (isSelectionHidden() ? t`Show the selected markers` : hasSelection() || !hasHidden() ? t`Hide the selected markers` : t`Show all markers`),
      enabled: () => hasSelection() || hasHidden(),
      run: () => (hasSelection() ? toggleHidden(selectedMarkers()) : showAll()) },
    { id: 'isolateMarkers', label: t`Isolate the selection, or show all`, key: 'Shift+H', place: 'show', offered: hasMarkers,
      enabled: () => hasSelection() || hasHidden(),
      run: () => toggleIsolated(selectedMarkers()) },
    { id: 'linkPair', key: 'J', place: 'edit', offered: hasMarkers,
      label: () => (isPairLinked() ? t`Unlink the two selected markers` : t`Link the two selected markers`),
      enabled: () => markersState.trialLinks !== undefined && selectedMarkers().length === 2, run: togglePairLink },
    { id: 'resetLinks', label: t`Reset links`, key: 'Shift+J', place: 'edit', offered: hasMarkers,
      enabled: () => (markersState.trialLinks?.edits.length ?? 0) > 0, run: () => setLinkEdits([]) },
  ],
  figureLayers: [linksLayer, bodyLayer],
  start() {
    followHiding();
    followLinks();
  },
};
