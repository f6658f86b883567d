import * as vscode from 'vscode';
import { Jobs } from '../../platform/jobs';
import { registerC3dEditor } from '../c3d/c3dEditor';
import { registerCapture } from '../capture/registerCapture';
import { registerCompare } from '../compare/registerCompare';
import { registerFileViewers } from '../files/registerFileViewers';
import { registerExport } from '../export/registerExport';
import { registerLibrary } from '../library/registerLibrary';
import { logFailure } from '../log';
import { registerPfnn } from '../pfnn/registerPfnn';
import { startFeatures } from '../startFeatures';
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
    jobs: new Jobs(shared.extension.asAbsolutePath('dist/jobWorker.js')),
    onOpen: (session) => viewers.add(session),
  };
  const features = startFeatures(context, {
    'the preview': () => registerPreviews(context.documents, context),
    'the C3D editor': registerC3dEditor,
    'the file viewers': registerFileViewers,
    "the viewer's commands": registerViewerCommands,
    comparing: registerCompare,
    capturing: registerCapture,
    'the library': registerLibrary,
    'training and steering': registerPfnn,
    exporting: registerExport,
    'the following of renamed files': followRenames,
  });
  return vscode.Disposable.from(features, context.jobs);
}

function followRenames({ overrides }: ViewerContext): vscode.Disposable {
  return vscode.workspace.onDidRenameFiles(({ files }) => {
    for (const { oldUri, newUri } of files) {
      overrides
        .rename(oldUri, newUri)
        .catch((error) => logFailure('Moving overrides to a renamed file', error));
    }
  });
}
