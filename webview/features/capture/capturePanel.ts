import './capture.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { counted } from '../../../src/core/formats/text/phrases';
import { formatRate } from '../../figure/clipFacts';
import { hasMotion, hasScene } from '../../shell/command';
import type { Patch } from '../../state/defineState';
import { state } from '../../state/viewerState';
import { actOnKey, focusSoon, icon, primaryButton } from '../../ui/controls';
import { PageElement } from '../../ui/element';
import { dropdown } from '../../ui/fields';
import { compareState } from '../compare/state';
import { type CapturePlan, FORMAT_FACTS, isStill } from './capturePlan';
import { currentPlan, runCapture } from './runCapture';
import { CAPTURE_FORMATS, CAPTURE_RATES, type CaptureJob, captureState, type CaptureState } from './state';

/**
 * The choices for a capture, and its progress in a modal dialog, which keeps the view from being changed.
 * @element
 */
@customElement('mocap-capture')
export class CapturePanel extends PageElement {
  protected override firstUpdated(): void {
    if (this.parentElement) new ResizeObserver(() => this.requestUpdate()).observe(this.parentElement);
  }

  protected override render(): TemplateResult {
    const { captureOpen, captureJob, captureFormat } = captureState;
    const format = hasMotion() ? captureFormat : 'png';
    const plan = captureOpen && hasScene() ? currentPlan(format) : undefined;
    return html`${plan ? this.choices(plan) : nothing}
      <dialog
        class="capture-progress floating"
        aria-label=${t`Capturing`}
        @cancel=${() => captureJob?.cancel()}
        @keydown=${keepPlainKeys}
      >
        ${captureJob ? progress(captureJob) : nothing}
      </dialog>`;
  }

  protected override updated(): void {
    const dialog = this.querySelector('dialog');
    if (!captureState.captureJob) dialog?.close();
    else if (dialog && !dialog.open) dialog.showModal();
  }

  private choices(plan: CapturePlan): TemplateResult {
    const { format } = plan;
    const failure = plan.refusal ?? captureState.captureFailure;
    const save = (): void => void runCapture(format);
    const close = (): void => {
      this.choose({ captureOpen: false });
      focusSoon('canvas.scene');
    };
    const onKey = (event: KeyboardEvent): void =>
      actOnKey(event, { Escape: close, Enter: event.target instanceof HTMLInputElement ? save : undefined });
    return html`<section
      class="capture-panel floating"
      role="dialog"
      aria-label=${t`Capture`}
      @keydown=${onKey}
    >
      <header>
        <b>${t`Capture`}</b>
        <button class="tool" aria-label=${t`Close`} title=${t`Close (Escape)`} @click=${close}>
          ${icon('close')}
        </button>
      </header>
      <span>${t`Format`}</span>
      <div role="radiogroup" aria-label=${t`Format`}>
        ${CAPTURE_FORMATS.map(
          (other) =>
            html`<label
              ><input
                type="radio"
                name="capture-format"
                .checked=${live(other === format)}
                ?disabled=${other !== 'png' && !hasMotion()}
                @change=${() => this.choose({ captureFormat: other })}
              />${FORMAT_FACTS[other].name}</label
            >`,
        )}
      </div>
      <span>${t`Size`}</span>
      <div>${this.side(plan, 'width')} × ${this.side(plan, 'height')}</div>
      ${isStill(format) ? this.checkbox('captureTransparent', t`Transparent, no floor`) : this.rate(plan)}
      ${compareState.compared.length > 0 ? this.checkbox('captureLegend', t`Legend`) : nothing}
      ${failure ? html`<p role="alert">${failure}</p>` : html`<p>${this.summary(plan)}</p>`}
      <button class="primary" ?disabled=${plan.refusal !== undefined} @click=${save}>${t`Save…`}</button>
    </section>`;
  }

  private side(plan: CapturePlan, side: 'width' | 'height'): TemplateResult {
    const { captureSizes } = captureState;
    const size = captureSizes[plan.format];
    const onInput = ({ target }: Event): void => {
      const digits = (target as HTMLInputElement).value.replace(/\D/g, '');
      const pixels = digits ? Number(digits) : undefined;
      this.choose({ captureSizes: { ...captureSizes, [plan.format]: { ...size, [side]: pixels } } });
    };
    return html`<input
      class="side"
      inputmode="numeric"
      maxlength="5"
      aria-label=${side === 'width' ? t`Width in pixels` : t`Height in pixels`}
      title=${t`In pixels. Leave it empty to keep the view's shape.`}
      placeholder=${plan[side]}
      .value=${live(String(size?.[side] ?? ''))}
      @input=${onInput}
    />`;
  }

  private checkbox(key: 'captureTransparent' | 'captureLegend', label: string): TemplateResult {
    const checked = captureState[key];
    return html`<span></span
      ><label
        ><input
          type="checkbox"
          .checked=${live(checked)}
          @change=${() => this.choose({ [key]: !checked })}
        />${label}</label
      >`;
  }

  private rate({ frameRate, topRate }: CapturePlan): TemplateResult {
    // The first choice that reaches the top rate stands for it.
    const rates = CAPTURE_RATES.slice(0, CAPTURE_RATES.findIndex((rate) => rate >= topRate) + 1);
    const options = rates.map((rate): [number, string] => [
      rate,
      `${formatRate(Math.min(rate, topRate))} fps`,
    ]);
    const current = rates.find((rate) => rate >= frameRate) ?? frameRate;
    const choose = (captureRate: number): void => this.choose({ captureRate });
    return html`<span>${t`Rate`}</span>${dropdown(t`Capture frame rate`, options, current, choose)}`;
  }

  private summary({ format, frameCount, frameRate, width, height }: CapturePlan): string {
    if (format === 'png') return t`This frame · ${width} × ${height}`;
    const range = state.range ? t`Marked range` : t`Whole clip`;
    if (format === 'strip') return `${range} · ${t`key poses in one PNG`}`;
    const seconds = Number((frameCount / frameRate).toFixed(2));
    const frames = counted(frameCount, 'frame');
    return `${range} · ${seconds} s · ${frames}`;
  }

  private choose(choice: Patch<CaptureState>): void {
    captureState.set({ ...choice, captureFailure: undefined });
  }
}

function progress({ doneCount, frameCount, cancel }: CaptureJob): TemplateResult {
  return html`<span>${frameCount > 1 ? t`Frame ${doneCount} of ${frameCount}` : t`Capturing…`}</span>
    <progress aria-label=${t`Frames captured`} max=${frameCount} value=${doneCount}></progress>
    ${primaryButton(t`Cancel`, cancel)}`;
}

/** Keeps the viewer's keys from running. Chords go on to VS Code. */
function keepPlainKeys(event: KeyboardEvent): void {
  if (!event.ctrlKey && !event.metaKey && !event.altKey) event.stopPropagation();
}
