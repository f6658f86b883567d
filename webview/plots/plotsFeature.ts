import './plotsTab';
import { t } from '@vscode/l10n';
import { html } from 'lit';
import type { Feature } from '../feature';
import { mainClip } from '../state/viewerState';
import type { Viewer } from '../viewer';
import { PLOT_COMMANDS, PLOTS_TAB, RANGE_COMMANDS } from './plotCommands';
import { isPlotsOnly } from './plottedSources';
import { followPlayhead } from './timeSpan';

function start(viewer: Viewer): void {
  const { store } = viewer;
  let frameCount: number | undefined;
  store.watch(['source'], () => {
    const clip = mainClip(store.state);
    store.set({ plotSpan: undefined });
    if (clip?.figure.kind !== 'markers' || !isPlotsOnly(clip)) return;
    // Plates make a good first picture; without them, the user has channels to choose from.
    store.set({ bottomTab: PLOTS_TAB, chooserOpen: clip.figure.counts.plates === 0 && !store.state.narrow });
  });
  store.watch(['figures'], () => {
    const before = frameCount;
    frameCount = mainClip(store.state)?.frameCount;
    if (frameCount !== before) store.set({ plotSpan: undefined });
  });
  store.watch(['frameIndex'], () => followPlayhead(viewer));
}

export const PLOTS: Feature = {
  commands: [...PLOT_COMMANDS, ...RANGE_COMMANDS],
  commandState: ['plotSpan'],
  bottomTabs: [
    {
      id: PLOTS_TAB,
      label: () => t`Plots`,
      key: 'P',
      offered: (clip) => (clip?.frameCount ?? 0) > 0,
      render: (viewer) => html`<mocap-plots .viewer=${viewer}></mocap-plots>`,
    },
  ],
  start,
};
