import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { gridMetres } from '../scene/layers/ground';
import { mainFigure } from '../state/viewerState';
import { ViewerElement } from '../viewerElement';

/** What the scene's colours, marks and grid stand for. */
@customElement('mocap-legend')
export class Legend extends ViewerElement {
  protected readonly watches = ['lackingVersion', 'waitingForFrames'] as const;

  protected override render(): TemplateResult | typeof nothing {
    const figure = mainFigure(this.state);
    if (!figure?.visible) return nothing;
    const { lackingCount, clip } = figure;
    const lacking =
      clip.figure.kind === 'skeleton'
        ? html`<span><i class="swatch held"></i>${lackingCount} held</span>`
        : html`<span><i class="swatch missing"></i>${lackingCount} missing</span>`;
    return html`
      ${lackingCount > 0 ? lacking : nothing}
      ${clip.stage.sides.includes('left') ? html`<span><i class="swatch left"></i>left</span>` : nothing}
      ${clip.stage.sides.includes('right') ? html`<span><i class="swatch right"></i>right</span>` : nothing}
      <span>grid ${Number(gridMetres(figure.sizeMetres).toPrecision(1))} m</span>
    `;
  }
}
