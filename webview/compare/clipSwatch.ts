import { html, type TemplateResult } from 'lit';

export function clipSwatch(colorIndex: number): TemplateResult {
  return html`<i class="swatch" .style=${`--swatch: var(--mocap-clip${colorIndex})`}></i>`;
}
