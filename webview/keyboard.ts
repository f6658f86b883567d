import { COMMANDS } from './commands';
import type { Viewer } from './viewer';
import { isEnabled } from './viewerCommand';

type KeyPress = Pick<KeyboardEvent, 'key' | 'shiftKey'>;

/** Such as `F`, `Shift+Left` or `?`. Digits and signs ignore Shift, as layouts differ in which need it. */
export function keyName({ key, shiftKey }: KeyPress): string {
  const name = key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key.replace(/^Arrow/, '');
  return shiftKey && /^[A-Z]/.test(name) ? `Shift+${name}` : name;
}

/** Runs the command for a key, unless the key belongs to the focused control or to VS Code. */
export function runKey(viewer: Viewer, event: KeyboardEvent): void {
  const chord = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState('AltGraph'));
  if (event.defaultPrevented || chord) return;
  // A character runs while Shift is held, and the other keys mean what they do without it.
  const name = keyName({ key: event.key, shiftKey: event.shiftKey && !viewer.store.state.steered });
  const focused = event.target instanceof Element ? event.target : undefined;
  if (focused?.matches('input, select, textarea') || (name === 'Space' && focused?.matches('button'))) return;
  const command = COMMANDS.find((other) => other.key === name && isEnabled(other, viewer.store.state));
  if (!command) return;
  event.preventDefault();
  command.run(viewer);
}
