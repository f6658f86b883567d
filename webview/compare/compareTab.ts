import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { CompareRequest, WireClip, WireCompared } from '../../src/protocol';
import { icon } from '../panels/icon';
import { toolButton } from '../panels/toolButton';
import { mainClip, type ViewerState } from '../state/viewerState';
import { ViewerElement } from '../viewerElement';
import { clipSwatch } from './clipSwatch';
import { chosenClipOf, chosenErrorsOf } from './compareState';
import { errorDetails } from './errorDetails';
import { formatError } from './errorScale';

/**
 * The compared clips, each with its controls, and the numbers of the chosen one.
 * @element
 */
@customElement('mocap-compare')
export class CompareTab extends ViewerElement {
  protected readonly watches = [
    'compared',
    'comparedErrors',
    'chosenClip',
    'sideBySide',
    'showErrors',
    'bottomTab',
  ] as const;

  protected override render(): TemplateResult | typeof nothing {
    const { state, viewer } = this;
    const reference = mainClip(state);
    const chosen = chosenClipOf(state);
    if (!reference || !chosen) return nothing;
    const errors = chosenErrorsOf(state);
    const { sideBySide, showErrors } = state;
    const showsChart = state.bottomTab === 'errors';
    return html`<div class="compare-tools">
        ${toolButton('add', t`Add clips (C)`, () => this.request({ kind: 'add' }))}
        ${this.toggle('split-horizontal', t`Side by side (Shift+D)`, sideBySide, { sideBySide: !sideBySide })}
        ${this.toggle('flame', t`Errors on the figures (Shift+Q)`, showErrors, { showErrors: !showErrors })}
        ${this.toggle('graph-line', t`Errors over time (Shift+E)`, showsChart, { bottomTab: showsChart ? undefined : 'errors' })}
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
          state.compared,
          ({ id }) => id,
          (entry) => this.row(entry, entry === chosen, reference),
        )}
      </ul>
      ${errors ? errorDetails(viewer, reference, chosen.title, errors) : nothing}`;
  }

  private row(entry: WireCompared, isChosen: boolean, reference: WireClip): TemplateResult {
    const { id, title, colorIndex, offsetSeconds, revision, failure } = entry;
    const errors = this.state.comparedErrors.get(id);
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
          @click=${() => this.viewer.store.set({ chosenClip: id })}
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
    const { hiddenClips } = this.state;
    const isHidden = hiddenClips.includes(id);
    return toolButton(isHidden ? 'eye-closed' : 'eye', isHidden ? t`Show ${title}` : t`Hide ${title}`, () =>
      this.viewer.store.set({
        hiddenClips: isHidden ? hiddenClips.filter((other) => other !== id) : [...hiddenClips, id],
      }),
    );
  }

  private toggle(codicon: string, label: string, isOn: boolean, patch: Partial<ViewerState>): TemplateResult {
    return html`<button
      class="tool"
      aria-label=${label}
      title=${label}
      aria-pressed=${isOn}
      @click=${() => this.viewer.store.set(patch)}
    >
      ${icon(codicon)}
    </button>`;
  }

  private request(request: CompareRequest): void {
    this.viewer.post({ type: 'compare', request });
  }
}
