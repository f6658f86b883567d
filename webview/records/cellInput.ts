import { html, type TemplateResult } from 'lit';

export interface Cell {
  readonly value: string;
  readonly label: string;
  /** One cell of a table is a tab stop; the arrow keys reach the others. */
  readonly isTabStop: boolean;
  /** Absent for a read-only cell. Returns false to leave the typed text for the user to mend. */
  readonly commit?: (typed: string) => boolean;
}

/** The input above, below or beside one in its table. Left and Right first move through the text. */
function neighbour(input: HTMLInputElement, key: string): HTMLInputElement | null | undefined {
  const cell = input.closest('td');
  const row = input.closest('tr');
  if (!cell || !row) return undefined;
  const inRow = (other: Element | null): Element | undefined => other?.children[cell.cellIndex];
  const { readOnly, selectionStart, selectionEnd, value } = input;
  const cells: Record<string, Element | null | undefined> = {
    ArrowUp: inRow(row.previousElementSibling),
    ArrowDown: inRow(row.nextElementSibling),
    ArrowLeft: readOnly || selectionEnd === 0 ? cell.previousElementSibling : undefined,
    ArrowRight: readOnly || selectionStart === value.length ? cell.nextElementSibling : undefined,
  };
  return cells[key]?.querySelector('input');
}

/**
 * A value that is edited in place: Enter or leaving it commits, and Escape restores it. It then shows the stored
 * value again, and the new one once the file has it, so a refused edit leaves nothing false on screen.
 */
export function cellInput({ value, label, isTabStop, commit }: Cell): TemplateResult {
  // An input drops line breaks from its value, and that is no edit.
  const shown = value.replace(/[\r\n]/g, '');
  const finish = (input: HTMLInputElement): void => {
    if (input.value === shown || commit?.(input.value) !== false) input.value = shown;
  };
  const onBlur = ({ target }: FocusEvent): void => {
    if (!document.hasFocus()) return;
    finish(target as HTMLInputElement);
    (target as HTMLInputElement).value = shown;
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    const input = event.target as HTMLInputElement;
    if (event.key === 'Enter') finish(input);
    if (event.key === 'Escape') input.value = shown;
    const next = event.shiftKey ? undefined : neighbour(input, event.key);
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.select();
  };
  return html`<input
    class="cell"
    aria-label=${label}
    spellcheck="false"
    tabindex=${isTabStop ? 0 : -1}
    ?readonly=${!commit}
    .value=${shown}
    @keydown=${onKey}
    @blur=${onBlur}
  />`;
}
