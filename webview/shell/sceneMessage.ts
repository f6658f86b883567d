import { t } from '@vscode/l10n';
import { nothing, type TemplateResult } from 'lit';
import { post } from '../state/host';
import { mainClip, state } from '../state/viewerState';
import { messageCard, primaryButton } from '../ui/controls';
import type { PaneTab } from './panes';

const GRAPHICS_NOTICES = {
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
    return messageCard('loading codicon-modifier-spin', title, '');
  }
  if (message) {
    const { action } = message;
    const button =
      action && primaryButton(action.label, () => post({ type: 'action', action: action.action }));
    return messageCard('info', message.title, message.message, button);
  }
  if (noFigure) {
    const button =
      sceneTab &&
      primaryButton(t`Show ${sceneTab.label(mainClip())}`, () => state.set({ bottomTab: sceneTab.id }));
    return messageCard('eye-closed', t`No figure to draw`, noFigure, button);
  }
  if (graphics === 'working') return nothing;
  return messageCard('warning', GRAPHICS_NOTICES[graphics].title, GRAPHICS_NOTICES[graphics].message);
}
