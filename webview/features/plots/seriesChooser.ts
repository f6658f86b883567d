import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import {
  PLATE_QUANTITIES,
  type Quantity,
  quantityName,
  type SeriesSource,
  sourceKey,
} from '../../../src/core/analysis/series/series';
import type { AnalogChannel } from '../../../src/core/model/clipBase';
import type { WireClip } from '../../../src/protocol';
import { countsOf, itemCountOf, itemNameOf, POINT_KIND_NAMES } from '../../figure/clipFacts';
import { answers } from '../../state/host';
import { mainClip } from '../../state/viewerState';
import { actOnKey } from '../../ui/controls';
import { PageElement } from '../../ui/element';
import { matchesFilter } from '../../ui/fields';
import {
  isInSpace,
  MAX_PINS,
  pinnedSources,
  quantitiesOffered,
  selectedSources,
  setPins,
} from './plottedSources';
import { plotsState } from './state';

interface SeriesChoice {
  readonly source: SeriesSource;
  readonly name: string;
  readonly detail: string;
  readonly description?: string;
}

function itemChoice(clip: WireClip, source: SeriesSource): SeriesChoice {
  const name = source.indices.map((index) => itemNameOf(clip, index)).join(' – ');
  const point = clip.figure.kind === 'markers' ? clip.figure.points[source.indices[0]] : undefined;
  const isOutput = point && point.kind !== 'marker';
  const detail = isOutput
    ? `${POINT_KIND_NAMES[point.kind]} ${point.unit}`.trim()
    : quantityName(source.quantity);
  return { source, name, detail, description: point?.description };
}

/** All that a clip can plot of one thing: plates, then analog channels, then joints or points. */
function seriesChoices(clip: WireClip, channels: readonly AnalogChannel[]): SeriesChoice[] {
  const plates = Array.from({ length: countsOf(clip).plates }, (_, index) =>
    PLATE_QUANTITIES.map((quantity) => ({
      source: { quantity, indices: [index] },
      name: t`Plate ${index + 1}`,
      detail: quantityName(quantity),
    })),
  );
  const analog = channels.map(({ name, unit, description }, index): SeriesChoice => ({
    source: { quantity: 'analog', indices: [index] },
    name: name || t`Channel ${index + 1}`,
    detail: t`analog ${index + 1}` + (unit && `, ${unit}`),
    description,
  }));
  const items = Array.from({ length: itemCountOf(clip) }, (_, index) => {
    const quantities: Quantity[] = isInSpace(clip, index) ? quantitiesOffered(clip) : ['position'];
    return quantities.map((quantity) => itemChoice(clip, { quantity, indices: [index] }));
  });
  return [...plates.flat(), ...analog, ...items.flat()];
}

/** Rows join the page in batches, as the list is scrolled. */
const BATCH_ROWS = 100;

/**
 * A filterable list of all that can be plotted, with a tick beside what is pinned.
 * @element
 */
@customElement('mocap-series-chooser')
export class SeriesChooser extends PageElement {
  @property({ state: true }) private filter = '';
  @property({ state: true }) private rowCount = BATCH_ROWS;
  private listed: SeriesChoice[] = [];

  protected override render(): TemplateResult | typeof nothing {
    const clip = mainClip();
    if (!clip) return nothing;
    const channels = answers.get('analogChannels', undefined);
    const pins = pinnedSources();
    const pinned = new Set(pins.map(sourceKey));
    const relations = new Map(
      [...selectedSources(), ...pins]
        .filter(({ indices }) => indices.length > 1)
        .map((source) => [sourceKey(source), itemChoice(clip, source)]),
    );
    const choices = channels ? [...relations.values(), ...seriesChoices(clip, channels)] : [];
    this.listed = choices.filter(({ name, detail, description = '' }) =>
      matchesFilter(`${name} ${detail} ${description}`, this.filter),
    );
    const isFull = pins.length >= MAX_PINS;
    const row = (choice: SeriesChoice): TemplateResult => {
      const isPinned = pinned.has(sourceKey(choice.source));
      return html`<label title=${`${choice.name}\n${choice.description ?? ''}`.trim()}>
        <input
          type="checkbox"
          tabindex="-1"
          .checked=${live(isPinned)}
          @change=${() => this.toggle(choice)}
        />
        <span class="cut">${choice.name}</span> <small>${choice.detail}</small>
      </label>`;
    };
    return html`<input
        class="series-filter"
        type="text"
        aria-label=${t`Filter series`}
        placeholder=${t`Filter series`}
        @input=${this.onFilter}
        @keydown=${this.onKey}
      />
      <div
        class="choices"
        role="group"
        aria-label=${t`Series to pin`}
        @keydown=${this.onKey}
        @scroll=${this.onScroll}
      >
        ${this.listed.slice(0, this.rowCount).map(row)}
      </div>
      <footer>
        <span role="status">
          ${channels ? t`${this.listed.length} listed, ${pins.length} pinned` : t`Loading…`}${isFull ? ` ${t`(the most)`}` : ''}
        </span>
        <button class="link" ?hidden=${pins.length === 0} @click=${() => setPins([])}>${t`Unpin all`}</button>
      </footer>`;
  }

  private toggle({ source }: SeriesChoice): void {
    const pins = pinnedSources();
    const others = pins.filter((other) => sourceKey(other) !== sourceKey(source));
    setPins(others.length < pins.length ? others : [...pins, source]);
  }

  private onFilter({ target }: Event): void {
    this.filter = (target as HTMLInputElement).value;
    this.rowCount = BATCH_ROWS;
    this.querySelector('.choices')?.scrollTo(0, 0);
  }

  private onScroll({ target }: Event): void {
    const { scrollTop, scrollHeight, clientHeight } = target as HTMLElement;
    if (scrollTop + 2 * clientHeight < scrollHeight || this.rowCount >= this.listed.length) return;
    this.rowCount += BATCH_ROWS;
  }

  /** The filter is the first input, and each row has one more. */
  private onKey(event: KeyboardEvent): void {
    const inputs = Array.from(this.querySelectorAll('input'));
    const at = inputs.indexOf(event.target as HTMLInputElement);
    const choice = this.listed.at(Math.max(0, at - 1));
    actOnKey(event, {
      Escape: () => plotsState.set({ chooserOpen: false }),
      ArrowDown: () => inputs[at + 1]?.focus(),
      ArrowUp: () => inputs[at - 1]?.focus(),
      Enter: choice && (() => this.toggle(choice)),
    });
  }
}
