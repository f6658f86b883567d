import * as z from 'zod/mini';
import { t } from '@vscode/l10n';
import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { ParameterNode } from '../../../src/core/queries/parameterTree';
import type { TypedEdit } from '../../../src/protocol';
import { defineState, perFile } from '../../state/defineState';
import { answers, post } from '../../state/host';
import { mainClip } from '../../state/viewerState';
import { icon, toolButton } from '../../ui/controls';
import { PageElement } from '../../ui/element';
import { parseTypedNumber } from '../../ui/fields';
import { type CellEditing, cellInput, tabSeparated } from './cellInput';

type Shape = Pick<ParameterNode, 'type' | 'dimensions'>;

/** Such as `float 3 × 4 × 2`. */
export function describeShape({ type, dimensions }: Shape): string {
  return `${type} ${dimensions.join(' × ')}`.trim();
}

/** The first dimension runs across: as a text's characters, or as a matrix's columns. A list runs down. */
function runsAcross({ type, dimensions }: Shape): boolean {
  return type === 'char' || dimensions.length > 1;
}

export function gridRows(shape: Shape, values: readonly string[]): string[][] {
  const width = shape.type !== 'char' && runsAcross(shape) ? Math.max(1, shape.dimensions[0]) : 1;
  return Array.from({ length: values.length / width }, (_, row) =>
    values.slice(row * width, (row + 1) * width),
  );
}

/** A row's place in each dimension that runs down, from 1: `4, 2`. */
export function rowLabel(shape: Shape, row: number): string {
  let rest = row;
  const places = shape.dimensions.slice(runsAcross(shape) ? 1 : 0).map((length) => {
    const place = (rest % length) + 1;
    rest = Math.floor(rest / length);
    return place;
  });
  return places.join(', ');
}

/** What `setParameter` takes once a value is typed over, or why the text will not do. */
export function withTypedValue(
  { type }: Shape,
  values: readonly string[],
  index: number,
  typed: string,
): { readonly values: number[] | string[] } | { readonly complaint: string } {
  if (type === 'char') return { values: values.map((text, at) => (at === index ? typed : text)) };
  const number = parseTypedNumber(typed);
  if (number === undefined) return { complaint: t`"${typed}" is not a number.` };
  if (type !== 'float' && !Number.isInteger(number)) {
    return { complaint: t`"${typed}" is not a whole number, which this parameter needs.` };
  }
  const numbers = values.map((text, at) => (at === index ? number : Number(text)));
  // An untouched NaN or infinity reaches the host only within a typed array, which it reads as any list.
  return {
    values: numbers.every(Number.isFinite) ? numbers : (Float64Array.from(numbers) as unknown as number[]),
  };
}

export const recordsState = defineState({
  /** The keys of the parameter tree's open rows. */
  openParameters: perFile<readonly string[]>([], z.array(z.string())),
  parameterSearch: perFile('', z.string()),
});

/** A longer table grows by this many cells on request. */
const PAGE_CELLS = 600;

interface Shown {
  readonly node: ParameterNode;
  readonly revision: number;
  readonly values: readonly string[];
}

/**
 * An open parameter: its description, its shape and its values, which are edited in place.
 * @element
 */
@customElement('mocap-parameter-details')
export class ParameterDetails extends PageElement {
  @property({ attribute: false }) node!: ParameterNode;
  /** The revision that `node` describes. */
  @property({ attribute: false }) revision!: number;
  /** Stays on screen until the next revision's values arrive, so that scroll and focus hold. */
  @property({ state: true }) private shown?: Shown;
  @property({ state: true }) private allowed = false;
  @property({ state: true }) private refusal?: { readonly index: number; readonly complaint: string };
  @property({ state: true }) private cellLimit = PAGE_CELLS;

  protected override willUpdate(changed: PropertyValues): void {
    if (!changed.has('node')) return;
    const { node, revision } = this;
    const show = (values: readonly string[] | undefined): void => {
      if (!values || node !== this.node) return;
      this.shown = { node, revision, values };
      this.refusal = undefined;
    };
    if (node.values) show(node.values);
    else if (revision === mainClip()?.revision) {
      void answers.ask('parameterValues', { record: node.record }).then(show);
    }
  }

