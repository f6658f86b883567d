import { t } from '@vscode/l10n';
import { html, nothing, type TemplateResult } from 'lit';
import type { State } from '../state/defineState';
import { post } from '../state/host';
import { mainClip, mainFigure, state } from '../state/viewerState';
import { icon, leaveSpaceToPlay, withKey } from '../ui/controls';
import { keyNames } from '../ui/keys';
import { follow } from '../ui/signals';

export const MENUS = { show: t`Show`, edit: t`Edit`, more: t`More` };
export type MenuName = keyof typeof MENUS;

/** The headings within the menus, in their order. */
export const MENU_GROUPS = {
  'show.motion': t`Motion`,
  'show.figure': t`Figure`,
  'show.markers': t`Markers`,
  'show.forces': t`Forces`,
  'show.comparison': t`Compare`,
  'show.camera': t`Camera`,
  'edit.markers': t`Markers`,
  'edit.trial': t`Trial`,
  'edit.cleanUp': t`Clean up`,
  'edit.time': t`Time`,
  'edit.transform': t`Transform`,
  'edit.skeleton': t`Skeleton`,
  'more.add': t`Add to the view`,
  'more.save': t`Save`,
  'more.file': t`This file`,
  'more.goTo': t`Go to`,
} satisfies Record<`${MenuName}.${string}`, string>;
export type MenuGroup = keyof typeof MENU_GROUPS;

export interface ViewerCommand {
  readonly id: string;
  readonly label: string | (() => string);
  /** A codicon's name. */
  readonly icon?: string | (() => string);
  /** As `keyNames` spells it. Without a key, a command runs from its place and from the Command Palette. */
  readonly key?: string;
  /** The button row or the menu's group that it goes in, in table order. */
  readonly place?: 'view' | 'panes' | 'window' | 'transport' | MenuGroup;
  /** Whether its menu or the row of panes lists it, greyed while not `enabled`. By default it is listed while enabled. */
  readonly offered?: () => boolean;
  /** By default, whenever a clip is shown. */
  readonly enabled?: () => boolean;
  readonly pressed?: () => boolean;
  /** Whether it applies to a steered figure, which has no frames to go through and takes the keys that orbit. */
  readonly whileSteering?: boolean;
  readonly run: () => void;
}

export const hasFrames = (): boolean => (mainClip()?.frameCount ?? 0) > 0;
export const hasMotion = (): boolean => (mainClip()?.frameCount ?? 0) > 1;
export const hasScene = (): boolean =>
  state.graphics === 'working' && mainFigure() !== undefined && !mainClip()?.placement.noFigure;

/** Makes a command of a field that is on or off. */
export function toggles<Key extends string>(
  owner: State<Record<NoInfer<Key>, boolean>>,
  key: Key,
): Pick<ViewerCommand, 'pressed' | 'run'> {
  return { pressed: () => owner[key], run: () => owner.set({ [key]: !owner[key] } as Record<Key, boolean>) };
}

export function isEnabled({ enabled, whileSteering }: ViewerCommand): boolean {
  if (state.steered && !whileSteering) return false;
  return enabled ? enabled() : mainClip() !== undefined;
}

export function isListed(command: ViewerCommand): boolean {
  return command.offered ? !state.steered && command.offered() : isEnabled(command);
}

export function textOf(text: string | (() => string)): string {
  return typeof text === 'string' ? text : text();
}

export function commandButton(command: ViewerCommand, whenDisabled: 'greyed' | 'hidden'): TemplateResult {
  const label = textOf(command.label);
  const enabled = isEnabled(command);
  return html`<button
    class="tool"
    data-command=${command.id}
    aria-label=${label}
    aria-pressed=${command.pressed?.() ?? nothing}
    title=${withKey(label, command.key)}
    ?disabled=${!enabled}
    ?hidden=${!enabled && whenDisabled === 'hidden'}
    @mousedown=${leaveSpaceToPlay}
    @click=${command.run}
  >
    ${icon(textOf(command.icon ?? 'blank'))}
  </button>`;
}

/** A button that shows the command's label, or other words for it. */
export function textButton(command: ViewerCommand, className: string, text?: string): TemplateResult {
  const label = textOf(command.label);
  return html`<button
    class=${className}
    data-command=${command.id}
    aria-description=${text ? label : nothing}
    aria-pressed=${command.pressed?.() ?? nothing}
    title=${withKey(label, command.key)}
    ?disabled=${!isEnabled(command)}
    @mousedown=${leaveSpaceToPlay}
    @click=${command.run}
  >
    ${text ?? label}
  </button>`;
}

/** The buttons of one place. The transport keeps those that do not apply, greyed, so that it holds still. */
export function commandButtons(
  commands: readonly ViewerCommand[],
  place: ViewerCommand['place'],
): TemplateResult[] {
  return commands
    .filter((command) => command.place === place)
    .map((command) => commandButton(command, place === 'transport' ? 'greyed' : 'hidden'));
}

/** Runs the command for a key, unless the key belongs to the focused control or to VS Code. */
export function runKey(commands: readonly ViewerCommand[], event: KeyboardEvent): void {
  const chord = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState('AltGraph'));
  if (event.defaultPrevented || chord) return;
  // A character runs while Shift is held, and the other keys mean what they do without it.
  const names = keyNames(event, event.shiftKey && !state.steered);
  const name = names.find((each) => commands.some(({ key }) => key === each));
  const focused = event.target instanceof Element ? event.target : undefined;
  if (focused?.matches('input, select, textarea') || (name === 'Space' && focused?.matches('button'))) return;
  const command = name && commands.find((other) => other.key === name && isEnabled(other));
  if (!command) return;
  event.preventDefault();
  command.run();
}

/** Sends the host the commands that apply, at first and on each change, so that the palette lists just those. */
export function reportCommands(commands: readonly ViewerCommand[]): void {
  let reported: string | undefined;
  follow(() => {
    const ids = commands.filter(isEnabled).map(({ id }) => id);
    if (ids.join() !== reported) post({ type: 'enabledCommands', ids });
    reported = ids.join();
  });
}

export function keyList(commands: readonly ViewerCommand[]): TemplateResult {
  return html`<section class="keys floating" aria-label=${t`Keyboard shortcuts`} tabindex="0">
    <p>
      ${t`Drag to orbit, right-drag to pan, scroll to zoom, click to select. Keys select in the side pane.`}
    </p>
    <ul>
      ${commands
        .filter((command) => command.key && isEnabled(command))
        .map(({ label, key }) => html`<li>${textOf(label)} <kbd>${key}</kbd></li>`)}
    </ul>
  </section>`;
}
