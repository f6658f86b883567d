import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { frameNumberOf } from '../../src/core/model/clip';
import type { WireClip } from '../../src/protocol';
import { gaitStrip } from '../gait/gaitStrip';
import { icon } from '../panels/icon';
import { leaveSpaceToPlay } from '../panels/leaveSpaceToPlay';
import { PlayedElement } from '../playedElement';
import { mainClip, type ViewerState } from '../state/viewerState';
import { eventMarks, trackShare } from './eventMarks';
import { integerText } from './integerText';
import { PlayheadText } from './playheadText';
import { qualityMarks } from './qualityMarks';

/** A hand that wavers in a click must not drag the playhead off the mark that it jumped to. */
const WAVER_PIXELS = 4;

abstract class PlayheadElement extends PlayedElement {
  protected readonly follows = ['frameIndex'] as const;
  private text?: PlayheadText;

  protected describe(clip: WireClip): HTMLElement | string {
    const { rest } = this.state;
    if (clip.frameCount === 0) return rest ? t`rest pose · no frames` : t`no frames`;
    if (rest) return t`rest pose`;
    if (this.text?.clip !== clip) this.text = new PlayheadText(clip);
    this.updateText();
    return this.text.element;
  }

  protected updateText(): void {
    this.text?.show(this.state.frameIndex);
  }
}

function describeRange(clip: WireClip, { start, end }: NonNullable<ViewerState['range']>): string {
  return `${frameNumberOf(clip, start)}–${frameNumberOf(clip, end - 1)}`;
}

/** @element */
@customElement('mocap-readout')
export class Readout extends PlayheadElement {
  protected readonly watches = ['rest', 'waitingForFrames', 'range'] as const;

  protected place(): void {
    this.updateText();
  }

  protected override render(): TemplateResult | typeof nothing {
    const clip = mainClip(this.state);
    if (!clip) return nothing;
    const spinner = html`<span class="waiting" role="status" aria-label=${t`Fetching frames`}
      >${icon('loading codicon-modifier-spin')}</span
    >`;
    const { range } = this.state;
    const marked =
      range &&
      html`<button
        class="fact marked"
        aria-label=${t`Clear the range, frames ${describeRange(clip, range)}`}
        title=${t`Clear the range (Escape)`}
        @mousedown=${leaveSpaceToPlay}
        @click=${() => this.viewer.store.set({ range: undefined })}
      >
        ${describeRange(clip, range)} ${icon('close')}
      </button>`;
    return html`${this.describe(clip)}${marked}${this.state.waitingForFrames ? spinner : nothing}`;
  }
}

/** @element */
@customElement('mocap-scrubber')
export class Scrubber extends PlayheadElement {
  /** A screen reader is told the frame on pausing, and not of each one played. */
  protected readonly watches = ['playing', 'rest', 'quality', 'range', 'gait'] as const;
  private trackStyle?: CSSStyleDeclaration;
  /** The frame at which a drag with Shift began. */
  private rangeAnchor?: number;
  /** Where a mark was pressed, until the press becomes a drag. */
  private markPressX?: number;

  protected place(): void {
    this.trackStyle?.setProperty('--frame', integerText(this.state.frameIndex));
  }

  protected override updated(): void {
    this.trackStyle = this.querySelector<HTMLElement>('.track')?.style;
    this.trackStyle?.setProperty(
      '--last-frame',
      String(Math.max(1, (mainClip(this.state)?.frameCount ?? 0) - 1)),
    );
    this.place();
  }

  protected override render(): TemplateResult | typeof nothing {
    const clip = mainClip(this.state);
    if (!clip) return nothing;
    const { frameIndex, rest, quality, range, gait } = this.state;
    const description = this.describe(clip);
    return html`<div
      class=${rest ? 'resting' : ''}
      role="slider"
      tabindex="0"
      aria-label=${t`Frame`}
      aria-valuemin="0"
      aria-valuemax=${Math.max(0, clip.frameCount - 1)}
      aria-valuenow=${frameIndex}
      aria-valuetext=${typeof description === 'string' ? description : description.textContent}
      aria-disabled=${clip.frameCount === 0}
      @pointerdown=${this.onPress}
      @pointermove=${this.onDrag}
      @keydown=${this.onKey}
    >
      <div
        class="marked-range"
        ?hidden=${!range}
        .style=${range ? `--from: ${trackShare(range.start, clip)}; --to: ${trackShare(range.end - 1, clip)}` : ''}
      ></div>
      ${guard([clip], () => eventMarks(clip))} ${guard([clip, quality], () => qualityMarks(clip, quality))}
      ${guard([clip, gait], () => gaitStrip(clip, gait?.answer.found))}
      <div class="track"></div>
    </div>`;
  }

  private onPress(event: PointerEvent): void {
    if (event.button !== 0) return;
    const marked = (event.target as HTMLElement).dataset.frameIndex;
    this.markPressX = marked === undefined ? undefined : event.clientX;
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    const frameIndex = marked === undefined ? this.frameAt(event) : Number(marked);
    this.rangeAnchor = event.shiftKey ? frameIndex : undefined;
    if (!event.shiftKey) this.viewer.playback.seek(frameIndex);
  }

  private onDrag(event: PointerEvent): void {
    if (!(event.currentTarget as HTMLElement).hasPointerCapture(event.pointerId)) return;
    if (this.markPressX !== undefined && Math.abs(event.clientX - this.markPressX) < WAVER_PIXELS) return;
    this.markPressX = undefined;
    const frameIndex = this.frameAt(event);
    if (this.rangeAnchor !== undefined) this.viewer.playback.mark(this.rangeAnchor, frameIndex);
    else if (frameIndex !== this.state.frameIndex) this.viewer.playback.seek(frameIndex);
  }

  /** Left, Right, Home and End work everywhere, through the command table. */
  private onKey(event: KeyboardEvent): void {
    const page = Math.ceil((mainClip(this.state)?.frameCount ?? 0) / 10);
    const steps: Record<string, number | undefined> = {
      ArrowUp: 1,
      ArrowDown: -1,
      PageUp: page,
      PageDown: -page,
    };
    const step = steps[event.key];
    if (step === undefined || event.shiftKey) return;
    event.preventDefault();
    this.viewer.playback.step(step);
  }

  private frameAt({ clientX, currentTarget }: PointerEvent): number {
    const { left, width } = (currentTarget as HTMLElement).getBoundingClientRect();
    const share = Math.max(0, Math.min((clientX - left) / width, 1));
    return Math.round(share * ((mainClip(this.state)?.frameCount ?? 1) - 1));
  }
}
