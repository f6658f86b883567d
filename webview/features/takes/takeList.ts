import './takes.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { ItemSummary } from '../../../src/core/model/clipBase';
import type { WireClip } from '../../../src/protocol';
import { formatRate } from '../../figure/clipFacts';
import { sendOverrides } from '../../state/host';
import { mainClip } from '../../state/viewerState';
import { actOnKey, focusScene } from '../../ui/controls';
import { PageElement } from '../../ui/element';
import { matchesFilter } from '../../ui/fields';

type Row = ItemSummary & { readonly index: number };

/**
 * A file's takes, with their lengths. Typing filters them, and the arrow keys show one after another.
 * @element
 */
@customElement('mocap-takes')
export class TakeList extends PageElement {
  private clip?: WireClip;
  private filter = '';
  private rows: readonly Row[] = [];
  /** The take that was asked for and is not on show yet, from which the keys go on. */
  private wantedIndex?: number;
  private scrolledIndex?: number;

  private get activeIndex(): number | undefined {
    return this.wantedIndex ?? this.clip?.placement.item?.index;
  }

  protected override willUpdate(): void {
    const clip = mainClip();
    const item = clip?.placement.item;
    if (clip?.source !== this.clip?.source) this.filter = '';
    if (clip?.source !== this.clip?.source || item?.index === this.wantedIndex) this.wantedIndex = undefined;
    this.clip = clip;
    this.rows = (item?.all ?? [])
      .map((summary, index) => ({ ...summary, index }))
      .filter(({ name }) => matchesFilter(name, this.filter));
  }

  protected override render(): TemplateResult {
    const { rows, activeIndex } = this;
    const [title, hint, none] = this.clip?.hasArrays
      ? [t`Clips`, t`Filter clips`, t`No clips match.`]
      : [t`Takes`, t`Filter takes`, t`No takes match.`];
    const activeId = rows.some(({ index }) => index === activeIndex) ? `take-${activeIndex}` : nothing;
    return html`
      <input
        class="filter"
        type="text"
        role="combobox"
        spellcheck="false"
        placeholder=${hint}
        aria-label=${hint}
        aria-controls="takes"
        aria-expanded="true"
        aria-activedescendant=${activeId}
        .value=${live(this.filter)}
        @input=${({ target }: InputEvent) => this.setFilter((target as HTMLInputElement).value)}
        @keydown=${this.onFilterKey}
      />
      ${rows.length === 0 ? html`<p class="empty">${none}</p>` : nothing}
      <div
        id="takes"
        role="listbox"
        tabindex="0"
        aria-label=${title}
        aria-activedescendant=${activeId}
        @keydown=${this.onListKey}
      >
        ${rows.map((row) => this.renderRow(row))}
      </div>
    `;
  }

  protected override updated(): void {
    if (this.activeIndex !== this.scrolledIndex)
      this.querySelector('.active')?.scrollIntoView({ block: 'nearest' });
    this.scrolledIndex = this.activeIndex;
  }

  private renderRow(row: Row): TemplateResult {
    const { index, name, frameCount, frameRate } = row;
    const isPose = frameCount <= 1;
    // A take ends at its last key, while each row of an array lasts a frame.
    const periods = this.clip?.hasArrays ? frameCount : frameCount - 1;
    const length = isPose ? t`a pose` : `${(periods / frameRate).toFixed(2)} s`;
    return html`<div
      id="take-${index}"
      class="row ${index === this.activeIndex ? 'active' : ''}"
      role="option"
      aria-selected=${index === this.activeIndex}
      title=${isPose ? name : `${name}\n${t`${frameCount} frames at ${formatRate(frameRate)} fps`}`}
      @click=${() => this.choose(row)}
    >
      <span class="note">${index}</span> <span class="name">${name}</span> <span class="note">${length}</span>
    </div>`;
  }

  private setFilter(filter: string): void {
    this.filter = filter;
    this.scrolledIndex = undefined;
    this.requestUpdate();
  }

  private choose(row: Row | undefined): void {
    if (!row) return;
    this.wantedIndex = row.index;
    sendOverrides({ item: row.index });
    this.requestUpdate();
  }

  private onFilterKey(event: KeyboardEvent): void {
    if (event.isComposing || event.key === 'Home' || event.key === 'End') return;
    if (event.key === 'Escape' && this.filter) this.setFilter('');
    else this.onListKey(event);
  }

  private onListKey(event: KeyboardEvent): void {
    const { rows } = this;
    const position = rows.findIndex(({ index }) => index === this.activeIndex);
    actOnKey(event, {
      ArrowDown: () => this.choose(rows[position + 1]),
      ArrowUp: () => this.choose(rows[Math.max(0, position - 1)]),
      Home: () => this.choose(rows.at(0)),
      End: () => this.choose(rows.at(-1)),
      Enter: () => {
        this.choose(rows[Math.max(0, position)]);
        focusScene();
      },
      Escape: focusScene,
    });
  }
}
