import './fileBanner.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { EARLIER_VERSION, STILL_READING } from '../../src/protocol';
import { icon } from '../panels/icon';
import { mainClip } from '../state/viewerState';
import type { Viewer } from '../viewer';

/** Says so where the clip is just the start of its file, or an earlier version. */
export function fileBanner({ store, post }: Viewer): TemplateResult | typeof nothing {
  const note = mainClip(store.state)?.problems.at(0);
  if (note?.code === STILL_READING)
    return html`<div class="file-banner" role="status">${icon('history')}<span>${note.message}</span></div>`;
  if (note?.code !== EARLIER_VERSION) return nothing;
  return html`<div class="file-banner" role="status">
    ${icon('warning')}<span>${note.message}</span>
    <button class="primary" @click=${() => post({ type: 'action', action: 'reload' })}>
      ${t`Show It as It Is`}
    </button>
  </div>`;
}
