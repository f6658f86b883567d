import './plotsTab.css';
import './seriesChooser';
import './timeChart';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import {
  type Quantity,
  quantityName,
  type SeriesSource,
  sourceKey,
} from '../../../src/core/analysis/series/series';
import type { SeriesSpan } from '../../../src/core/queries/seriesQueries';
import type { WireClip } from '../../../src/protocol';
import { commandButton } from '../../shell/command';
import { answers } from '../../state/host';
import { playback } from '../../state/playback';
import { mainClip, selectedItems, state } from '../../state/viewerState';
import { leaveSpaceToPlay, toggled } from '../../ui/controls';
import { followSize, PageElement } from '../../ui/element';
import { type ChartCurve, valueIndexAt } from './chartCurve';
import { PLOT_COMMANDS } from './plotCommands';
import { isInSpace, plottedSources, quantitiesKey, quantitiesOffered } from './plottedSources';
import { plotsState } from './state';
import { spanToFetch, visibleSpan } from './timeSpan';

/** The legend's exact values come in blocks of this many frames. */
const BLOCK_FRAMES = 512;

interface Plotted {
  readonly source: SeriesSource;
  readonly span: SeriesSpan;
}

interface StackedChart {
  readonly key: string;
  readonly unit: string;
  readonly curves: ChartCurve[];
}

/** A curve's value at any frame. While playing, this asks for the block after it too. */
function exactValue(source: SeriesSource, curveIndex: number, frameIndex: number): number | undefined {
  const start = frameIndex - (frameIndex % BLOCK_FRAMES);
  const blockAt = (first: number): Float32Array[] | undefined =>
    answers.get('seriesAtFrames', { source, start: first, end: first + BLOCK_FRAMES });
  const block = blockAt(start);
  if (state.playing) blockAt(start + BLOCK_FRAMES);
  return block?.[curveIndex]?.[frameIndex - start];
}

/** A chart for each unit. Residuals and distances stand apart, as positions would flatten them. */
function stackCharts(plotted: readonly Plotted[]): StackedChart[] {
  const charts = new Map<string, StackedChart>();
  for (const { source, span } of plotted) {
    const { title, start, framesPerValue, isThinned } = span;
    const apart = source.quantity === 'residual' || source.quantity === 'distance' ? source.quantity : '';
    span.curves.forEach(({ name, unit, axis, values, channelIndex }, curveIndex) => {
      const key = `${apart} ${unit}`;
      const chart = charts.get(key) ?? { key, unit, curves: [] };
      charts.set(key, chart);
      const line = { title, name, axis, values, start, framesPerValue };
      chart.curves.push({
        ...line,
        valueAt: (frameIndex) =>
          (isThinned ? undefined : values[valueIndexAt(line, frameIndex)]) ??
          exactValue(source, curveIndex, frameIndex),
        pick:
          channelIndex === undefined
            ? undefined
            : (frameIndex) => playback.seek(frameIndex, { jointIndex: source.indices[0], channelIndex }),
      });
    });
  }
  return [...charts.values()];
}

function isSameStack(a: readonly Plotted[], b: readonly Plotted[]): boolean {
  return (
    a.length === b.length &&
    a.every(({ source, span }, i) => span === b[i].span && sourceKey(source) === sourceKey(b[i].source))
  );
}

/**
 * Charts of the selection and of what is pinned.
 * @element
 */
@customElement('mocap-plots')
export class PlotsTab extends PageElement {
  private plotted: readonly Plotted[] = [];
  private plottedFile?: string;
  private charts: readonly StackedChart[] = [];

  constructor() {
    super();
    followSize(this, () => this.requestUpdate());
  }

  protected override render(): TemplateResult | typeof nothing {
    const clip = mainClip();
    if (!clip) return nothing;
    const { isWaiting } = this.fetch(clip);
    const hasQuantities = selectedItems().some((index) => isInSpace(clip, index));
    const hint = hasQuantities
      ? t`Choose a quantity above.`
      : clip.figure.kind === 'skeleton'
        ? t`Select a joint to plot it, two for their distance or three for their angle. Shift+S lists every series.`
        : t`Select a marker to plot it, two for their distance or three for their angle. Shift+S lists every series.`;
    return html`<div class="plots-bar" role="toolbar" aria-label=${t`Plots`}>
        ${hasQuantities ? quantitiesOffered(clip).map((quantity) => this.quantityButton(clip, quantity)) : nothing}
        ${PLOT_COMMANDS.map((command) => (command.icon ? commandButton(command, 'greyed') : nothing))}
      </div>
      <div class="plots-main">
        <div class="charts" aria-busy=${isWaiting}>
          ${this.plotted.map(({ span }) => (span.fault ? html`<p class="fault">${span.fault}</p>` : nothing))}
          ${repeat(
            this.charts,
            ({ key }) => key,
            ({ unit, curves }, index) =>
              html`<mocap-time-chart
                .unit=${unit}
                .curves=${curves}
                .showsTime=${index === this.charts.length - 1}
              ></mocap-time-chart>`,
          )}
          ${this.plotted.length === 0 ? html`<p class="hint">${isWaiting ? t`Loading…` : hint}</p>` : nothing}
        </div>
        ${plotsState.chooserOpen ? html`<mocap-series-chooser></mocap-series-chooser>` : nothing}
      </div>`;
  }

  /** A series keeps its last answer until the next arrives, so zooming over a slow link never blanks it. */
  private fetch(clip: WireClip): { isWaiting: boolean } {
    const wanted = spanToFetch(visibleSpan(), innerWidth);
    const before = this.plottedFile === clip.source ? this.plotted : [];
    let isWaiting = false;
    const plotted = plottedSources().flatMap((source) => {
      const span = answers.get('seriesSpan', { source, ...wanted });
      isWaiting ||= !span;
      return span ? [{ source, span }] : before.filter((old) => sourceKey(old.source) === sourceKey(source));
    });
    if (!isSameStack(plotted, this.plotted)) this.charts = stackCharts(plotted);
    this.plotted = plotted;
    this.plottedFile = clip.source;
    return { isWaiting };
  }

  private quantityButton(clip: WireClip, quantity: Quantity): TemplateResult {
    const key = quantitiesKey(clip);
    const chosen = plotsState[key];
    return html`<button
      class="tool wide quantity"
      aria-pressed=${chosen.includes(quantity)}
      @mousedown=${leaveSpaceToPlay}
      @click=${() => plotsState.set({ [key]: toggled(chosen, quantity) })}
    >
      ${quantityName(quantity)}
    </button>`;
  }
}
