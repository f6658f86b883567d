import { t } from '@vscode/l10n';
import { html, type nothing, type TemplateResult } from 'lit';
import type { ToViewer } from '../../src/protocol';
import { fileBanner } from '../files/fileBanner';
import { PLOTS_TAB } from '../plots/plotCommands';
import { isPlotsOnly } from '../plots/plottedSources';
import { mainClip } from '../state/viewerState';
import type { Viewer } from '../viewer';
import { icon } from './icon';

type Notice = Omit<Extract<ToViewer, { type: 'notice' }>, 'type'>;

const GRAPHICS_NOTICES: Readonly<Record<'lost' | 'unavailable', Notice>> = {
  lost: {
    title: t`The 3D view was interrupted`,
    message: t`The graphics driver took the view away. It returns by itself when it can; if not, reopen this tab.`,
  },
  unavailable: {
    title: t`The 3D view needs WebGL 2`,
    message: t`This window has none. Turn on hardware acceleration in VS Code or your browser, then reopen this tab.`,
  },
};

/** What covers the scene when there is nothing to draw, or nothing to draw with. */
export function sceneMessage(viewer: Viewer): TemplateResult | typeof nothing {
  const { state } = viewer.store;
  const { message, graphics } = state;
  const noFigure = mainClip(state)?.placement.noFigure;
  if (message?.type === 'loading') {
    const title = message.title ? t`Reading ${message.title}…` : t`Loading…`;
    return card(viewer, 'loading codicon-modifier-spin', { title, message: '' });
  }
  if (message) return card(viewer, 'info', message);
  if (noFigure) {
    const showPlots = html`<button class="primary" @click=${() => viewer.store.set({ bottomTab: PLOTS_TAB })}>
      ${t`Show Plots`}
    </button>`;
    const notice = { title: t`No figure to draw`, message: noFigure };
    return card(viewer, 'eye-closed', notice, isPlotsOnly(mainClip(state)) ? showPlots : undefined);
  }
  return graphics === 'working' ? fileBanner(viewer) : card(viewer, 'warning', GRAPHICS_NOTICES[graphics]);
}

function card(
  { post }: Viewer,
  codicon: string,
  { title, message, action }: Notice,
  ownButton?: TemplateResult,
): TemplateResult {
  const button =
    action &&
    html`<button class="primary" @click=${() => post({ type: 'action', action: action.action })}>
      ${action.label}
    </button>`;
  return html`<div class="message" role="status">
    ${icon(codicon)}
    <h2>${title}</h2>
    <p>${message}</p>
    ${button ?? ownButton}
  </div>`;
}
