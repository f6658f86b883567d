import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import type { HostAction, Notice } from '../../src/protocol';
import { post } from '../state/host';
import { mainClip, state } from '../state/viewerState';
import { messageCard, primaryButton, SPINNER } from '../ui/controls';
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

function noticeTable({ columns, rows }: NonNullable<Notice['table']>): TemplateResult {
  return html`<table>
    <thead>
      <tr>
        ${columns.map((column) => html`<th scope="col">${column}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows.map(
        (row) =>
          html`<tr>
            ${row.map((cell) => html`<td>${cell}</td>`)}
          </tr>`,
      )}
    </tbody>
  </table>`;
}

/** The table comes last, as a long one would push the buttons out of sight. */
function noticeCard({ title, message, action, link, table }: Notice): TemplateResult {
  const ask = (asked: HostAction) => (): void => post({ type: 'action', action: asked });
  const rest = html`${action && primaryButton(action.label, ask(action.action))}
  ${link && html`<button class="link" @click=${ask(link.action)}>${link.label}</button>`}
  ${table && noticeTable(table)}`;
  return messageCard('info', title, message, rest);
}

/** What covers the scene when there is nothing to draw, or nothing to draw with. `sceneTab` can take its room. */
export function sceneMessage(sceneTab: PaneTab | undefined): TemplateResult | typeof nothing {
  const { message, graphics } = state;
  const noFigure = mainClip()?.placement.noFigure;
  if (message?.type === 'loading') {
    const title = message.title ? t`Reading ${message.title}…` : t`Loading…`;
    return messageCard(SPINNER, title, '');
  }
  if (message) return noticeCard(message);
  if (noFigure) {
    const button =
      sceneTab &&
      primaryButton(t`Show ${sceneTab.label(mainClip())}`, () => state.set({ bottomTab: sceneTab.id }));
    return messageCard('eye-closed', t`No figure to draw`, noFigure, button);
  }
  if (graphics === 'working') return nothing;
  return messageCard('warning', GRAPHICS_NOTICES[graphics].title, GRAPHICS_NOTICES[graphics].message);
}
