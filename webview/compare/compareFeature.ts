import './compare.css';
import './compareTab';
import './errorChart';
import { t } from '@vscode/l10n';
import { html } from 'lit';
import type { WireClip } from '../../src/protocol';
import type { Feature } from '../feature';
import { mainClip } from '../state/viewerState';
import type { Viewer } from '../viewer';
import { hasScene, toggles, type FromState } from '../viewerCommand';
import { ComparedFigures } from './comparedFigures';
import { chosenClipOf, chosenErrorsOf } from './compareState';
import { followErrors } from './errorColors';
import { groupLayer } from './groupLayer';

let viewer: Viewer | undefined;
let figures: ComparedFigures | undefined;

const isComparing: FromState<boolean> = (state) => mainClip(state) !== undefined && state.compared.length > 0;
/** A tab is asked with the clip alone. */
const isReference = (clip: WireClip | undefined): boolean =>
  clip !== undefined && viewer !== undefined && isComparing(viewer.store.state);

function chooseNext({ store }: Viewer): void {
  const { compared } = store.state;
  const chosen = chosenClipOf(store.state);
  store.set({
    chosenClip: compared[(compared.findIndex((entry) => entry === chosen) + 1) % compared.length].id,
  });
}

/** Several clips in one scene, and how each differs from the first. */
export const COMPARE: Feature = {
  // prettier-ignore
  commands: [
    { id: 'compare', label: t`Compare with…`, key: 'C', place: 'more', enabled: hasScene,
      run: ({ post }) => post({ type: 'compare', request: { kind: 'add' } }) },
    { id: 'sideBySide', label: t`Side by side`, key: 'Shift+D', place: 'show', enabled: isComparing, ...toggles('sideBySide') },
    { id: 'errorColors', label: t`Errors on the figures`, key: 'Shift+Q', place: 'show', enabled: isComparing, ...toggles('showErrors') },
    { id: 'worstFrame', label: t`Go to the worst frame`, key: 'Shift+W', place: 'more', offered: isComparing,
      enabled: (state) => isComparing(state) && chosenErrorsOf(state)?.worst !== undefined,
      run: ({ store, playback }) => playback.seek(chosenErrorsOf(store.state)?.worst?.frameIndex ?? store.state.frameIndex) },
    { id: 'nextCompared', label: t`Errors of the next clip`, key: '6', enabled: (state) => isComparing(state) && state.compared.length > 1,
      run: chooseNext },
  ],
  commandState: ['compared', 'comparedErrors', 'chosenClip', 'sideBySide', 'showErrors'],
  sideTabs: [
    {
      id: 'compare',
      label: () => t`Compare`,
      key: '5',
      offered: isReference,
      render: (viewer) => html`<mocap-compare .viewer=${viewer}></mocap-compare>`,
    },
  ],
  bottomTabs: [
    {
      id: 'errors',
      label: () => t`Errors`,
      key: 'Shift+E',
      offered: isReference,
      render: (viewer) => html`<mocap-error-chart .viewer=${viewer}></mocap-error-chart>`,
    },
  ],
  figureLayers: [groupLayer],
  receive({ store }, message) {
    figures?.receive(message);
    if (message.type !== 'comparison') return;
    const clips = message.clips.map(({ id, colorIndex, offsetSeconds }) => ({
      id,
      colorIndex,
      offsetSeconds,
    }));
    store.set({ keptComparison: clips.length > 0 ? { source: message.source, clips } : undefined });
    if (message.reveal)
      store.set({ sideTab: 'compare', sideOpen: store.state.narrow ? store.state.sideOpen : true });
  },
  start(started) {
    viewer = started;
    figures = new ComparedFigures(started);
    followErrors(started);
    const kept = started.store.state.keptComparison;
    if (kept) started.post({ type: 'restoreComparison', kept });
  },
};
