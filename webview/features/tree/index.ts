import './tree.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { WireClip } from '../../../src/protocol';
import { itemCountOf } from '../../figure/clipFacts';
import type { Figure } from '../../figure/figure';
import type { Feature } from '../../shell/feature';
import { playback } from '../../state/playback';
import { mainFigure, selectedItems, state } from '../../state/viewerState';
import { actOnKey, focusSoon, icon } from '../../ui/controls';
import { PageElement } from '../../ui/element';
import { keyNames } from '../../ui/keys';
import { toggleHidden, toggleIsolated } from '../markers/hiding';
import { describeItem, type TreeRow, treeRows, visibleRows } from './treeRows';

const ROW_PIXELS = 22;
/** Rows are in the page only this far beyond the view, so that thousands cost no more than a few. */
const SPARE_ROWS = 100;

/** Points that make a body are its joints. */
const listsMarkers = (clip?: WireClip): boolean => clip?.figure.kind === 'markers' && !clip.placement.body;

/**
 * The joints or markers, as a tree that can be filtered, folded and walked with the keyboard.
 * @element
 */
@customElement('mocap-item-tree')
export class ItemTree extends PageElement {
  private clip?: WireClip;
  private allRows: readonly TreeRow[] = [];
  private rows: readonly TreeRow[] = [];
  @property({ state: true }) private filter = '';
  private readonly collapsed = new Set<string>();
  /** The row that the keys act on. */
  private activeId?: string;
  private lastSelected?: number;
  private scrollToActive = false;
  @property({ state: true }) private topPosition = 0;

  protected override willUpdate(): void {
    const clip = mainFigure()?.clip;
    if (clip !== this.clip) {
      if (clip?.source !== this.clip?.source) {
        this.collapsed.clear();
        this.filter = '';
        this.activeId = this.lastSelected = undefined;
      }
      this.clip = clip;
      this.allRows = clip ? treeRows(clip) : [];
    }
    const { selected } = state;
    if (selected !== this.lastSelected && selected !== undefined) {
      const row = this.allRows.find(({ index }) => index === selected);
      for (let above = row?.parent; above; above = above.parent) this.collapsed.delete(above.id);
      this.activeId = row?.id;
      this.scrollToActive = true;
    }
    this.lastSelected = selected;
    this.rows = visibleRows(this.allRows, this.filter, this.collapsed);
  }

  protected override render(): TemplateResult | typeof nothing {
    const figure = mainFigure();
    if (!figure) return nothing;
    const kind = figure.clip.figure.kind === 'markers' ? 'markers' : 'joints';
    const noun = listsMarkers(figure.clip) ? t`markers` : t`joints`;
    const active = this.rows.findIndex(({ id }) => id === this.activeId);
    return html`
      <input
        class="filter"
        type="text"
        spellcheck="false"
        placeholder=${t`Filter ${noun}`}
        aria-label=${t`Filter ${noun}`}
        title="${t`Filter ${noun}`} (/)"
        .value=${live(this.filter)}
        @input=${(event: InputEvent) => (this.filter = (event.target as HTMLInputElement).value)}
        @keydown=${this.onFilterKey}
      />
      ${this.rows.length === 0 ? html`<p class="empty">${t`No ${noun} match.`}</p>` : nothing}
      <div
        role="tree"
        class=${kind}
        tabindex="0"
        aria-multiselectable="true"
        aria-label=${noun}
        aria-activedescendant=${active < 0 ? nothing : `row-${active}`}
        @keydown=${this.onTreeKey}
        @scroll=${this.onScroll}
      >
        <div class="rows" role="none" .style=${`height: ${this.rows.length * ROW_PIXELS}px`}>
          ${this.positionsToRender(active).map((position) => this.renderRow(figure, this.rows[position], position))}
        </div>
      </div>
    `;
  }

  protected override updated(): void {
    if (this.scrollToActive) this.querySelector('.active')?.scrollIntoView({ block: 'nearest' });
    this.scrollToActive = false;
  }

  /** The active row is always among them, to be scrolled to and read out. */
  private positionsToRender(active: number): number[] {
    const top = Math.min(this.topPosition, this.rows.length);
    const [first, end] = [top - SPARE_ROWS, top + innerHeight / ROW_PIXELS + SPARE_ROWS];
    return [...this.rows.keys()].filter((at) => at === active || (at >= first && at < end));
  }

  private onScroll({ target }: Event): void {
    this.topPosition = Math.floor((target as HTMLElement).scrollTop / ROW_PIXELS);
  }

