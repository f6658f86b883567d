import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import type { ToViewer } from '../../src/protocol';
import { post } from '../state/host';
import { mainClip, state } from '../state/viewerState';
import { icon } from '../ui/controls';
import type { PaneTab } from './panes';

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

/** What covers the scene when there is nothing to draw, or nothing to draw with. `sceneTab` can take its room. */
export function sceneMessage(sceneTab: PaneTab | undefined): TemplateResult | typeof nothing {
  const { message, graphics } = state;
  const noFigure = mainClip()?.placement.noFigure;
  if (message?.type === 'loading') {
    const title = message.title ? t`Reading ${message.title}…` : t`Loading…`;
    return card('loading codicon-modifier-spin', { title, message: '' });
  }
  if (message) return card('info', message);
  if (noFigure) {
    const showTab =
      sceneTab &&
      html`<button class="primary" @click=${() => state.set({ bottomTab: sceneTab.id })}>
        ${t`Show ${sceneTab.label(mainClip())}`}
      </button>`;
    const notice = { title: t`No figure to draw`, message: noFigure };
    return card('eye-closed', notice, showTab);
  }
  return graphics === 'working' ? nothing : card('warning', GRAPHICS_NOTICES[graphics]);
}

function card(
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
