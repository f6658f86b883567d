import { html, type TemplateResult } from 'lit';
import { icon } from './icon';

/** Greyed while there is nothing to run. */
export function toolButton(codicon: string, label: string, run: (() => void) | undefined): TemplateResult {
  return html`<button class="tool" aria-label=${label} title=${label} ?disabled=${!run} @click=${run}>
    ${icon(codicon)}
  </button>`;
}
