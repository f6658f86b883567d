import { html, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import * as z from 'zod/mini';
import { textField } from '../../../src/core/formats/csv/csvText';
import type { TypedEdit } from '../../../src/protocol';
import { defineState, perFile } from '../../state/defineState';
import { post } from '../../state/host';

export function tabSeparated(rows: readonly (readonly string[])[]): string {
  return rows.map((row) => row.map((text) => textField(text, '\t')).join('\t')).join('\n');
}

export interface CellEditing {
  /** The revision that the cell's edits refer to. */
  readonly revision: number;
  read(typed: string): TypedEdit;
  /** Shows why the text was refused, or with an empty string stops showing it. */
  complain(complaint: string): void;
}

export interface Cell {
  readonly value: string;
  readonly label: string;
  /** One cell of a table is a tab stop; the arrow keys reach the others. */
  readonly isTabStop: boolean;
  readonly isRefused: boolean;
  /** Absent for a read-only cell. */
  readonly editing?: CellEditing;
}

/** The row above or below, past one that holds a complaint. */
export function rowBeside(row: Element | null, step: 1 | -1): Element | null | undefined {
  const next = step === 1 ? row?.nextElementSibling : row?.previousElementSibling;
  return next && !next.querySelector('input') ? rowBeside(next, step) : next;
}

/** The input above, below or beside one in its table. Left and Right first move through the text. */
function neighbour(input: HTMLInputElement, key: string): HTMLInputElement | null | undefined {
  const cell = input.closest('td');
  const row = input.closest('tr');
  if (!cell || !row) return undefined;
  const { readOnly, selectionStart, selectionEnd, value } = input;
  const cells: Record<string, Element | null | undefined> = {
    ArrowUp: rowBeside(row, -1)?.children[cell.cellIndex],
    ArrowDown: rowBeside(row, 1)?.children[cell.cellIndex],
    ArrowLeft: readOnly || selectionEnd === 0 ? cell.previousElementSibling : undefined,
    ArrowRight: readOnly || selectionStart === value.length ? cell.nextElementSibling : undefined,
  };
  return cells[key]?.querySelector('input');
}

/** A cell is open from the first key typed in it. Before and after, the undo keys are the file's. */
const isOpen = (input: HTMLInputElement): boolean => input.dataset.undo === 'typing';

/** `cell` holds the label and the stored value, as labels repeat. */
const TYPED_CELL = z.object({ cell: z.string(), text: z.string() });
type TypedCell = z.infer<typeof TYPED_CELL>;

/** A window can be closed or reloaded while a cell is open, and then the host has no time to enter it. */
const cellState = defineState({ typedCell: perFile<TypedCell | undefined>(undefined, TYPED_CELL) });
/** What was being typed when the page last ended. It lapses with the first edit. */
let interrupted: (Partial<TypedCell> & { revision: number }) | undefined;

/** Gives the text once. */
function takeInterrupted(cell: string, revision: number): string | undefined {
  if (!interrupted) {
    interrupted = { ...cellState.typedCell, revision };
    cellState.set({ typedCell: undefined });
  }
  if (interrupted.cell !== cell || interrupted.revision !== revision) return undefined;
  interrupted.cell = undefined;
  return interrupted.text;
}

/**
 * A value that is edited in place: Enter, the key for Save or leaving it commits, and Escape restores it. It then
 * shows the stored value again, and the new one once the file has it, so a refused edit leaves nothing false on screen.
 */
export function cellInput({ value, label, isTabStop, isRefused, editing }: Cell): TemplateResult {
  // An input drops line breaks from its value, and that is no edit.
  const shown = value.replace(/[\r\n]/g, '');
  const typedIn = (input: HTMLInputElement): TypedEdit | undefined =>
    input.value === shown ? undefined : editing?.read(input.value);
  const cell = `${label}\n${shown}`;
  const report = (input: HTMLInputElement): void => {
    if (!editing) return;
    const typed = typedIn(input);
    cellState.set({ typedCell: typed && { cell, text: input.value } });
    post({ type: 'typing', revision: editing.revision, typed });
  };
  const close = (input: HTMLInputElement): void => {
    input.value = shown;
    input.dataset.undo = 'file';
    report(input);
  };
  const commit = (input: HTMLInputElement): void => {
    if (!editing || !isOpen(input)) return;
    const typed = typedIn(input);
    if (typed && 'complaint' in typed) return editing.complain(typed.complaint);
    if (typed) post({ type: 'edit', revision: editing.revision, edit: typed.edit });
    editing.complain('');
    close(input);
  };
  const onInput = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    input.dataset.undo = 'typing';
    if (isRefused) editing?.complain('');
    report(input);
  };
  const onBlur = ({ target }: FocusEvent): void => {
    const input = target as HTMLInputElement;
    commit(input);
    // Refused text waits to be mended while the user is outside the page.
    if (isOpen(input) && document.hasFocus()) close(input);
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    const input = event.target as HTMLInputElement;
    // The edit sets off for the host before VS Code hears of the key, so the save includes it.
    const isSave = (event.ctrlKey || event.metaKey) && (event.key === 's' || event.code === 'KeyS');
    if (event.key === 'Enter' || isSave) commit(input);
    if (event.key === 'Escape') {
      editing?.complain('');
      close(input);
    }
    const next = event.shiftKey ? undefined : neighbour(input, event.key);
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.select();
  };
  const resume = (input: HTMLInputElement): void => {
    const text = editing && takeInterrupted(cell, editing.revision);
    if (text !== undefined) {
      input.value = text;
      input.dataset.undo = 'typing';
      input.focus();
    }
    // An earlier edit can arrive while this cell is open, and the host's copy must refer to the new revision.
    if (isOpen(input)) report(input);
  };
  const onRender = (input?: Element): void =>
    queueMicrotask(() => input instanceof HTMLInputElement && resume(input));
  return html`<input
    class="cell"
    aria-label=${label}
    aria-invalid=${isRefused}
    spellcheck="false"
    data-undo="file"
    tabindex=${isTabStop ? 0 : -1}
    ?readonly=${!editing}
    .value=${shown}
    @input=${onInput}
    @keydown=${onKey}
    @blur=${onBlur}
    ${ref(onRender)}
  />`;
}
