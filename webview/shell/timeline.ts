import './timeline.css';
import './facts';
import { t } from '@vscode/l10n';
import { html, noChange, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import { frameNumberOf } from '../../src/core/model/clip';
import type { WireClip } from '../../src/protocol';
import { formatSpan, secondsAt } from '../figure/clipFacts';
import { playback } from '../state/playback';
import { mainClip, SPEEDS, state } from '../state/viewerState';
import { actOnKey, DRAG_PIXELS, icon, leaveSpaceToPlay, pointerShare, SPINNER } from '../ui/controls';
import { defineElement, PageElement } from '../ui/element';
import { commandButtons } from './command';
import type { ViewerParts } from './feature';
import { eventMarks, qualityMarks, spanStyle, trackShare } from './timelineMarks';

/** Such as `frame 212 / 484 · 1.76 s`. */
function describeFrame(clip: WireClip): string {
  const { rest, frameIndex } = state;
  if (clip.frameCount === 0) return rest ? t`rest pose · no frames` : t`no frames`;
  if (rest) return t`rest pose`;
  const seconds = secondsAt(clip, frameIndex).toFixed(clip.placement.frameRate.value > 100 ? 3 : 2);
  return `${t`frame`} ${frameNumberOf(clip, frameIndex)} / ${frameNumberOf(clip, clip.frameCount - 1)} · ${seconds} s`;
}

defineElement('mocap-readout', () => {
  const clip = mainClip();
  if (!clip) return nothing;
  const spinner = html`<span class="waiting" role="status" aria-label=${t`Fetching frames`}
    >${icon(SPINNER)}</span
  >`;
  const { range } = state;
  const marked =
    range &&
    html`<button
      class="fact marked"
      aria-label=${t`Clear the range, frames ${formatSpan(clip, range)}`}
      title=${t`Clear the range (Escape)`}
      @mousedown=${leaveSpaceToPlay}
      @click=${() => state.set({ range: undefined })}
    >
      ${formatSpan(clip, range)} ${icon('close')}
    </button>`;
  return html`<span>${describeFrame(clip)}</span>${marked}${state.waitingForFrames ? spinner : nothing}`;
});

/** @element */
@customElement('mocap-scrubber')
export class Scrubber extends PageElement {
  strips!: ViewerParts['strips'];
  /** The frame at which a drag with Shift began. */
  private rangeAnchor?: number;
  /** Where a mark was pressed, until the press becomes a drag. */
  private markPressX?: number;

  protected override render(): TemplateResult | typeof nothing {
    const clip = mainClip();
    if (!clip) return nothing;
    const { frameIndex, rest, playing, quality, range } = state;
    // A screen reader announces the frame on pausing, and not each one played.
    const announced = <T>(value: T): T | typeof noChange => (playing && this.hasUpdated ? noChange : value);
    return html`<div
      class=${rest ? 'resting' : ''}
      role="slider"
      tabindex="0"
      aria-label=${t`Frame`}
      aria-valuemin="0"
      aria-valuemax=${Math.max(0, clip.frameCount - 1)}
      aria-valuenow=${announced(frameIndex)}
      aria-valuetext=${announced(describeFrame(clip))}
      aria-disabled=${clip.frameCount === 0}
      @pointerdown=${this.onPress}
      @pointermove=${this.onDrag}
      @keydown=${this.onKey}
    >
      <div class="marked-range" ?hidden=${!range} .style=${range ? spanStyle(range, clip) : ''}></div>
      ${guard([clip], () => eventMarks(clip))} ${guard([clip, quality], () => qualityMarks(clip, quality))}
      ${this.strips.map((strip) => strip(clip))}
      <div class="track" .style=${`--at: ${trackShare(frameIndex, clip)}`}></div>
    </div>`;
  }

  private onPress(event: PointerEvent): void {
    if (event.button !== 0) return;
    const marked = (event.target as HTMLElement).dataset.frameIndex;
    this.markPressX = marked === undefined ? undefined : event.clientX;
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    const frameIndex = marked === undefined ? this.frameAt(event) : Number(marked);
    this.rangeAnchor = event.shiftKey ? frameIndex : undefined;
    if (!event.shiftKey) playback.seek(frameIndex);
  }

  private onDrag(event: PointerEvent): void {
    if (!(event.currentTarget as HTMLElement).hasPointerCapture(event.pointerId)) return;
    if (this.markPressX !== undefined && Math.abs(event.clientX - this.markPressX) < DRAG_PIXELS) return;
    this.markPressX = undefined;
    const frameIndex = this.frameAt(event);
    if (this.rangeAnchor !== undefined) playback.mark(this.rangeAnchor, frameIndex);
    else if (frameIndex !== state.frameIndex) playback.seek(frameIndex);
  }

  /** Left, Right, Home and End work everywhere, through the command table. */
  private onKey(event: KeyboardEvent): void {
    const page = Math.ceil((mainClip()?.frameCount ?? 0) / 10);
    const step = (frames: number) => (): void => playback.step(frames);
    if (!event.shiftKey)
      actOnKey(event, { ArrowUp: step(1), ArrowDown: step(-1), PageUp: step(page), PageDown: step(-page) });
  }

  private frameAt(event: PointerEvent): number {
    return Math.round(pointerShare(event) * ((mainClip()?.frameCount ?? 1) - 1));
  }
}

/** @element */
@customElement('mocap-timeline')
export class Timeline extends PageElement {
  parts!: ViewerParts;

  protected override render(): TemplateResult {
    const setSpeed = ({ target }: Event): void =>
      state.set({ speed: SPEEDS[(target as HTMLSelectElement).selectedIndex] });
    const clip = mainClip();
    return html`
      ${clip && this.parts.captions.map((caption) => caption(clip))}
      <mocap-scrubber .strips=${this.parts.strips}></mocap-scrubber>
      <div class="transport" role="toolbar" aria-label=${t`Playback`}>
        ${commandButtons(this.parts.commands, 'transport')}
        <select class="fact" aria-label=${t`Speed`} title=${t`Speed ([ and ])`} @change=${setSpeed}>
          ${SPEEDS.map((speed) => html`<option .selected=${live(speed === state.speed)}>${speed}×</option>`)}
        </select>
      </div>
      <mocap-readout></mocap-readout>
      <mocap-facts .facts=${this.parts.facts}></mocap-facts>
    `;
  }
}
