import * as vscode from 'vscode';
import { fileNameOf } from '../documents/uris';
import { ViewerSession, type ViewerServices } from '../viewer/viewerSession';
import { reportProblems } from './c3dDiagnostics';
import { C3dDocument } from './c3dDocument';

export function registerC3dEditor(services: ViewerServices): vscode.Disposable {
  const diagnostics = vscode.languages.createDiagnosticCollection('mocap.c3d');
  const provider: vscode.CustomReadonlyEditorProvider<C3dDocument> = {
    openCustomDocument(uri) {
      const document = new C3dDocument(uri);
      reportProblems(document, diagnostics);
      // The viewer starts up while the file is read.
      void document.reload();
      return document;
    },
    resolveCustomEditor(document, panel) {
      const session = new ViewerSession(panel, services, {
        act: (action) => (action === 'reload' ? document.reload() : undefined),
      });
      const subscription = document.onDidChange(() => showDocument(document, session));
      panel.onDidDispose(() => subscription.dispose());
      showDocument(document, session);
    },
  };
  return vscode.Disposable.from(
    vscode.window.registerCustomEditorProvider('mocap.c3d', provider, {
      supportsMultipleEditorsPerDocument: true,
    }),
    diagnostics,
  );
}

function showDocument({ uri, state }: C3dDocument, session: ViewerSession): void {
  const explain = (what: string, message: string): void =>
    session.showNotice(uri, {
      title: `${fileNameOf(uri)} ${what}`,
      message,
      action: { label: 'Read Again', action: 'reload' },
    });
  switch (state.kind) {
    case 'loading':
      return session.showLoading(uri);
    case 'missing':
      return explain('is gone', 'It was deleted or moved. If it comes back, it is shown again.');
    case 'inaccessible':
      return explain('could not be opened', state.reason);
    case 'failed':
      return session.showFailure(uri, state.error);
    case 'read': {
      const { trial, problems } = state;
      if (trial) return session.show({ uri, clip: trial, problems });
      const causes = problems.filter(({ severity }) => severity === 'error').map(({ message }) => message);
      return explain('cannot be read as C3D', causes.join(' '));
    }
  }
}
