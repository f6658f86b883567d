import './commandMenu.css';
import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import { mainClip, state } from '../state/viewerState';
import { actOnKey, focusSoon, icon, leaveSpaceToPlay } from '../ui/controls';
import {
  commandButtons,
  isEnabled,
  isListed,
  MENU_GROUPS,
  type MenuName,
  MENUS,
  textButton,
  textOf,
  type ViewerCommand,
} from './command';

const ENABLED_ITEMS = '.menu [role=menu] button:enabled';
/** A menu with more entries takes two columns, where the window has room. */
const MAX_COLUMN_ENTRIES = 12;

/** Where the focus goes when a menu closes: to its button after keys, and after a click to the scene, for Space. */
let opener: HTMLElement | null = null;

function closeMenu(): void {
  state.set({ menu: undefined });
  opener?.focus();
}

/** Up and Down go from entry to entry, and Left and Right from group to group. */
function onMenuKey(event: KeyboardEvent): void {
  const items = [...document.querySelectorAll<HTMLElement>(ENABLED_ITEMS)];
  const firsts = items.filter((item, at) => item.parentElement !== items[at - 1]?.parentElement);
  const focused = event.target as HTMLElement;
  const itemIndex = items.indexOf(focused);
  const groupIndex = firsts.findIndex(({ parentElement }) => parentElement === focused.parentElement);
  actOnKey(event, {
    Escape: closeMenu,
    ArrowDown: () => items.at((itemIndex + 1) % items.length)?.focus(),
    ArrowUp: () => items.at(Math.max(itemIndex, 0) - 1)?.focus(),
    ArrowRight: () => firsts.at((groupIndex + 1) % firsts.length)?.focus(),
    ArrowLeft: () => firsts.at(Math.max(groupIndex, 0) - 1)?.focus(),
    Home: () => items.at(0)?.focus(),
    End: () => items.at(-1)?.focus(),
  });
}

function menuItem(command: ViewerCommand): TemplateResult {
  const checked = command.pressed?.();
  const choose = (): void => {
    closeMenu();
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
    ${icon(checked ? 'check' : 'blank')}<span class="cut">${textOf(command.label)}</span
    ><span class="key">${command.key}</span>
  </button>`;
}

/** The groups that have entries, each under its heading. */
function menuGroups(commands: readonly ViewerCommand[]): TemplateResult {
  const groups = Object.entries(MENU_GROUPS).map(([group, heading]) => {
    const members = commands.filter(({ place }) => place === group);
    if (members.length === 0) return nothing;
    return html`<div role="group" aria-label=${heading}>
      <div class="heading" aria-hidden="true">${heading}</div>
      ${members.map(menuItem)}
    </div>`;
  });
  return html`<div class=${commands.length > MAX_COLUMN_ENTRIES ? 'long' : nothing}>${groups}</div>`;
}

/** A toolbar button that opens a menu; absent while none of its commands is offered. */
function commandMenu(all: readonly ViewerCommand[], name: MenuName): TemplateResult | typeof nothing {
  const commands = all.filter((command) => command.place?.startsWith(`${name}.`) && isListed(command));
  if (commands.length === 0) return nothing;
  const isOpen = state.menu === name;
  const open = ({ currentTarget, detail: clickCount }: MouseEvent): void => {
    const byKey = clickCount === 0;
    opener = byKey ? (currentTarget as HTMLElement) : document.querySelector<HTMLElement>('canvas.scene');
    state.set({ menu: name });
    focusSoon(byKey && commands.some((it) => isEnabled(it)) ? ENABLED_ITEMS : '.menu [role=menu]');
  };
  const onLeave = ({ currentTarget, relatedTarget }: FocusEvent): void => {
    if (!(currentTarget as Node).contains(relatedTarget as Node | null) && state.menu === name)
      state.set({ menu: undefined });
  };
  return html`<div class="menu" @focusout=${onLeave}>
    <button
      class="tool wide"
      aria-haspopup="menu"
      aria-expanded=${isOpen}
      @click=${isOpen ? closeMenu : open}
    >
      ${MENUS[name]}${icon('chevron-down')}
    </button>
    ${isOpen ? html`<div role="menu" aria-label=${MENUS[name]} tabindex="-1" @keydown=${onMenuKey}>${menuGroups(commands)}</div>` : nothing}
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
    <span class="title cut" title=${clip?.title ?? nothing}>${clip?.title}</span>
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
    <div class="pane-buttons">
      ${commands.filter((command) => command.place === 'panes' && isListed(command)).map((command) => textButton(command, 'tool wide'))}
    </div>
    ${commandButtons(commands, 'window')}
  </div>`;
}
