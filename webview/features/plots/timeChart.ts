import './timeChart.css';
import { t } from '@vscode/l10n';
import { html, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { type FrameClock, frameIndexAtTick, tickAt } from '../../../src/core/model/frameClock';
import type { WireClip } from '../../../src/protocol';
import { clockOf, eventsOf } from '../../figure/clipFacts';
import { eventTitle } from '../../shell/timelineMarks';
import { playback } from '../../state/playback';
import { mainClip, state } from '../../state/viewerState';
import { DRAG_PIXELS, leaveSpaceToPlay, pointerShare } from '../../ui/controls';
import { PageElement, whileConnected } from '../../ui/element';
import { onThemeChange } from '../../ui/theme';
import { ChartCanvas } from './chartCanvas';
import { type ChartCurve, formatValue, looksOf, valueIndexAt } from './chartCurve';
import { panSpan, visibleSpan, zoomSpan } from './timeSpan';

const ZOOM_PER_WHEEL_PIXEL = 0.002;

const valueAt = (curve: ChartCurve, frameIndex: number): number | undefined =>
  curve.valueAt ? curve.valueAt(frameIndex) : curve.values[valueIndexAt(curve, frameIndex)];

const labelOf = ({ title, name }: ChartCurve): string => (name ? `${title} ${name}` : title);

/** The axis is in seconds, so a gap in the frame numbers takes room on it. */
function timeAxis(): { clock?: FrameClock; start: number; length: number } {
  const clip = mainClip();
  const clock = clip && clockOf(clip);
  const { start, end } = visibleSpan();
  return { clock, start: tickAt(clock, start), length: tickAt(clock, end) - tickAt(clock, start) };
}

function shareOf(frameIndex: number): number {
  const { clock, start, length } = timeAxis();
  return (tickAt(clock, frameIndex) - start) / length;
}

/** With a fraction, within the visible span. */
function frameAt(event: MouseEvent): number {
  const { clock, start, length } = timeAxis();
  const tick = start + pointerShare(event) * length;
  return clock ? frameIndexAtTick(clock, Math.round(tick)) : tick;
}

/**
 * Curves over the main clip's time, with a legend, events, the playhead and the marked range. All charts share
 * one zoom. It draws again when `curves` is another array, so keep that the same between renders:
 *
 *     html`<mocap-time-chart .unit=${'cm'} .curves=${curves}></mocap-time-chart>`
 *
 * @element
 */
@customElement('mocap-time-chart')
export class TimeChart extends PageElement {
  @property({ attribute: false }) curves: readonly ChartCurve[] = [];
  @property({ attribute: false }) unit = '';
  /** Whether the time axis has numbers; in a stack, the last chart's does. */
  @property({ attribute: false }) showsTime = true;
  private canvas?: ChartCanvas;
  private drawnClip?: WireClip;
  private readonly muted = new Set<string>();
  private press?: { readonly x: number; readonly frameIndex: number; isDrag: boolean };

  constructor() {
    super();
    whileConnected(this, () => {
      const stop = onThemeChange(() => this.redraw());
      this.requestUpdate();
      return () => {
        stop();
        this.discardCanvas();
      };
    });
  }

  protected override render(): TemplateResult {
    const { curves } = this;
    const { range, frameIndex } = state;
    const looks = looksOf(curves);
    const entry = (curve: ChartCurve, index: number): TemplateResult =>
      html`<button
        aria-label=${labelOf(curve)}
        aria-pressed=${!this.muted.has(labelOf(curve))}
        title=${t`Show or hide ${labelOf(curve)}`}
        @mousedown=${leaveSpaceToPlay}
        @click=${() => this.toggle(curve)}
      >
        <i
          class="dashes${looks[index].dash[0] ?? 0}"
          .style=${`color: var(--mocap-${looks[index].color})`}
        ></i>
        ${curve.name || html`<b>${curve.title}</b>`}
        <span class="value">${formatValue(valueAt(curve, frameIndex))}</span>
      </button>`;
    const groups: { heading: string; entries: TemplateResult[] }[] = [];
    curves.forEach((curve, index) => {
      const heading = curve.name ? curve.title : '';
      if (!heading || heading !== groups.at(-1)?.heading) groups.push({ heading, entries: [] });
      groups[groups.length - 1].entries.push(entry(curve, index));
    });
    const legend = groups.map(
      ({ heading, entries }) => html`<div>${heading && html`<b>${heading}</b>`}${entries}</div>`,
    );
    return html`<div class="chart-legend"><span class="unit">${this.unit}</span>${legend}</div>
      <div class="chart-body ${this.showsTime ? 'timed' : ''}">
        <div class="chart-canvas" role="img" aria-label=${t`Plot of ${curves.map(labelOf).join(', ')}`}></div>
        <div
          class="chart-area"
          @pointerdown=${this.onPress}
          @pointermove=${this.onMove}
          @pointerup=${this.onRelease}
          @pointercancel=${() => (this.press = undefined)}
          @wheel=${this.onWheel}
        >
          <div
            class="chart-range"
            ?hidden=${!range}
            .style=${range ? `--from: ${shareOf(range.start)}; --to: ${shareOf(range.end - 1)}` : ''}
          ></div>
          <div class="chart-playhead" .style=${`translate: ${shareOf(frameIndex) * 100}%`}></div>
        </div>
      </div>`;
  }

  protected override updated(changed: PropertyValues): void {
    const clip = mainClip();
    const host = this.querySelector<HTMLElement>('.chart-canvas');
    if (changed.has('curves') || changed.has('showsTime') || clip !== this.drawnClip) this.discardCanvas();
    if (!clip || !host || !this.isConnected) return;
    if (!this.canvas) {
      const isShown = (_: unknown, index: number): boolean => !this.muted.has(labelOf(this.curves[index]));
      const [curves, looks] = [this.curves.filter(isShown), looksOf(this.curves).filter(isShown)];
      this.canvas = new ChartCanvas(host, { clip, curves, looks, showsTime: this.showsTime }, visibleSpan());
      this.drawnClip = clip;
    }
    this.canvas.showSpan(visibleSpan());
  }

  private discardCanvas(): void {
    this.canvas?.destroy();
    this.canvas = undefined;
  }

  private redraw(): void {
    this.discardCanvas();
    this.requestUpdate();
  }

  private toggle(curve: ChartCurve): void {
    if (!this.muted.delete(labelOf(curve))) this.muted.add(labelOf(curve));
    this.redraw();
  }

  private onPress(event: PointerEvent): void {
    if (event.button !== 0) return;
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    this.press = { x: event.clientX, frameIndex: frameAt(event), isDrag: false };
  }

  private onMove(event: PointerEvent): void {
    const { press } = this;
    if (!press) return this.nameEventAt(event);
    press.isDrag ||= Math.abs(event.clientX - press.x) >= DRAG_PIXELS;
    if (press.isDrag) playback.mark(press.frameIndex, frameAt(event));
  }

  private nameEventAt(event: PointerEvent): void {
    const area = event.currentTarget as HTMLElement;
    const share = shareOf(frameAt(event));
    area.title = eventsOf(mainClip())
      .filter(({ frameIndex }) => Math.abs(shareOf(frameIndex) - share) * area.clientWidth < DRAG_PIXELS)
      .map(eventTitle)
      .join('\n');
  }

  private onRelease(event: PointerEvent): void {
    const { press } = this;
    this.press = undefined;
    if (!press || press.isDrag) return;
    const { top } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const pick = this.canvas?.curveNear(frameAt(event), event.clientY - top)?.pick;
    if (pick) pick(press.frameIndex);
    else playback.seek(press.frameIndex);
  }

  private onWheel(event: WheelEvent): void {
    event.preventDefault();
    const { deltaX, deltaY, shiftKey, currentTarget } = event;
    if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY))
      panSpan((deltaX || deltaY) / (currentTarget as HTMLElement).clientWidth);
    else zoomSpan(Math.exp(deltaY * ZOOM_PER_WHEEL_PIXEL), frameAt(event));
  }
}
