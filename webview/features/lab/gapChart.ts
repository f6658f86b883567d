import { watch } from '@lit-labs/preact-signals';
import { computed } from '@preact/signals-core';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { counted } from '../../../src/core/formats/text/phrases';
import { clamp } from '../../../src/core/model/arithmetic';
import type { FrameSpan } from '../../../src/core/model/frames';
import type { QueryRequest } from '../../../src/core/queries/queries';
import type { WireClip, WireMarkers } from '../../../src/protocol';
import { formatShare, formatSpan, itemNameOf } from '../../figure/clipFacts';
import { answers } from '../../state/host';
import { playback } from '../../state/playback';
import { mainClip, selectedItems, state } from '../../state/viewerState';
import { actOnKey, icon } from '../../ui/controls';
import { followSize, PageElement } from '../../ui/element';
import { type GapOrder, labState } from './state';

/**
 * The point index of each row of the gap chart. Model outputs have no row, and ties keep the file's order. Markers that
 * are never seen go last, as a marker set's unused ones would bury the gaps that can be filled.
 */
export function gapChartPoints(
  { points, missingFrameCounts }: Pick<WireMarkers, 'points' | 'missingFrameCounts'>,
  frameCount: number,
  order: GapOrder,
): number[] {
  const markers = points.flatMap(({ kind }, index) => (kind === 'marker' ? [index] : []));
  const rank = (point: number): number =>
    missingFrameCounts[point] < frameCount ? missingFrameCounts[point] : -1;
  return order === 'file' ? markers : markers.sort((a, b) => rank(b) - rank(a));
}

/** As in lab.css. */
const ROW_PIXELS = 18;
/** Rows are rendered, and asked of the host, this many at a time. */
const PAGE_ROWS = 16;
/** A click this near to a gap is a click on it. */
const SLACK_PIXELS = 5;

/** Bound with `watch`, so that a played frame renders no rows. */
const playheadStyle = computed(
  () => `left: ${((state.frameIndex + 0.5) / (mainClip()?.frameCount || 1)) * 100}%`,
);

function barsPath(bars: readonly number[]): string {
  let path = '';
  for (let i = 0; i < bars.length; i += 2) path += `M${bars[i]} 0H${bars[i + 1]}V1H${bars[i]}Z`;
  return path;
}

/**
 * A row for each marker, with a bar wherever it is missing. Just the rows in view exist.
 * @element
 */
@customElement('mocap-gap-chart')
export class GapChart extends PageElement {
  private points: number[] = [];
  private revealedRow = -1;
  @property({ state: true }) private firstPage = 0;
  /** Counts the user's moves, so that a slow answer to an earlier one is dropped. */
  private moveCount = 0;

  constructor() {
    super();
    followSize(this, () => this.requestUpdate());
  }

  protected override render(): TemplateResult | typeof nothing {
    const clip = mainClip();
    if (clip?.figure.kind !== 'markers') return nothing;
    const { figure } = clip;
    const points = (this.points = gapChartPoints(figure, clip.frameCount, labState.gapOrder));
    const pageCount = Math.ceil(points.length / PAGE_ROWS);
    const first = Math.max(0, Math.min(this.firstPage, pageCount - 1) - 1);
    const end = Math.min(
      pageCount,
      this.firstPage + Math.ceil(this.clientHeight / ROW_PIXELS / PAGE_ROWS) + 1,
    );
    const pages = Array.from({ length: end - first }, (_, i) => this.page(clip, figure, first + i));
    const row = points.indexOf(state.selected ?? -1);
    return html`
      <div class="gap-head">
        ${this.sorter('file', t`Marker`, t`Sort in file order`)}
        ${this.sorter('missing', t`Missing`, t`Sort by missing share`)}
        <span class="cut" role="status">${this.status(clip, figure)}</span>
      </div>
      <div
        class="gap-rows"
        role="listbox"
        tabindex="0"
        aria-label=${t`Gaps. Up and Down choose a marker; Left, Right and Enter go to its gaps.`}
        aria-activedescendant=${row < 0 ? nothing : `gap-row-${row}`}
        @keydown=${this.onKey}
        @scroll=${this.onScroll}
      >
        <div class="gap-sheet" .style=${`height:${points.length * ROW_PIXELS}px`}>
          ${pages}
          <div class="gap-times"><i class="gap-playhead" .style=${watch(playheadStyle)}></i></div>
        </div>
      </div>
    `;
  }

  protected override updated(): void {
    const row = this.points.indexOf(state.selected ?? -1);
    const list = this.querySelector('.gap-rows');
    if (list && row >= 0 && row !== this.revealedRow) {
      const top = row * ROW_PIXELS;
      list.scrollTop = clamp(list.scrollTop, top + ROW_PIXELS - list.clientHeight, top);
    }
    this.revealedRow = row;
  }

