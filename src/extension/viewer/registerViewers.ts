import * as vscode from 'vscode';
import { registerC3dEditor } from '../c3d/c3dEditor';
import type { MotionDocuments } from '../documents/motionDocument';
import { logFailure } from '../log';
import type { OverrideStore } from './overrideStore';
import { registerPreviews } from './preview/registerPreviews';

/** Everything that shows the viewer: the text preview and the C3D editor. */
export function registerViewers(
  context: vscode.ExtensionContext,
  documents: MotionDocuments,
  overrides: OverrideStore,
): vscode.Disposable {
  const services = { extensionUri: context.extensionUri, overrides };
  return vscode.Disposable.from(
    registerPreviews(documents, services),
    registerC3dEditor(services),
    vscode.workspace.onDidRenameFiles(({ files }) => {
      for (const { oldUri, newUri } of files) {
        overrides
          .rename(oldUri, newUri)
          .catch((error) => logFailure('Moving overrides to a renamed file', error));
      }
    }),
  );
}
