import { html, nothing, type TemplateResult } from 'lit';
import { clamp } from '../../src/core/model/arithmetic';

export const SPINNER = 'loading codicon-modifier-spin';

/** A press that moves less than this is a click. */
export const DRAG_PIXELS = 4;

export function icon(codicon: string): TemplateResult {
  return html`<span class="codicon codicon-${codicon}" aria-hidden="true"></span>`;
}

/** The viewer's keys all work while the scene has the focus. */
export function focusScene(): void {
  document.querySelector<HTMLElement>('canvas.scene')?.focus();
}

/** A clicked button would keep the focus, and Space would then press it again. */
export function leaveSpaceToPlay(event: MouseEvent): void {
  event.preventDefault();
  focusScene();
}

/** Greyed while there is nothing to run. With `isOn`, it is a switch. */
export function toolButton(
  codicon: string,
  label: string,
  run: (() => void) | undefined,
  isOn?: boolean,
): TemplateResult {
  return html`<button
    class="tool"
    aria-label=${label}
    title=${label}
    aria-pressed=${isOn ?? nothing}
    ?disabled=${!run}
    @click=${run}
  >
    ${icon(codicon)}
  </button>`;
}

/** The rows of a `<dl>`. */
export function terms(pairs: readonly (readonly [term: string, value: unknown])[]): TemplateResult[] {
  return pairs.map(
    ([term, value]) =>
      html`<dt>${term}</dt>
        <dd>${value}</dd>`,
  );
}

/**
 * Runs the action for the pressed key, if there is one, in place of the browser's own. A key that ends a chord of
 * VS Code's, or that an input method is using, runs none.
 */
export function actOnKey(event: KeyboardEvent, actions: Partial<Record<string, () => void>>): void {
  const action = actions[event.key];
  if (!action || event.defaultPrevented || event.isComposing) return;
  event.preventDefault();
  action();
}

/** How far across the listening element the pointer is, from 0 to 1. */
export function pointerShare({ clientX, currentTarget }: MouseEvent): number {
  const { left, width } = (currentTarget as HTMLElement).getBoundingClientRect();
  return clamp((clientX - left) / width, 0, 1);
}

/** The list without the item if it has it, and otherwise with it. */
export function toggled<Item>(list: readonly Item[], item: Item): Item[] {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}

/** Waits for the page to show what a command has just opened. */
export function focusSoon(selector: string): void {
  requestAnimationFrame(() => document.querySelector<HTMLElement>(selector)?.focus());
}

/** A tooltip, with the shortcut if there is one. */
export function withKey(label: string, key: string | undefined): string {
  return key ? `${label} (${key})` : label;
}

/** Fills its container with what happened and what to do about it. */
export function messageCard(
  codicon: string,
  title: string,
  detail: string,
  below?: TemplateResult,
): TemplateResult {
  return html`<div class="message" role="status">
    ${icon(codicon)}
    <h2>${title}</h2>
    <p>${detail}</p>
    ${below}
  </div>`;
}

export function primaryButton(label: string, run: () => void): TemplateResult {
  return html`<button class="primary" @click=${run}>${label}</button>`;
}
