import * as vscode from 'vscode';
import type { ViewerContext } from './viewerContext';

const PREFIX = 'mocap.viewer.';

/** `mocap.viewer.ID` runs the viewer's command of that id, so that the palette and users' own keys reach it. */
export function registerViewerCommands({ extension, viewers }: ViewerContext): vscode.Disposable {
  const { commands } = extension.extension.packageJSON.contributes as { commands: { command: string }[] };
  return vscode.Disposable.from(
    ...commands
      .filter(({ command }) => command.startsWith(PREFIX))
      .map(({ command }) =>
        vscode.commands.registerCommand(command, () => viewers.current?.run(command.slice(PREFIX.length))),
      ),
  );
}
