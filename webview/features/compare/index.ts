import './compare.css';
import './compareLegend';
import './compareTab';
import { t } from '@vscode/l10n';
import { html, nothing } from 'lit';
import { hasScene, toggles } from '../../shell/command';
import type { Feature } from '../../shell/feature';
import { post } from '../../state/host';
import { playback } from '../../state/playback';
import { state } from '../../state/viewerState';
import { ComparedFigures, groupLayer } from './comparedFigures';
import { followErrors } from './errorScale';
import { chosenClip, chosenErrors, compareState, isComparing } from './state';

let figures: ComparedFigures | undefined;

function chooseNext(): void {
  const { compared } = compareState;
  const next = compared.findIndex((entry) => entry === chosenClip()) + 1;
  compareState.set({ chosenClip: compared[next % compared.length].id });
}

/** Several clips in one scene, and how each differs from the first. */
export const COMPARE: Feature = {
  // prettier-ignore
  commands: [
    { id: 'compare', label: t`Compare with…`, key: 'C', place: 'more.add', enabled: hasScene,
      run: () => post({ type: 'compare', request: { kind: 'add' } }) },
    { id: 'sideBySide', label: t`Side by side`, key: 'Shift+D', place: 'show.comparison', enabled: isComparing, ...toggles(compareState, 'sideBySide') },
    { id: 'errorColors', label: t`Errors on the figures`, key: 'Shift+Q', place: 'show.comparison', enabled: isComparing, ...toggles(compareState, 'showErrors') },
    { id: 'worstFrame', label: t`Go to the worst frame`, key: 'Shift+W', place: 'more.goTo', offered: isComparing,
      enabled: () => isComparing() && chosenErrors()?.worst !== undefined,
      run: () => playback.seek(chosenErrors()?.worst?.frameIndex ?? state.frameIndex) },
    { id: 'nextCompared', label: t`Errors of the next clip`, key: '6', enabled: () => isComparing() && compareState.compared.length > 1,
      run: chooseNext },
  ],
  sideTabs: [
    {
      id: 'compare',
      label: () => t`Compare`,
      key: '5',
      offered: isComparing,
      render: () => html`<mocap-compare></mocap-compare>`,
    },
  ],
  bottomTabs: [
    {
      id: 'errors',
      label: () => t`Errors`,
      key: 'Shift+E',
      offered: isComparing,
      render: () => html`<mocap-error-chart class="column"></mocap-error-chart>`,
    },
  ],
  figureLayers: [groupLayer],
  floats: [() => (isComparing() ? html`<mocap-compare-legend></mocap-compare-legend>` : nothing)],
  receive(message) {
    figures?.receive(message);
    if (message.type !== 'comparison') return;
    const clips = message.clips.map(({ id, colorIndex, offsetSeconds }) => ({
      id,
      colorIndex,
      offsetSeconds,
    }));
    compareState.set({ keptComparison: clips.length > 0 ? { source: message.source, clips } : undefined });
    if (message.reveal) state.set({ sideTab: 'compare', sideOpen: state.narrow ? state.sideOpen : true });
  },
  start() {
    figures = new ComparedFigures();
    followErrors();
    const kept = compareState.keptComparison;
    if (kept) post({ type: 'restoreComparison', kept });
  },
};
