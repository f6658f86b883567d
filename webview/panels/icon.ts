import { html, type TemplateResult } from 'lit';

export function icon(codicon: string): TemplateResult {
  return html`<span class="codicon codicon-${codicon}" aria-hidden="true"></span>`;
}
