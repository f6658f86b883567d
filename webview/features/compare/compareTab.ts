import '../plots/timeChart';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import type { CompareRequest, WireClip, WireCompared, WireErrors } from '../../../src/protocol';
import { post } from '../../state/host';
import { mainClip, state } from '../../state/viewerState';
import { icon, toolButton } from '../../ui/controls';
import { PageElement } from '../../ui/element';
import type { ChartCurve } from '../plots/chartCurve';
import { clipSwatch } from './compareLegend';
import { errorDetails } from './errorDetails';
import { formatError, unitLabel, withoutNoise } from './errorScale';
import { chosenClip, chosenErrors, compareState } from './state';

function curvesOf(title: string, { measures, framesPerValue }: WireErrors): ChartCurve[] {
  return measures.map(({ label, curve }) => ({
    title,
    name: label,
    values: withoutNoise(curve),
    framesPerValue,
  }));
}

/**
 * The chosen clip's errors over the reference's time.
 * @element
 */
@customElement('mocap-error-chart')
export class ErrorChart extends PageElement {
  protected override render(): TemplateResult | typeof nothing {
    const reference = mainClip();
    const chosen = chosenClip();
    const errors = chosenErrors();
    if (!reference || !chosen) return nothing;
    if (!errors?.worst)
      return html`<p class="empty">${errors?.notes.join(' ') ?? chosen.failure ?? t`Measuring…`}</p>`;
    return html`<mocap-time-chart
      .unit=${unitLabel(reference)}
      .curves=${guard([errors], () => curvesOf(chosen.title, errors))}
    ></mocap-time-chart>`;
  }
}

/**
 * The compared clips, each with its controls, and the numbers of the chosen one.
 * @element
 */
@customElement('mocap-compare')
export class CompareTab extends PageElement {
  protected override render(): TemplateResult | typeof nothing {
    const reference = mainClip();
    const chosen = chosenClip();
    if (!reference || !chosen) return nothing;
    const errors = chosenErrors();
    const { sideBySide, showErrors } = compareState;
    const showsChart = state.bottomTab === 'errors';
    return html`<div class="compare-tools">
        ${toolButton('add', t`Add clips (C)`, () => this.request({ kind: 'add' }))}
        ${this.toggle('split-horizontal', t`Side by side (Shift+D)`, sideBySide, () => compareState.set({ sideBySide: !sideBySide }))}
        ${this.toggle('flame', t`Errors on the figures (Shift+Q)`, showErrors, () => compareState.set({ showErrors: !showErrors }))}
        ${this.toggle('graph-line', t`Errors over time (Shift+E)`, showsChart, () => state.set({ bottomTab: showsChart ? undefined : 'errors' }))}
        ${toolButton('close-all', t`End the comparison`, () => this.request({ kind: 'clear' }))}
      </div>
      <ul class="clips">
        <li>
          <div>
            <span class="title" title=${reference.title}
              >${clipSwatch(0)}<span>${reference.title}</span></span
            >
            <span class="note">${t`reference`}</span>${this.eye(reference.source, reference.title)}
          </div>
        </li>
        ${repeat(
          compareState.compared,
          ({ id }) => id,
          (entry) => this.row(entry, entry === chosen, reference),
        )}
      </ul>
      ${errors ? errorDetails(reference, chosen.title, errors) : nothing}`;
  }

  private row(entry: WireCompared, isChosen: boolean, reference: WireClip): TemplateResult {
    const { id, title, colorIndex, offsetSeconds, revision, failure } = entry;
    const errors = compareState.comparedErrors.get(id);
    const mean = errors?.measures.at(0)?.mean;
    const status =
      revision === undefined
        ? t`reading…`
        : !errors
          ? t`measuring…`
          : mean === undefined
            ? t`not measured`
            : t`mean ${formatError(mean)}`;
    return html`<li class=${isChosen ? 'chosen' : ''}>
      <div>
        <button
          class="title"
          title=${title}
          aria-pressed=${isChosen}
          @click=${() => compareState.set({ chosenClip: id })}
        >
          ${clipSwatch(colorIndex)}<span>${title}</span>
        </button>
        ${toolButton('close', t`Remove ${title}`, () => this.request({ kind: 'remove', id }))}${this.eye(id, title)}
      </div>
      ${failure ? html`<p role="alert"><span class="warning">${icon('warning')}</span>${failure}</p>` : nothing}
      <div class="note timing" ?hidden=${failure !== undefined && revision === undefined}>
        <span>${status}</span>
        <label>
          ${t`offset`}
          <input
            type="text"
            inputmode="decimal"
            aria-label=${t`Time offset of ${title}, in seconds`}
            title=${t`When it starts, in the reference's time. Up and Down move it by a frame.`}
            .value=${String(Number(offsetSeconds.toFixed(4)))}
            @change=${(event: Event) => this.onOffset(event, entry)}
            @keydown=${(event: KeyboardEvent) => this.onOffsetKey(event, entry, reference)}
          />
          s
        </label>
      </div>
      ${errors?.basis && !isChosen ? html`<p class="note">${errors.basis}</p>` : nothing}
    </li>`;
  }

  private onOffset({ target }: Event, { id, offsetSeconds }: WireCompared): void {
    const input = target as HTMLInputElement;
    const seconds = Number(input.value.replace(',', '.'));
    if (Number.isFinite(seconds)) this.request({ kind: 'offset', id, seconds });
    else input.value = String(Number(offsetSeconds.toFixed(4)));
  }

  private onOffsetKey(
    event: KeyboardEvent,
    { id, offsetSeconds }: WireCompared,
    { placement }: WireClip,
  ): void {
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    const frames = Math.round(offsetSeconds * placement.frameRate.value) + (event.key === 'ArrowUp' ? 1 : -1);
    this.request({ kind: 'offset', id, seconds: frames / placement.frameRate.value });
  }

  private eye(id: string, title: string): TemplateResult {
    const { hiddenClips } = compareState;
    const isHidden = hiddenClips.includes(id);
    return toolButton(isHidden ? 'eye-closed' : 'eye', isHidden ? t`Show ${title}` : t`Hide ${title}`, () =>
      compareState.set({
        hiddenClips: isHidden ? hiddenClips.filter((other) => other !== id) : [...hiddenClips, id],
      }),
    );
  }

  private toggle(codicon: string, label: string, isOn: boolean, flip: () => void): TemplateResult {
    return html`<button class="tool" aria-label=${label} title=${label} aria-pressed=${isOn} @click=${flip}>
      ${icon(codicon)}
    </button>`;
  }

  private request(request: CompareRequest): void {
    post({ type: 'compare', request });
  }
}