  private sorter(gapOrder: GapOrder, text: string, label: string): TemplateResult {
    const isCurrent = labState.gapOrder === gapOrder;
    const sort = (): void => labState.set({ gapOrder });
    return html`<button aria-pressed=${isCurrent} aria-label=${label} title=${label} @click=${sort}>
      ${text}${isCurrent ? icon('chevron-down') : nothing}
    </button>`;
  }

  private status(clip: WireClip, { missingFrameCounts }: WireMarkers): string {
    const { range, selected } = state;
    if (range && selected !== undefined) {
      const frames = formatSpan(clip, range);
      return t`${itemNameOf(clip, selected)} · ${counted(range.end - range.start, 'frame')} marked, ${frames}`;
    }
    const gappy = this.points.filter((point) => missingFrameCounts[point] > 0).length;
    return gappy === 0
      ? t`No marker has a gap`
      : t`Gaps in ${gappy} of ${counted(this.points.length, 'marker')}`;
  }

  private page(clip: WireClip, { missingFrameCounts }: WireMarkers, pageIndex: number): TemplateResult[] {
    const points = this.points.slice(pageIndex * PAGE_ROWS, (pageIndex + 1) * PAGE_ROWS);
    const hasGaps = points.some((point) => missingFrameCounts[point] > 0);
    const rows = hasGaps ? answers.get('gapRows', { points }) : undefined;
    const selection = selectedItems();
    const { range, selected } = state;
    return points.map((point, i) => {
      const row = pageIndex * PAGE_ROWS + i;
      const name = itemNameOf(clip, point);
      const missing = missingFrameCounts[point];
      const frames = counted(missing, 'frame');
      const label = rows?.[i].count
        ? t`${name}: ${frames} missing in ${counted(rows[i].count, 'gap')}`
        : t`${name}: ${frames} missing`;
      const marked = range && point === selected ? [range.start, range.end] : [];
      return html`<div
        id="gap-row-${row}"
        class="gap-row ${clip.placement.sides[point]}"
        role="option"
        title=${label}
        aria-label=${label}
        aria-selected=${selection.includes(point)}
        aria-posinset=${row + 1}
        aria-setsize=${this.points.length}
        .style=${`top:${row * ROW_PIXELS}px`}
        @click=${(event: MouseEvent) => this.onClick(event, point, clip)}
      >
        <div>
          <i class="swatch"></i><span class="gap-name cut"><bdi>${name}</bdi></span>
        </div>
        <span class="cut">${missing > 0 ? formatShare(missing, clip.frameCount) : ''}</span>
        <svg viewBox="0 0 ${clip.frameCount} 1" preserveAspectRatio="none" aria-hidden="true">
          <path class="gap-bars" d=${barsPath(rows?.[i].bars ?? [])}></path>
          <path class="gap-marked" d=${barsPath(marked)}></path>
        </svg>
      </div>`;
    });
  }

  private onScroll({ target }: Event): void {
    this.firstPage = Math.max(0, Math.floor((target as Element).scrollTop / ROW_PIXELS / PAGE_ROWS));
  }

  private onClick(event: MouseEvent, point: number, { frameCount }: WireClip): void {
    const track = (event.currentTarget as Element).querySelector('svg')?.getBoundingClientRect();
    if (!track || event.clientX < track.left - SLACK_PIXELS) {
      return this.choose(point, event.ctrlKey || event.metaKey);
    }
    const framesPerPixel = frameCount / track.width;
    const at = (event.clientX - track.left) * framesPerPixel;
    this.choose(point);
    void this.find({ point, at, which: 'nearest' }, (gap) => {
      if (gap && Math.max(gap.start - at, at - gap.end) <= SLACK_PIXELS * framesPerPixel)
        return this.mark(gap);
      state.set({ range: undefined });
      playback.seek(Math.floor(at));
    });
  }

  private onKey(event: KeyboardEvent): void {
    if (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
    const { points } = this;
    const { selected, frameIndex } = state;
    const row = points.indexOf(selected ?? -1);
    const step = (rows: number) => (): void => this.choose(points[clamp(row + rows, 0, points.length - 1)]);
    const goTo = (which: QueryRequest<'findGap'>['which']): (() => void) | undefined =>
      row < 0
        ? undefined
        : () => void this.find({ point: points[row], at: frameIndex, which }, (gap) => gap && this.mark(gap));
    actOnKey(event, {
      ArrowUp: step(-1),
      ArrowDown: step(1),
      PageUp: step(-10),
      PageDown: step(10),
      Home: step(-Infinity),
      End: step(Infinity),
      ArrowLeft: goTo('previous'),
      ArrowRight: goTo('next'),
      Enter: goTo('nearest'),
    });
  }

  private choose(point: number, toggling = false): void {
    this.moveCount++;
    playback.pick(point, toggling);
  }

  private async find(request: QueryRequest<'findGap'>, use: (gap?: FrameSpan) => void): Promise<void> {
    const move = ++this.moveCount;
    const found = await answers.ask('findGap', request);
    if (found && move === this.moveCount) use(found.gap);
  }

  private mark(gap: FrameSpan): void {
    state.set({ range: gap });
    playback.seek(gap.start);
  }
}
