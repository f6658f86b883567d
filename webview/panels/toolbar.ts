import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { mainClip } from '../state/viewerState';
import type { Viewer } from '../viewer';
import { commandButtons } from './commandButtons';
import { commandMenu } from './commandMenu';
import { icon } from './icon';
import { leaveSpaceToPlay } from './leaveSpaceToPlay';

export function toolbar(viewer: Viewer): TemplateResult {
  const clip = mainClip(viewer.store.state);
  const { problems: listed = [], problemCount = 0 } = clip ?? {};
  const serious = listed.filter(({ severity }) => severity === 'error' || severity === 'warning');
  const worst = serious.some(({ severity }) => severity === 'error') ? 'error' : 'warning';
  // A cut list says nothing of the severities that it leaves out, so then every problem counts.
  const count = problemCount > listed.length ? problemCount : serious.length;
  const problems = count === 1 ? t`1 problem` : t`${count} problems`;
  return html`<div class="toolbar" role="toolbar" aria-label=${t`View`}>
    ${commandButtons(viewer, 'view')} ${commandMenu(viewer, 'show')} ${commandMenu(viewer, 'edit')}
    ${commandMenu(viewer, 'more')}
    <span class="title" title=${clip?.title ?? nothing}>${clip?.title}</span>
    <button
      class="tool wide ${worst}"
      aria-label=${problems}
      title="${problems} (3)"
      ?hidden=${count === 0}
      @mousedown=${leaveSpaceToPlay}
      @click=${() => viewer.store.set({ sideOpen: true, sideTab: 'info' })}
    >
      ${icon(worst)} ${count}
    </button>
    ${commandButtons(viewer, 'window')}
  </div>`;
}
