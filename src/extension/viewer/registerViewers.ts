import * as vscode from 'vscode';
import { registerC3dEditor } from '../c3d/c3dEditor';
import { registerCapture } from '../capture/registerCapture';
import { registerCompare } from '../compare/registerCompare';
import { registerFileViewers } from '../files/registerFileViewers';
import { registerExport } from '../export/registerExport';
import { registerLibrary } from '../library/registerLibrary';
import { logFailure } from '../log';
import { OpenViewers } from './openViewers';
import { registerPreviews } from './preview/registerPreviews';
import { registerViewerCommands } from './viewerCommands';
import type { ViewerContext } from './viewerContext';

/** Everything that shows the viewer, or serves it wherever it is shown. */
export function registerViewers(
  shared: Pick<ViewerContext, 'extension' | 'documents' | 'pairings' | 'overrides'>,
): vscode.Disposable {
  const viewers = new OpenViewers();
  const { extensionUri } = shared.extension;
  const context: ViewerContext = {
    ...shared,
    extensionUri,
    viewers,
    onOpen: (session) => viewers.add(session),
  };
  return vscode.Disposable.from(
    registerPreviews(context.documents, context),
    registerC3dEditor(context),
    registerFileViewers(context),
    registerViewerCommands(context),
    registerCompare(context),
    registerCapture(context),
    registerLibrary(context),
    registerExport(context),
    vscode.workspace.onDidRenameFiles(({ files }) => {
      for (const { oldUri, newUri } of files) {
        context.overrides
          .rename(oldUri, newUri)
          .catch((error) => logFailure('Moving overrides to a renamed file', error));
      }
    }),
  );
}
