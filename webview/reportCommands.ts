import { COMMAND_STATE, COMMANDS } from './commands';
import type { Viewer } from './viewer';
import { isEnabled } from './viewerCommand';

/** Tells the host which commands apply, at first and on each change, so that the palette lists just those. */
export function reportCommands({ store, post }: Viewer): void {
  const reported: boolean[] = [];
  const report = (): void => {
    let hasChanged = false;
    for (let i = 0; i < COMMANDS.length; i++) {
      const enabled = isEnabled(COMMANDS[i], store.state);
      hasChanged ||= enabled !== reported[i];
      reported[i] = enabled;
    }
    if (hasChanged)
      post({ type: 'enabledCommands', ids: COMMANDS.filter((_, i) => reported[i]).map(({ id }) => id) });
  };
  store.watch(['message', 'figures', ...COMMAND_STATE], report);
  report();
}
