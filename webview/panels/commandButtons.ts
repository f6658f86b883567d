import type { TemplateResult } from 'lit';
import { COMMANDS } from '../commands';
import type { ViewerCommand } from '../viewerCommand';
import type { Viewer } from '../viewer';
import { commandButton } from './commandButton';

/** The buttons of one place. The transport keeps those that do not apply, greyed, so that it holds still. */
export function commandButtons(viewer: Viewer, place: ViewerCommand['place']): TemplateResult[] {
  return COMMANDS.filter((command) => command.place === place).map((command) =>
    commandButton(viewer, command, place === 'transport' ? 'greyed' : 'hidden'),
  );
}
