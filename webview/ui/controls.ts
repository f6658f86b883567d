import { html, type TemplateResult } from 'lit';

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

/** Greyed while there is nothing to run. */
export function toolButton(codicon: string, label: string, run: (() => void) | undefined): TemplateResult {
  return html`<button class="tool" aria-label=${label} title=${label} ?disabled=${!run} @click=${run}>
    ${icon(codicon)}
  </button>`;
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
  button?: TemplateResult,
): TemplateResult {
  return html`<div class="message" role="status">
    ${icon(codicon)}
    <h2>${title}</h2>
    <p>${detail}</p>
    ${button}
  </div>`;
}

export function primaryButton(label: string, run: () => void): TemplateResult {
  return html`<button class="primary" @click=${run}>${label}</button>`;
}
