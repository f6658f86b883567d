import './parameterDetails';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { GroupNode, ParameterNode, ParameterTree } from '../../../src/core/queries/parameterTree';
import { answers, post } from '../../state/host';
import { mainClip } from '../../state/viewerState';
import { actOnKey, icon, terms, toggled, toolButton } from '../../ui/controls';
import { PageElement } from '../../ui/element';
import { tabSeparated } from './cellInput';
import { describeShape, recordsState } from './parameterDetails';

/** No group has this key, as no name holds a NUL. */
const HEADER_KEY = '\0header';

interface Shown {
  readonly tree: ParameterTree;
  readonly revision: number;
  /** In lower case; empty without a search. */
  readonly search: string;
  readonly found?: readonly number[];
}

/**
 * The header, then the groups and their parameters in file order.
 * @element
 */
@customElement('mocap-parameters')
export class ParametersTab extends PageElement {
  /** Stays on screen until a new revision or search is answered, so that scroll and focus hold. */
  private shown?: Shown;
  @property({ state: true }) private activeKey?: string;
  /** A search opens every group but these. */
  @property({ state: true }) private foldedInSearch: readonly string[] = [];

  protected override willUpdate(): void {
    const revision = mainClip()?.revision;
    const search = recordsState.parameterSearch.trim().toLowerCase();
    const tree = answers.get('parameterTree', null);
    const found = search ? answers.get('searchParameters', { text: search }) : undefined;
    if (tree && revision !== undefined && (found || !search)) this.shown = { tree, revision, search, found };
  }

  protected override render(): TemplateResult {
    const setSearch = ({ target }: Event): void => {
      this.foldedInSearch = [];
      recordsState.set({ parameterSearch: (target as HTMLInputElement).value });
    };
    return html`<div class="records column" @keydown=${this.onKey}>
      <input
        class="filter"
        type="search"
        aria-label=${t`Search parameters`}
        placeholder=${t`Search names, descriptions, text`}
        spellcheck="false"
        .value=${recordsState.parameterSearch}
        @input=${setSearch}
      />
      <div class="scroller">
        ${this.shown ? this.tree(this.shown) : html`<p class="empty">${t`Loading…`}</p>`}
      </div>
    </div>`;
  }

  /** One row is the tab stop, and the arrow keys reach the others. */
  protected override updated(): void {
    const rows = this.rows();
    const active = rows.find(({ dataset }) => dataset.key === this.activeKey) ?? rows[0];
    for (const row of rows) row.tabIndex = row === active ? 0 : -1;
  }

  private rows(): HTMLElement[] {
    return [...this.querySelectorAll<HTMLElement>('.fold')];
  }

  private tree({ tree, revision, search, found }: Shown): TemplateResult {
    const records = new Set(found);
    const header = tree.header.filter((field) =>
      `${t`Header`} ${field.join(' ')}`.toLowerCase().includes(search),
    );
    const groups = tree.groups
      .map((group) =>
        found
          ? { ...group, parameters: group.parameters.filter(({ record }) => records.has(record)) }
          : group,
      )
      .filter(({ name, parameters }) => parameters.length > 0 || name.toLowerCase().includes(search));
    if (header.length + groups.length === 0) return html`<p class="empty">${t`No parameter matches.`}</p>`;
    return html`${header.length > 0 ? this.header(header) : nothing}
    ${repeat(
      groups,
      ({ key }) => key,
      (group) => this.group(group, revision),
    )}`;
  }

  private header(fields: ParameterTree['header']): TemplateResult {
    const copy = (): void => post({ type: 'copy', text: tabSeparated(fields) });
    return this.fold(
      { key: HEADER_KEY, name: t`Header`, description: '', locked: false },
      'group',
      '',
      () =>
        html`<div class="header-fields">
          <div class="tools shape">
            <span class="note">${t`As stored · read-only`}</span
            >${toolButton('copy', t`Copy the header`, copy)}
          </div>
          <dl>${terms(fields)}</dl>
        </div>`,
    );
  }

  private group(group: GroupNode, revision: number): TemplateResult {
    const parameter = (node: ParameterNode): TemplateResult =>
      this.fold(
        node,
        'parameter',
        node.values?.length ? node.values.join(', ') : `[${describeShape(node)}]`,
        () => html`<mocap-parameter-details .node=${node} .revision=${revision}></mocap-parameter-details>`,
      );
    return this.fold(
      group,
      'group',
      String(group.parameters.length),
      () =>
        html`${group.description ? html`<p class="about note">${group.description}</p>` : nothing}
        ${repeat(group.parameters, ({ key }) => key, parameter)}`,
    );
  }

  private fold(
    { key, name, description, locked }: Omit<GroupNode, 'parameters'>,
    level: 'group' | 'parameter',
    note: string,
    content: () => TemplateResult,
  ): TemplateResult {
    const inSearch = level === 'group' && this.shown?.found !== undefined;
    const keys = inSearch ? this.foldedInSearch : recordsState.openParameters;
    const isOpen = keys.includes(key) !== inSearch;
    const toggle = (): void => {
      if (inSearch) this.foldedInSearch = toggled(keys, key);
      else recordsState.set({ openParameters: toggled(keys, key) });
    };
    const lock = html`<span class="lock" role="img" aria-label=${t`locked`}>${icon('lock')}</span>`;
    return html`<section>
      <button
        class="fold ${level}"
        data-key=${key}
        aria-expanded=${isOpen}
        title=${description || nothing}
        @click=${toggle}
        @focus=${() => (this.activeKey = key)}
      >
        ${icon(isOpen ? 'chevron-down' : 'chevron-right')}
        <span class="name cut">${name}</span>${locked ? lock : nothing}
        <span class="note cut">${note}</span>
      </button>
      ${isOpen ? content() : nothing}
    </section>`;
  }

  private onKey(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    if (!target.matches(event.key === 'ArrowDown' ? '.fold, .filter' : '.fold')) return;
    const rows = this.rows();
    const at = rows.indexOf(target);
    const isOpen = target.ariaExpanded === 'true';
    const parent = target.parentElement?.parentElement?.closest('section')?.querySelector('button');
    actOnKey(event, {
      ArrowDown: () => rows.at(at + 1)?.focus(),
      ArrowUp: () => (at > 0 ? rows[at - 1] : this.querySelector('input'))?.focus(),
      ArrowRight: () => (isOpen ? rows.at(at + 1)?.focus() : target.click()),
      ArrowLeft: () => (isOpen ? target.click() : parent?.focus()),
      Home: () => rows[0].focus(),
      End: () => rows.at(-1)?.focus(),
    });
  }
}
