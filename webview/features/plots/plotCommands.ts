import { t } from '@vscode/l10n';
import { hasFrames, hasMotion, type ViewerCommand } from '../../shell/command';
import { playback } from '../../state/playback';
import { state } from '../../state/viewerState';
import { focusSoon } from '../../ui/controls';
import { plotsState } from './state';
import { panSpan, zoomSpan } from './timeSpan';

export const PLOTS_TAB = 'plots';

const ZOOM_FACTOR = 0.5;
const PAN_SHARE = 0.25;

const hasPlots = (): boolean => hasFrames() && state.bottomTab === PLOTS_TAB;
const isZoomed = (): boolean => hasPlots() && plotsState.plotSpan !== undefined;

/** Those with an icon are the buttons of the Plots tab. */
// prettier-ignore
export const PLOT_COMMANDS: readonly ViewerCommand[] = [
  { id: 'plots.choose', label: t`Choose series to plot`, icon: 'pin', key: 'Shift+S', enabled: hasFrames,
    pressed: () => plotsState.chooserOpen,
    run: () => {
      plotsState.set({ chooserOpen: !(hasPlots() && plotsState.chooserOpen) });
      state.set({ bottomTab: PLOTS_TAB });
      focusSoon('input.series-filter');
    } },
  { id: 'plots.zoomIn', label: t`Zoom plots in`, icon: 'zoom-in', key: '+', enabled: hasPlots,
    run: () => zoomSpan(ZOOM_FACTOR) },
  { id: 'plots.zoomOut', label: t`Zoom plots out`, icon: 'zoom-out', key: '-', enabled: isZoomed,
    run: () => zoomSpan(1 / ZOOM_FACTOR) },
  { id: 'plots.reset', label: t`Plot the whole clip`, icon: 'screen-full', key: '0', enabled: isZoomed,
    run: () => plotsState.set({ plotSpan: undefined }) },
  { id: 'plots.earlier', label: t`Pan plots earlier`, key: '<', enabled: isZoomed,
    run: () => panSpan(-PAN_SHARE) },
  { id: 'plots.later', label: t`Pan plots later`, key: '>', enabled: isZoomed,
    run: () => panSpan(PAN_SHARE) },
];

/** A mark on the wrong side of the range's other end leaves that end at the clip's. */
// prettier-ignore
export const RANGE_COMMANDS: readonly ViewerCommand[] = [
  { id: 'markStart', label: t`Start the range here`, key: 'I', enabled: hasMotion,
    run: () => {
      const { frameIndex, range } = state;
      playback.mark(frameIndex, range && range.end > frameIndex ? range.end - 1 : Infinity);
    } },
  { id: 'markEnd', label: t`End the range here`, key: 'Shift+I', enabled: hasMotion,
    run: () => {
      const { frameIndex, range } = state;
      playback.mark(range && range.start <= frameIndex ? range.start : 0, frameIndex);
    } },
];
