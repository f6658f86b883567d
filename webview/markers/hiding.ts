import { mainFigure, selectionOf, type ViewerState } from '../state/viewerState';
import type { Viewer } from '../viewer';
import { markerFacts } from './markerFacts';

/** The selection, less joints and model outputs. */
export function selectedMarkers(state: Readonly<ViewerState>): number[] {
  const clip = mainFigure(state)?.clip;
  return clip ? selectionOf(state).filter((index) => markerFacts(clip).subjects.ofPoint[index] >= 0) : [];
}

/** Keeps each revision's figure in step with the hidden markers. */
export function followHiding({ store }: Viewer): void {
  store.watch(['figures', 'hiddenMarkers'], () => {
    const { figures, hiddenMarkers, poseVersion } = store.state;
    const figure = figures.at(0);
    if (!figure) return;
    const keys = new Set(hiddenMarkers?.source === figure.clip.source ? hiddenMarkers.keys : []);
    if (keys.size === 0 && figure.hiddenCount === 0) return;
    figure.hide(markerFacts(figure.clip).keys.map((key) => keys.has(key)));
    store.set({ poseVersion: poseVersion + 1 });
  });
}

function hideWhere({ store }: Viewer, hides: (index: number, isHidden: boolean) => boolean): void {
  const figure = mainFigure(store.state);
  if (!figure) return;
  const { markers, keys } = markerFacts(figure.clip);
  const hidden = markers.filter((index) => hides(index, figure.hidden[index] === 1));
  store.set({ hiddenMarkers: { source: figure.clip.source, keys: hidden.map((index) => keys[index]) } });
}

export function showAll(viewer: Viewer): void {
  hideWhere(viewer, () => false);
}

/** Hides the markers, or shows them if all are hidden. */
export function toggleHidden(viewer: Viewer, indices: readonly number[]): void {
  const hidden = mainFigure(viewer.store.state)?.hidden;
  const hiding = indices.some((index) => !hidden?.[index]);
  const chosen = new Set(indices);
  hideWhere(viewer, (index, isHidden) => (chosen.has(index) ? hiding : isHidden));
}

/** Shows just these markers. Shows all if there are none, or they are alone already. */
export function toggleIsolated(viewer: Viewer, indices: readonly number[]): void {
  const figure = mainFigure(viewer.store.state);
  if (!figure) return;
  const chosen = new Set(indices);
  const alone = markerFacts(figure.clip).markers.every(
    (index) => chosen.has(index) === !figure.hidden[index],
  );
  hideWhere(viewer, (index) => chosen.size > 0 && !alone && !chosen.has(index));
}
