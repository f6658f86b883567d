import './commandMenu.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { mainClip, state } from '../state/viewerState';
import { focusSoon, icon, leaveSpaceToPlay } from '../ui/controls';
import { commandButtons, isEnabled, isListed, type MenuName, textOf, type ViewerCommand } from './command';

const LABELS: Record<MenuName, string> = { show: t`Show`, edit: t`Edit`, more: t`More` };
const ENABLED_ITEMS = '.menu [role=menu] button:enabled';

/** Where the focus goes when a menu closes: to its button after keys, and after a click to the scene, for Space. */
let opener: HTMLElement | null = null;

/** A toolbar button that opens the commands of one place; absent while none is offered. */
function commandMenu(all: readonly ViewerCommand[], name: MenuName): TemplateResult | typeof nothing {
  const commands = all.filter((command) => command.place === name && isListed(command));
  if (commands.length === 0) return nothing;
  const isOpen = state.menu === name;
  const close = (): void => {
    state.set({ menu: undefined });
    opener?.focus();
  };
  const open = ({ currentTarget, detail: clickCount }: MouseEvent): void => {
    const byKey = clickCount === 0;
    opener = byKey ? (currentTarget as HTMLElement) : document.querySelector<HTMLElement>('canvas.scene');
    state.set({ menu: name });
    focusSoon(byKey && commands.some((it) => isEnabled(it)) ? ENABLED_ITEMS : '.menu [role=menu]');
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
      state.set({ menu: undefined });
  };
  const item = (command: ViewerCommand): TemplateResult => {
    const checked = command.pressed?.();
    const choose = (): void => {
      close();
      command.run();
    };
    return html`<button
      role=${checked === undefined ? 'menuitem' : 'menuitemcheckbox'}
      aria-checked=${checked ?? nothing}
      tabindex="-1"
      data-command=${command.id}
      ?disabled=${!isEnabled(command)}
      @click=${choose}
    >
      ${icon(checked ? 'check' : 'blank')}<span>${textOf(command.label)}</span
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

export function toolbar(commands: readonly ViewerCommand[]): TemplateResult {
  const clip = mainClip();
  const { problems: listed = [], problemCount = 0 } = clip ?? {};
  const serious = listed.filter(({ severity }) => severity === 'error' || severity === 'warning');
  const worst = serious.some(({ severity }) => severity === 'error') ? 'error' : 'warning';
  // A cut list says nothing of the severities that it leaves out, so then every problem counts.
  const count = problemCount > listed.length ? problemCount : serious.length;
  const problems = count === 1 ? t`1 problem` : t`${count} problems`;
  return html`<div class="toolbar" role="toolbar" aria-label=${t`View`}>
    ${commandButtons(commands, 'view')} ${commandMenu(commands, 'show')} ${commandMenu(commands, 'edit')}
    ${commandMenu(commands, 'more')}
    <span class="title" title=${clip?.title ?? nothing}>${clip?.title}</span>
    <button
      class="tool wide ${worst}"
      aria-label=${problems}
      title="${problems} (3)"
      ?hidden=${count === 0}
      @mousedown=${leaveSpaceToPlay}
      @click=${() => state.set({ sideOpen: true, sideTab: 'info' })}
    >
      ${icon(worst)} ${count}
    </button>
    ${commandButtons(commands, 'window')}
  </div>`;
}
