import './commandMenu.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { COMMANDS } from '../commands';
import type { Viewer } from '../viewer';
import { focusSoon, isEnabled, textOf, type MenuName, type ViewerCommand } from '../viewerCommand';
import { icon } from './icon';

const LABELS: Record<MenuName, string> = { show: t`Show`, edit: t`Edit`, more: t`More` };
const ENABLED_ITEMS = '.menu [role=menu] button:enabled';

/** Where the focus goes when a menu closes: to its button after keys, and after a click to the scene, for Space. */
let opener: HTMLElement | null = null;

/** A toolbar button that opens the commands of one place; absent while none is offered. */
export function commandMenu(viewer: Viewer, name: MenuName): TemplateResult | typeof nothing {
  const { store } = viewer;
  const { state } = store;
  const commands = COMMANDS.filter(
    (command) => command.place === name && (command.offered?.(state) ?? isEnabled(command, state)),
  );
  if (commands.length === 0) return nothing;
  const isOpen = state.menu === name;
  const close = (): void => {
    store.set({ menu: undefined });
    opener?.focus();
  };
  const open = ({ currentTarget, detail: clickCount }: MouseEvent): void => {
    const byKey = clickCount === 0;
    opener = byKey ? (currentTarget as HTMLElement) : document.querySelector<HTMLElement>('canvas.scene');
    store.set({ menu: name });
    focusSoon(byKey && commands.some((it) => isEnabled(it, state)) ? ENABLED_ITEMS : '.menu [role=menu]');
  };
  const onKey = (event: KeyboardEvent): void => {
    const items = [...document.querySelectorAll<HTMLElement>(ENABLED_ITEMS)];
    const at = items.findIndex((item) => item === event.target);
    if (event.key === 'Escape') close();
    else if (event.key === 'ArrowDown') items.at((at + 1) % items.length)?.focus();
    else if (event.key === 'ArrowUp') items.at(Math.max(at, 0) - 1)?.focus();
    else if (event.key === 'Home') items.at(0)?.focus();
    else if (event.key === 'End') items.at(-1)?.focus();
    else return;
    event.preventDefault();
  };
  const onLeave = ({ currentTarget, relatedTarget }: FocusEvent): void => {
    if (!(currentTarget as Node).contains(relatedTarget as Node | null) && state.menu === name)
      store.set({ menu: undefined });
  };
  const item = (command: ViewerCommand): TemplateResult => {
    const checked = command.pressed?.(state);
    const choose = (): void => {
      close();
      command.run(viewer);
    };
    return html`<button
      role=${checked === undefined ? 'menuitem' : 'menuitemcheckbox'}
      aria-checked=${checked ?? nothing}
      tabindex="-1"
      data-command=${command.id}
      ?disabled=${!isEnabled(command, state)}
      @click=${choose}
    >
      ${icon(checked ? 'check' : 'blank')}<span>${textOf(command.label, state)}</span
      ><span class="key">${command.key}</span>
    </button>`;
  };
  return html`<div class="menu" @focusout=${onLeave}>
    <button class="tool wide" aria-haspopup="menu" aria-expanded=${isOpen} @click=${isOpen ? close : open}>
      ${LABELS[name]}${icon('chevron-down')}
    </button>
    ${isOpen ? html`<div role="menu" aria-label=${LABELS[name]} tabindex="-1" @keydown=${onKey}>${commands.map(item)}</div>` : nothing}
  </div>`;
}
