import './plotsTab';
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
    const opening = isPlotsOnly(mainClip(store.state)) && {
      bottomTab: PLOTS_TAB,
      chooserOpen: !store.state.narrow,
    };
    store.set({ plotSpan: undefined, ...opening });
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
      label: () => 'Plots',
      key: 'P',
      offered: (clip) => (clip?.frameCount ?? 0) > 0,
      render: (viewer) => html`<mocap-plots .viewer=${viewer}></mocap-plots>`,
    },
  ],
  start,
};
