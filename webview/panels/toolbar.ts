import { html, nothing, type TemplateResult } from 'lit';
import { mainClip } from '../state/viewerState';
import type { Viewer } from '../viewer';
import { commandButtons } from './commandButtons';
import { icon } from './icon';
import { leaveSpaceToPlay } from './leaveSpaceToPlay';

export function toolbar(viewer: Viewer): TemplateResult {
  const clip = mainClip(viewer.store.state);
  const serious =
    clip?.problems.filter(({ severity }) => severity === 'error' || severity === 'warning') ?? [];
  const worst = serious.some(({ severity }) => severity === 'error') ? 'error' : 'warning';
  const problems = `${serious.length} ${serious.length === 1 ? 'problem' : 'problems'}`;
  return html`<div class="toolbar" role="toolbar" aria-label="View">
    ${commandButtons(viewer, 'view')}
    <span class="title" title=${clip?.title ?? nothing}>${clip?.title}</span>
    <button
      class="tool wide ${worst}"
      aria-label=${problems}
      title="${problems} (3)"
      ?hidden=${serious.length === 0}
      @mousedown=${leaveSpaceToPlay}
      @click=${() => viewer.store.set({ sideOpen: true, sideTab: 'info' })}
    >
      ${icon(worst)} ${serious.length}
    </button>
    ${commandButtons(viewer, 'window')}
  </div>`;
}
