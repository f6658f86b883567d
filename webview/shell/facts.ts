import './timeline.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { type Fact, ROOT_VIEWS, type UpAxis } from '../../src/core/model/clipBase';
import { LENGTH_UNITS } from '../../src/core/model/units';
import { withSource } from '../../src/core/model/wording';
import { formatRate, formatUp } from '../figure/clipFacts';
import { sendOverrides } from '../state/host';
import { mainClip, state } from '../state/viewerState';
import { focusScene } from '../ui/controls';
import { PageElement } from '../ui/element';
import type { ViewerParts } from './feature';

const UP_AXES = ([1, -1] as const).flatMap((sign) =>
  ([0, 1, 2] as const).map((axis): UpAxis => ({ axis, sign })),
);

const ROOT_VIEW_NAMES = { levelled: t`travel, levelled`, stored: t`travel as stored`, inPlace: t`in place` };
const ROOT_VIEW_LABEL = t`Root motion. This file lacks the height and tilt at its start, so as stored the figure can lean and its floor slope`;

/**
 * The frame rate, the unit and the up axis, each with its standing, and each changed in place.
 * @element
 */
@customElement('mocap-facts')
export class Facts extends PageElement {
  facts!: ViewerParts['facts'];

  protected override render(): TemplateResult | typeof nothing {
    const clip = mainClip();
    if (!clip) return nothing;
    const { frameRate, unit, up, rootView } = clip.placement;
    return html`
      ${this.facts.map((fact) => fact(clip))} ${clip.frameCount > 0 ? this.renderRate(frameRate) : nothing}
      ${this.renderChoice('unit', t`Length unit`, 'U', unit, Object.values(LENGTH_UNITS), ({ name }) => name)}
      ${this.renderChoice('up', t`Up axis`, 'Shift+U', up, UP_AXES, formatUp)}
      ${rootView ? this.renderChoice('rootView', ROOT_VIEW_LABEL, 'Shift+R', rootView, ROOT_VIEWS, (view) => ROOT_VIEW_NAMES[view]) : nothing}
    `;
  }

  protected override updated(): void {
    const input = this.querySelector<HTMLInputElement>(':scope > input');
    if (!input || input === document.activeElement) return;
    input.focus();
    input.select();
  }

  private renderRate(rate: Fact<number>): TemplateResult {
    if (!state.editingRate) {
      return html`<button
        class="fact rate ${rate.source}"
        title=${t`Set the frame rate (Shift+F)`}
        @click=${() => state.set({ editingRate: true })}
      >
        ${withSource(`${formatRate(rate.value)} fps`, rate)}
      </button>`;
    }
    return html`<input
      type="number"
      min="0.001"
      max="1000000"
      step="any"
      aria-label=${t`Frames per second`}
      title=${t`Enter sets the rate. Leave it empty for the file's own, or the guess.`}
      placeholder=${t`automatic`}
      value=${formatRate(rate.value)}
      @keydown=${this.onRateKey}
      @blur=${() => state.set({ editingRate: false })}
    />`;
  }

  private onRateKey({ key, target }: KeyboardEvent): void {
    const input = target as HTMLInputElement;
    if (key === 'Enter' && input.reportValidity()) {
      sendOverrides({ frameRate: input.value === '' ? undefined : input.valueAsNumber });
    } else if (key !== 'Escape') return;
    focusScene();
  }

  /** The first entry shows the current value with its standing, and is the one that stays selected. */
  private renderChoice<T>(
    field: 'unit' | 'up' | 'rootView',
    label: string,
    key: string,
    fact: Fact<T>,
    choices: readonly T[],
    format: (choice: T) => string,
  ): TemplateResult {
    const choose = ({ target }: Event): void => {
      const select = target as HTMLSelectElement;
      sendOverrides({ [field]: choices.find((choice) => format(choice) === select.value) });
      select.selectedIndex = 0;
    };
    return html`<select
      class="fact ${field} ${fact.source}"
      aria-label=${label}
      title="${label} (${key})"
      @change=${choose}
    >
      <option hidden>${withSource(format(fact.value), fact)}</option>
      ${choices.map((choice) => html`<option>${format(choice)}</option>`)}
      ${fact.source === 'user' ? html`<option>${t`Automatic`}</option>` : nothing}
    </select>`;
  }
}
