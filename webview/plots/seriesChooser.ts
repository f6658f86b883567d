import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { sourceKey } from '../../src/core/analysis/series/series';
import { mainClip } from '../state/viewerState';
import { ViewerElement } from '../viewerElement';
import { MAX_PINS, pinnedSources, selectedSources, setPins } from './plottedSources';
import { itemChoice, matchingChoices, seriesChoices, type SeriesChoice } from './seriesChoices';

/** Rows join the page in batches, as the list is scrolled. */
const BATCH_ROWS = 100;

/**
 * A filterable list of all that can be plotted, with a tick beside what is pinned.
 * @element
 */
@customElement('mocap-series-chooser')
export class SeriesChooser extends ViewerElement {
  protected readonly watches = ['pins', 'answerVersion', 'selected', 'alsoSelected'] as const;
  private filter = '';
  private rowCount = BATCH_ROWS;
  private listed: SeriesChoice[] = [];

  protected override render(): TemplateResult | typeof nothing {
    const clip = mainClip(this.state);
    if (!clip) return nothing;
    const catalog = this.viewer.answers.get('seriesCatalog', undefined);
    const pins = pinnedSources(this.state);
    const pinned = new Set(pins.map(sourceKey));
    const relations = new Map(
      [...selectedSources(this.state), ...pins]
        .filter(({ indices }) => indices.length > 1)
        .map((source) => [sourceKey(source), itemChoice(clip, source)]),
    );
    const choices = catalog ? [...relations.values(), ...seriesChoices(clip, catalog)] : [];
    this.listed = matchingChoices(choices, this.filter);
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
        <span>${choice.name}</span> <small>${choice.detail}</small>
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
          ${catalog ? t`${this.listed.length} listed, ${pins.length} pinned` : t`Loading…`}${isFull ? ` ${t`(the most)`}` : ''}
        </span>
        <button class="link" ?hidden=${pins.length === 0} @click=${() => setPins(this.viewer, [])}>
          ${t`Unpin all`}
        </button>
      </footer>`;
  }

  private toggle({ source }: SeriesChoice): void {
    const pins = pinnedSources(this.state);
    const others = pins.filter((other) => sourceKey(other) !== sourceKey(source));
    setPins(this.viewer, others.length < pins.length ? others : [...pins, source]);
  }

  private onFilter({ target }: Event): void {
    this.filter = (target as HTMLInputElement).value;
    this.rowCount = BATCH_ROWS;
    this.querySelector('.choices')?.scrollTo(0, 0);
    this.requestUpdate();
  }

  private onScroll({ target }: Event): void {
    const { scrollTop, scrollHeight, clientHeight } = target as HTMLElement;
    if (scrollTop + 2 * clientHeight < scrollHeight || this.rowCount >= this.listed.length) return;
    this.rowCount += BATCH_ROWS;
    this.requestUpdate();
  }

  /** The filter is the first input, and each row has one more. */
  private onKey(event: KeyboardEvent): void {
    if (event.isComposing) return;
    const inputs = Array.from(this.querySelectorAll('input'));
    const at = inputs.indexOf(event.target as HTMLInputElement);
    const choice = this.listed.at(Math.max(0, at - 1));
    if (event.key === 'Escape') this.viewer.store.set({ chooserOpen: false });
    else if (event.key === 'ArrowDown') inputs[at + 1]?.focus();
    else if (event.key === 'ArrowUp') inputs[at - 1]?.focus();
    else if (event.key === 'Enter' && choice) this.toggle(choice);
    else return;
    event.preventDefault();
  }
}
