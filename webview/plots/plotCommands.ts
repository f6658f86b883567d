import { t } from '@vscode/l10n';
import { promptForEdit } from '../state/hostRequests';
import { focusSoon, hasFrames, hasMotion, type FromState, type ViewerCommand } from '../viewerCommand';
import { panSpan, zoomSpan } from './timeSpan';

export const PLOTS_TAB = 'plots';

const ZOOM_FACTOR = 0.5;
const PAN_SHARE = 0.25;

const hasPlots: FromState<boolean> = (state) => hasFrames(state) && state.bottomTab === PLOTS_TAB;
const isZoomed: FromState<boolean> = (state) => hasPlots(state) && state.plotSpan !== undefined;
/** A text preview alone has a lock. */
const isTextClip: FromState<boolean> = (state) => hasMotion(state) && state.locked !== undefined;

/** Those with an icon are the buttons of the Plots tab. */
// prettier-ignore
export const PLOT_COMMANDS: readonly ViewerCommand[] = [
  { id: 'plots.choose', label: t`Choose series to plot`, icon: 'pin', key: 'Shift+S', enabled: hasFrames,
    pressed: ({ chooserOpen }) => chooserOpen,
    run: ({ store }) => {
      store.set({ chooserOpen: !(hasPlots(store.state) && store.state.chooserOpen), bottomTab: PLOTS_TAB });
      focusSoon('input.series-filter');
    } },
  { id: 'plots.zoomIn', label: t`Zoom plots in`, icon: 'zoom-in', key: '+', enabled: hasPlots,
    run: (viewer) => zoomSpan(viewer, ZOOM_FACTOR) },
  { id: 'plots.zoomOut', label: t`Zoom plots out`, icon: 'zoom-out', key: '-', enabled: isZoomed,
    run: (viewer) => zoomSpan(viewer, 1 / ZOOM_FACTOR) },
  { id: 'plots.reset', label: t`Plot the whole clip`, icon: 'screen-full', key: '0', enabled: isZoomed,
    run: ({ store }) => store.set({ plotSpan: undefined }) },
  { id: 'plots.earlier', label: t`Pan plots earlier`, key: '<', enabled: isZoomed,
    run: (viewer) => panSpan(viewer, -PAN_SHARE) },
  { id: 'plots.later', label: t`Pan plots later`, key: '>', enabled: isZoomed,
    run: (viewer) => panSpan(viewer, PAN_SHARE) },
];

/** A mark on the wrong side of the range's other end leaves that end at the clip's. */
// prettier-ignore
export const RANGE_COMMANDS: readonly ViewerCommand[] = [
  { id: 'markStart', label: t`Start the range here`, key: 'I', enabled: hasMotion,
    run: ({ playback, store: { state: { frameIndex, range } } }) =>
      playback.mark(frameIndex, range && range.end > frameIndex ? range.end - 1 : Infinity) },
  { id: 'markEnd', label: t`End the range here`, key: 'Shift+I', enabled: hasMotion,
    run: ({ playback, store: { state: { frameIndex, range } } }) =>
      playback.mark(range && range.start <= frameIndex ? range.start : 0, frameIndex) },
  { id: 'cropText', label: t`Crop to the range`, key: 'Shift+C', place: 'edit', offered: isTextClip,
    enabled: (state) => isTextClip(state) && state.range !== undefined,
    run: (viewer) => promptForEdit(viewer, 'crop') },
];
