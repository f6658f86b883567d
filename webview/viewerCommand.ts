import { mainClip, mainFigure, type StateKey, type ViewerState } from './state/viewerState';
import type { Viewer } from './viewer';

export type FromState<T> = (state: Readonly<ViewerState>) => T;

export type MenuName = 'show' | 'edit' | 'more';

export interface ViewerCommand {
  readonly id: string;
  readonly label: string | FromState<string>;
  /** A codicon's name. */
  readonly icon?: string | FromState<string>;
  /** As `keyName` spells it. */
  readonly key: string;
  /** The button row or menu that it goes in, in table order. Without a place it has just its key. */
  readonly place?: 'view' | 'window' | 'transport' | MenuName;
  /** In a menu: whether it is listed, greyed while not `enabled`. By default it is listed while enabled. */
  readonly offered?: FromState<boolean>;
  /** By default, whenever a clip is shown. */
  readonly enabled?: FromState<boolean>;
  readonly pressed?: FromState<boolean>;
  readonly run: (viewer: Viewer) => void;
}

export const hasFrames: FromState<boolean> = (state) => (mainClip(state)?.frameCount ?? 0) > 0;
export const hasMotion: FromState<boolean> = (state) => (mainClip(state)?.frameCount ?? 0) > 1;
export const hasScene: FromState<boolean> = (state) =>
  state.graphics === 'working' && mainFigure(state) !== undefined && !mainClip(state)?.placement.noFigure;

type Switch = { [Key in StateKey]: ViewerState[Key] extends boolean ? Key : never }[StateKey];

export function toggles(key: Switch): Pick<ViewerCommand, 'pressed' | 'run'> {
  return { pressed: (state) => state[key], run: ({ store }) => store.set({ [key]: !store.state[key] }) };
}

/** Waits for the page to show what a command has just opened. */
export function focusSoon(selector: string): void {
  requestAnimationFrame(() => document.querySelector<HTMLElement>(selector)?.focus());
}

export function isEnabled({ enabled }: ViewerCommand, state: Readonly<ViewerState>): boolean {
  return enabled ? enabled(state) : mainClip(state) !== undefined;
}

export function textOf(text: string | FromState<string>, state: Readonly<ViewerState>): string {
  return typeof text === 'string' ? text : text(state);
}
