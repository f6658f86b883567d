import { t } from '@vscode/l10n';
import { html, nothing, svg, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import type { ClipRow } from '../../../src/core/audit/clipRow';
import { POSE_BOX, type PoseStrip } from '../../../src/core/audit/poseStrip';
import { clamp } from '../../../src/core/model/arithmetic';
import { actOnKey, icon } from '../../ui/controls';
import { followSize, PageElement } from '../../ui/element';
import { prefersReducedMotion } from '../../ui/theme';
import { type Column, COLUMNS } from './columns';
import type { Library } from './library';

/** A figure is much narrower than its box, so the boxes overlap. */
const STEP = 0.7 * POSE_BOX;
const MARGIN = 4;

function stripPicture({ poses, sides, bones }: PoseStrip): TemplateResult {
  // A line without length is drawn as its round caps.
  const lines = bones.length > 0 ? bones : sides.map((_, point) => [point, point]);
  const paths = { centre: '', right: '', left: '' };
  for (const [index, pose] of poses.entries()) {
    const at = (point: number): string => `${pose[2 * point] + index * STEP} ${pose[2 * point + 1]}`;
    for (const [from, to] of lines)
      if (pose[2 * from] >= 0 && pose[2 * to] >= 0) paths[sides[to]] += `M${at(from)}L${at(to)}`;
  }
  const width = POSE_BOX + (poses.length - 1) * STEP;
  return html`<svg
    class=${bones.length > 0 ? 'bones' : 'dots'}
    aria-hidden="true"
    viewBox="0 ${-MARGIN} ${width} ${POSE_BOX + 2 * MARGIN}"
    preserveAspectRatio="xMinYMid"
  >
    ${Object.entries(paths).map(([side, d]) => svg`<path class=${side} d=${d}></path>`)}
  </svg>`;
}

/** As in library.css. */
const ROW_PIXELS = 44;
const HEADER_PIXELS = 28;
const SPARE_ROWS = 3;
/** Rows that a held key or a scroll only passes over are not read. */
const PAUSE_MILLISECONDS = 80;

const [NAME_COLUMN, ...OTHER_COLUMNS] = COLUMNS;

/** The table. Only the rows in sight exist, and the selected one, which assistive technology follows. */
@customElement('mocap-clip-table')
export class ClipTable extends PageElement {
  library!: Library;
  private widthPixels = 0;
  private heightPixels = 0;
  private playTimer?: ReturnType<typeof setTimeout>;
  private stripTimer?: ReturnType<typeof setTimeout>;
  /** The view's, unless the view has been restored or arranged anew since. */
  private knownScrollTop = 0;
  private askedStrips = new Set<ClipRow>();

  constructor() {
    super();
    followSize(this, () => this.onResize());
    this.addEventListener('scroll', () =>
      this.library.move({ scrollTop: (this.knownScrollTop = this.scrollTop) }),
    );
    this.addEventListener('keydown', (event) => this.onKey(event));
  }

  /** Selects the row at an index, or the nearest one, and shows it: playing, unless motion is to be reduced. */
  select(index: number): void {
    const { library } = this;
    const within = clamp(index, 0, library.shown.length - 1);
    const path = library.shown.at(within)?.path;
    if (path === undefined) return;
    this.reveal(within);
    library.move({ selected: path, scrollTop: this.scrollTop });
    clearTimeout(this.playTimer);
    const type = prefersReducedMotion() ? 'show' : 'play';
    this.playTimer = setTimeout(() => library.post({ type, path }), PAUSE_MILLISECONDS);
  }

  protected override render(): TemplateResult {
    const { shown } = this.library;
    const indices = this.indicesInSight();
    const selected = this.selectedIndex();
    if (selected >= 0 && !indices.includes(selected))
      indices.splice(selected < indices[0] ? 0 : indices.length, 0, selected);
    this.setAttribute('aria-rowcount', String(shown.length + 1));
    if (selected < 0) this.removeAttribute('aria-activedescendant');
    else this.setAttribute('aria-activedescendant', `clip-${selected}`);
    // The page's policy allows styles to be set as properties, but not as attributes.
    return html`<div class="clip-row head" role="row" aria-rowindex="1">
        ${this.renderHeader(NAME_COLUMN)}
        <div role="columnheader">${t`Poses`}</div>
        ${OTHER_COLUMNS.map((column) => this.renderHeader(column))}
      </div>
      <div role="rowgroup" .style=${`height: ${shown.length * ROW_PIXELS}px`}>
        ${repeat(
          indices,
          (index) => shown[index].path,
          (index) => this.renderRow(index, index === selected),
        )}
      </div>`;
  }

  protected override updated(): void {
    const { scrollTop } = this.library.view;
    if (scrollTop !== this.knownScrollTop) this.scrollTop = this.knownScrollTop = scrollTop;
    this.stripTimer ??= setTimeout(() => this.askForStrips(), PAUSE_MILLISECONDS);
  }

  private reveal(index: number): void {
    const top = index * ROW_PIXELS;
    const least = top + ROW_PIXELS + HEADER_PIXELS - this.clientHeight;
    this.scrollTop = Math.min(top, Math.max(this.scrollTop, least));
  }

  /**
   * The summary wraps when the viewer opens beside the table, which must not push the selection out of sight.
   * Nor must the narrower table hide the column that it is sorted by.
   */
  private onResize(): void {
    const index = this.selectedIndex();
    const offset = index * ROW_PIXELS - this.scrollTop;
    if (offset >= 0 && offset < this.heightPixels) this.reveal(index);
    const sorted = this.querySelector<HTMLElement>('[aria-sort]:not(:first-child)');
    if (sorted && this.offsetWidth !== this.widthPixels)
      this.scrollLeft = Math.max(this.scrollLeft, sorted.offsetLeft + sorted.offsetWidth - this.clientWidth);
    this.widthPixels = this.offsetWidth;
    this.heightPixels = this.clientHeight;
    this.requestUpdate();
  }

  private askForStrips(): void {
    const { shown, strips, post } = this.library;
    this.stripTimer = undefined;
    const missing = this.indicesInSight()
      .map((index) => shown[index])
      .filter((row) => row.clip && !strips.has(row));
    if (missing.every((row) => this.askedStrips.has(row))) return;
    this.askedStrips = new Set(missing);
    post({ type: 'needStrips', paths: missing.map(({ path }) => path) });
  }

  private indicesInSight(): number[] {
    const { length } = this.library.shown;
    const count = Math.min(length, Math.ceil(this.clientHeight / ROW_PIXELS) + 2 * SPARE_ROWS);
    const first = clamp(Math.floor(this.scrollTop / ROW_PIXELS) - SPARE_ROWS, 0, length - count);
    return Array.from({ length: count }, (_, index) => first + index);
  }

  private selectedIndex(): number {
    const { shown, view } = this.library;
    return shown.findIndex(({ path }) => path === view.selected);
  }

  private renderHeader({ id, label, definition, isNumber, isWorstFirst = false }: Column): TemplateResult {
    const { sortBy, isDescending } = this.library.view;
    const isSorted = sortBy === id;
    const sort = (): void => {
      this.library.arrange({ sortBy: id, isDescending: isSorted ? !isDescending : isWorstFirst });
    };
    return html`<div
      role="columnheader"
      class=${isNumber ? 'figure' : ''}
      aria-sort=${isSorted ? (isDescending ? 'descending' : 'ascending') : nothing}
    >
      <button title=${definition ?? nothing} @click=${sort}>
        ${label}${isSorted ? icon(isDescending ? 'arrow-down' : 'arrow-up') : nothing}
      </button>
    </div>`;
  }

  private renderRow(index: number, isSelected: boolean): TemplateResult {
    const { shown, strips, groupOf } = this.library;
    const row = shown[index];
    const strip = strips.get(row);
    const cell = (column: Column): TemplateResult =>
      html`<div role="gridcell" class=${column.isNumber ? 'figure' : ''}>
        ${column.cell(row, groupOf(row))}
      </div>`;
    const why = row.lacksSkeleton
      ? t`No ASF found`
      : (row.failure ?? (strips.has(row) && !strip ? t`No figure` : undefined));
    return html`<div
      id="clip-${index}"
      class="clip-row"
      role="row"
      aria-rowindex=${index + 2}
      aria-selected=${isSelected}
      .style=${`top: ${index * ROW_PIXELS}px`}
      @click=${() => this.select(index)}
      @dblclick=${() => this.act('open')}
    >
      ${cell(NAME_COLUMN)}
      <div role="gridcell" title=${why ?? nothing}>
        ${guard([strip, why], () => (strip ? stripPicture(strip) : html`<span class="place cut">${why}</span>`))}
      </div>
      ${OTHER_COLUMNS.map(cell)}
    </div>`;
  }

  private act(type: 'open' | 'playOrPause'): void {
    const path = this.library.view.selected;
    if (path === undefined || this.selectedIndex() < 0) return;
    clearTimeout(this.playTimer);
    this.library.post({ type, path });
  }

  private onKey(event: KeyboardEvent): void {
    const isOnHeader = event.target !== this;
    if (event.altKey || event.ctrlKey || event.metaKey || (isOnHeader && event.key !== 'ArrowDown')) return;
    const at = this.selectedIndex();
    const page = Math.max(1, Math.floor((this.clientHeight - HEADER_PIXELS) / ROW_PIXELS));
    const step = (rows: number): void =>
      this.select(at < 0 ? Math.ceil(this.scrollTop / ROW_PIXELS) : at + rows);
    actOnKey(event, {
      ArrowDown: () => step(1),
      ArrowUp: () => step(-1),
      PageDown: () => step(page),
      PageUp: () => step(-page),
      Home: () => this.select(0),
      End: () => this.select(Infinity),
      Enter: () => this.act('open'),
      ' ': () => this.act('playOrPause'),
    });
    if (isOnHeader) this.focus();
  }
}