  private renderRow(figure: Figure, row: TreeRow, position: number): TemplateResult {
    const { id, index, depth, name, hasChildren } = row;
    const open = !this.collapsed.has(id);
    const { swatch, note, hint } = describeItem(figure, index, state.playing);
    const hidden = row.markers?.every((marker) => figure.hidden[marker]) ?? false;
    const fold = (event: Event): void => {
      if (!hasChildren) return;
      event.stopPropagation();
      this.toggle(row);
    };
    return html`<div
      id="row-${position}"
      class="row ${id === this.activeId ? 'active' : ''} ${hidden ? 'dimmed' : ''} ${index === undefined ? 'heading' : ''}"
      role="treeitem"
      data-index=${index ?? -1}
      ?data-lacking=${index !== undefined && figure.lacking[index] === 1}
      aria-level=${depth + 1}
      aria-selected=${index !== undefined && selectedItems().includes(index)}
      aria-expanded=${hasChildren ? open : nothing}
      title=${hint ? `${name}\n${hint}` : name}
      .style=${`--depth: ${depth}; top: ${position * ROW_PIXELS}px`}
      @click=${({ ctrlKey, metaKey, shiftKey }: MouseEvent) => (index === undefined ? this.toggle(row) : this.activate(row, ctrlKey || metaKey || shiftKey))}
    >
      <span class="twistie" @click=${fold}
        >${hasChildren ? icon(open ? 'chevron-down' : 'chevron-right') : nothing}</span
      >
      ${swatch ? html`<i class="swatch ${swatch}"></i>` : nothing}
      <span class="name">${row.shortName || name}</span>
      <span class="note">${row.count ?? note}</span>
      ${row.markers ? this.renderEye(name, row.markers, hidden) : nothing}
    </div>`;
  }

  /** Out of the tab order, as H and Shift+H do the same for the active row. */
  private renderEye(name: string, markers: readonly number[], hidden: boolean): TemplateResult {
    const press = (event: MouseEvent): void => {
      event.stopPropagation();
      (event.shiftKey ? toggleIsolated : toggleHidden)(markers);
      this.querySelector<HTMLElement>('[role=tree]')?.focus({ preventScroll: true });
    };
    return html`<button
      class="eye ${hidden ? 'shut' : ''}"
      tabindex="-1"
      aria-label=${hidden ? t`Show ${name}` : t`Hide ${name}`}
      title=${hidden ? t`Show (H). With Shift, isolate` : t`Hide (H). With Shift, isolate`}
      @click=${press}
    >
      ${icon(hidden ? 'eye-closed' : 'eye')}
    </button>`;
  }

  private toggle({ id }: TreeRow): void {
    if (!this.collapsed.delete(id)) this.collapsed.add(id);
    this.requestUpdate();
  }

  private activate(row: TreeRow | undefined, toggling = false, picking = true): void {
    if (!row) return;
    this.activeId = row.id;
    this.scrollToActive = true;
    if (picking && row.index !== undefined) playback.pick(row.index, toggling);
    this.requestUpdate();
  }

  private onFilterKey({ key, isComposing }: KeyboardEvent): void {
    if (isComposing) return;
    if (key === 'Escape') this.filter = '';
    else if (key === 'ArrowDown' || key === 'Enter') this.activate(this.rows.at(0));
    else return;
    this.querySelector<HTMLElement>('[role=tree]')?.focus();
  }

  private onTreeKey(event: KeyboardEvent): void {
    const { rows } = this;
    const position = rows.findIndex(({ id }) => id === this.activeId);
    const row: TreeRow | undefined = rows[position];
    const open = row?.hasChildren && !this.collapsed.has(row.id);
    const chord = event.ctrlKey || event.metaKey;
    // As in VS Code's lists: Shift adds the next row to the selection, and Ctrl moves without selecting.
    const step = (next: TreeRow | undefined): void => {
      const isPicked = selectedItems().some((index) => index === next?.index);
      this.activate(next, event.shiftKey, !chord && !(event.shiftKey && isPicked));
    };
    const group = row?.index === undefined && !chord ? row?.markers : undefined;
    const hide =
      group && keyNames(event, false).includes('H')
        ? () => (event.shiftKey ? toggleIsolated : toggleHidden)(group)
        : undefined;
    actOnKey(event, {
      [event.key]: hide,
      ArrowDown: () => step(rows[position + 1]),
      ArrowUp: () => step(rows[Math.max(0, position - 1)]),
      ArrowLeft: () => (open ? this.toggle(row) : this.activate(row?.parent)),
      ArrowRight: () => row?.hasChildren && (open ? this.activate(rows[position + 1]) : this.toggle(row)),
      Home: () => this.activate(rows.at(0)),
      End: () => this.activate(rows.at(-1)),
      Enter: () => this.activate(row, chord || event.shiftKey),
    });
  }
}

/** The list of joints or markers in the side pane. */
export const TREE: Feature = {
  commands: [
    {
      id: 'filter',
      label: t`Filter by name`,
      key: '/',
      run() {
        state.set({ sideOpen: true, sideTab: 'items' });
        focusSoon('input.filter');
      },
    },
  ],
  sideTabs: [
    {
      id: 'items',
      label: (clip) => (listsMarkers(clip) ? t`Markers` : t`Joints`),
      key: '1',
      offered: (clip) => clip !== undefined && itemCountOf(clip) > 0,
      render: () => html`<mocap-item-tree class="column"></mocap-item-tree>`,
    },
  ],
};