  protected override render(): TemplateResult {
    const { node, shown } = this;
    const rows = shown && gridRows(shown.node, shown.values);
    const copy = rows?.length ? () => post({ type: 'copy', text: tabSeparated(rows) }) : undefined;
    return html`
      ${node.description ? html`<p>${node.description}</p>` : nothing}
      <div class="tools shape">
        <span class="note">${describeShape(node)}${node.locked ? ` · ${t`locked`}` : ''}</span>
        ${this.lockButton()} ${toolButton('copy', t`Copy ${node.name}`, copy)}
      </div>
      ${node.whyFixed ? html`<p class="note">${t`Read-only. ${node.whyFixed}`}</p>` : nothing}
      ${rows ? this.table(shown, rows) : html`<p class="note">${t`Loading…`}</p>`}
      ${this.refusal ? html`<p class="complaint" role="alert">${icon('error')}${this.refusal.complaint}</p>` : nothing}
    `;
  }

  private lockButton(): TemplateResult | typeof nothing {
    if (!this.node.locked || this.node.whyFixed) return nothing;
    return html`<button
      class="link note"
      title=${t`The software that wrote the file locked this value. It stays locked in the file.`}
      @click=${() => (this.allowed = !this.allowed)}
    >
      ${this.allowed ? t`Stop editing` : t`Edit anyway`}
    </button>`;
  }

  private table(shown: Shown, rows: readonly string[][]): TemplateResult {
    const { node } = shown;
    if (rows.length === 0) return html`<p class="note">${t`No values.`}</p>`;
    const width = rows[0].length;
    const listed = rows.slice(0, Math.ceil(this.cellLimit / width));
    const isEditable = !node.whyFixed && (!node.locked || this.allowed);
    const wanted = node.type === 'char' ? recordsState.parameterSearch.trim().toLowerCase() : '';
    const cell = (value: string, row: number, column: number): TemplateResult => {
      const index = row * width + column;
      const place = [width > 1 ? String(column + 1) : '', rowLabel(node, row)].filter(Boolean).join(', ');
      return html`<td class=${wanted && value.toLowerCase().includes(wanted) ? 'found' : ''}>
        ${cellInput({
          value,
          label: place ? `${node.name} (${place})` : node.name,
          isTabStop: index === 0,
          isRefused: this.refusal?.index === index,
          editing: isEditable ? this.editing(shown, index) : undefined,
        })}
      </td>`;
    };
    const columnHeads = html`<tr>
      ${rows.length > 1 ? html`<th></th>` : nothing}
      ${rows[0].map((_, column) => html`<th scope="col">${column + 1}</th>`)}
    </tr>`;
    return html`<div class="values ${node.type} ${width > 1 ? 'matrix' : ''}">
        <table aria-label=${node.name}>
          <thead>
            ${width > 1 ? columnHeads : nothing}
          </thead>
          <tbody>
            ${listed.map(
              (values, row) =>
                html`<tr>
                  ${rows.length > 1 ? html`<th scope="row">${rowLabel(node, row)}</th>` : nothing}
                  ${values.map((value, column) => cell(value, row, column))}
                </tr>`,
            )}
          </tbody>
        </table>
      </div>
      <button
        class="link note"
        ?hidden=${listed.length === rows.length}
        @click=${() => (this.cellLimit += PAGE_CELLS)}
      >
        ${t`Show more (${listed.length} of ${rows.length} rows)`}
      </button>`;
  }

  private editing({ node, revision, values }: Shown, index: number): CellEditing {
    const read = (typed: string): TypedEdit => {
      if (revision !== mainClip()?.revision)
        return { complaint: t`The file has just changed. Enter the value again.` };
      const result = withTypedValue(node, values, index, typed);
      return 'complaint' in result
        ? result
        : { edit: { kind: 'setParameter', record: node.record, ...result } };
    };
    const complain = (complaint: string): void => {
      this.refusal = complaint ? { index, complaint } : undefined;
    };
    return { revision, read, complain };
  }
}
