import * as vscode from 'vscode';
import { t } from '@vscode/l10n';
import type { DocumentEdit } from '../../core/operations/editC3d';
import { fileNameOf, isSameUri } from '../documents/uris';
import { browseFromEditor } from '../files/folderViewer';
import { addEditorSession, hasOwnEditor, openInViewer } from '../files/openInViewer';
import { listedDiagnostics, onDidChangeDiagnosticSettings } from '../problemList';
import { missingNotice, unopenedNotice, unreadNotice } from '../viewer/fileNotices';
import type { ViewerContext } from '../viewer/viewerContext';
import { ViewerSession } from '../viewer/viewerSession';
import { C3dDocument, type DocumentEvent, type EditOutcome } from './c3dDocument';
import { discardOriginals, restoreOriginal } from './originalCommands';
import { OriginalKeeper } from './originalKeeper';
import { OriginalStore } from './originalStore';
import { pageEdits, promptFromViewer, runEdit } from './runEdit';

interface C3dEditor
  extends Omit<vscode.CustomEditorProvider<C3dDocument>, 'onDidChangeCustomDocument'>, vscode.Disposable {
  /** The viewer knows the selection and the playhead, so a palette command goes by way of it. */
  promptForC3dEdit(kind: string): void;
  c3dDocumentOf(uri: vscode.Uri): C3dDocument | undefined;
  'mocap.c3d.applyEdit'(uri: vscode.Uri, edit: DocumentEdit): Promise<EditOutcome>;
  'mocap.restoreOriginal'(given?: unknown): Promise<void>;
  'mocap.discardOriginals'(given?: unknown): Promise<void>;
}

export function c3dEditor(context: ViewerContext, onEdit: (event: DocumentEvent) => void): C3dEditor {
  const diagnostics = vscode.languages.createDiagnosticCollection('mocap.c3d');
  const editors = new Map<vscode.WebviewPanel, { document: C3dDocument; session: ViewerSession }>();
  const store = new OriginalStore(vscode.Uri.joinPath(context.extension.globalStorageUri, 'originals'));
  const originals = new OriginalKeeper(store);
  const c3dDocumentOf = (uri: vscode.Uri): C3dDocument | undefined =>
    [...editors.values()].find((editor) => isSameUri(editor.document.uri, uri))?.document;
  const documentOf = (uri: vscode.Uri): C3dDocument => {
    const document = c3dDocumentOf(uri);
    if (!document) throw new Error(t`${String(uri)} is not open in the C3D editor.`);
    return document;
  };
  const open = async (uri: vscode.Uri): Promise<C3dDocument> => {
    const viewColumn = [...editors].find(([, { document }]) => isSameUri(document.uri, uri))?.[0].viewColumn;
    await openInViewer(uri, { viewColumn, preview: false });
    return documentOf(uri);
  };
  /** The file that a menu passes, or else that of the active editor. */
  const fileMeant = (given: unknown): vscode.Uri | undefined =>
    given instanceof vscode.Uri && hasOwnEditor(given)
      ? given
      : [...editors].find(([panel]) => panel.active)?.[1].document.uri;
  return {
    openCustomDocument(uri, { backupId }) {
      // The viewer starts up while the file is read.
      const backup = backupId === undefined ? undefined : vscode.Uri.parse(backupId);
      const document = new C3dDocument(uri, { ...context, originals }, onEdit, backup);
      reportProblems(document, diagnostics);
      return document;
    },
    resolveCustomEditor(document, panel) {
      const session = new ViewerSession(panel, context, {
        browse: browseFromEditor(panel, document.uri, context),
        act: (action) => (action === 'reload' ? document.reload() : undefined),
        ...pageEdits(panel, document, open),
        prompt: (kind, focus) => promptFromViewer(document, kind, focus),
      });
      const subscription = document.onDidChange(() => showDocument(document, session));
      editors.set(panel, { document, session });
      panel.onDidDispose(() => {
        subscription.dispose();
        editors.delete(panel);
      });
      showDocument(document, session);
      addEditorSession(document.uri, session);
    },
    saveCustomDocument: (document) => document.save(),
    saveCustomDocumentAs: (document, destination) => document.saveAs(destination),
    revertCustomDocument: (document) => document.revert(),
    backupCustomDocument: (document, { destination }) => document.backUp(destination),
    c3dDocumentOf,
    promptForC3dEdit(kind) {
      for (const [panel, { session }] of editors) if (panel.active) session.run(`edit.${kind}`);
    },
    async 'mocap.c3d.applyEdit'(uri, edit) {
      const document = documentOf(uri);
      return runEdit(document, edit, await document.settled());
    },
    'mocap.restoreOriginal': (given) => restoreOriginal(store, fileMeant(given), open),
    'mocap.discardOriginals': (given) => discardOriginals(originals, fileMeant(given)),
    dispose: () => diagnostics.dispose(),
  };
}

function showDocument({ uri, state }: C3dDocument, session: ViewerSession): void {
  switch (state.kind) {
    case 'loading':
      return session.showLoading(uri);
    case 'missing':
      return session.showNotice(uri, missingNotice(uri));
    case 'inaccessible':
      return session.showNotice(uri, unopenedNotice(uri, state.reason));
    case 'unrestored':
      return session.showNotice(uri, {
        title: t`The unsaved edits to ${fileNameOf(uri)} could not be restored`,
        message: t`Their backup, ${state.backup.fsPath}, cannot be read. ${state.reason} The file itself is untouched: run File: Revert File to open it without them.`,
      });
    case 'failed':
      return session.showFailure(uri, state.error);
    case 'read': {
      const { trial, file, problems } = state;
      if (trial) return session.show({ uri, clip: trial, c3d: file, problems });
      const causes = problems.filter(({ severity }) => severity === 'error').map(({ message }) => message);
      const title = t`${fileNameOf(uri)} cannot be read as C3D`;
      return session.showNotice(uri, unreadNotice(title, causes.join(' ')));
    }
  }
}

/** Lists a document's problems in the Problems view for as long as it is open. */
function reportProblems(document: C3dDocument, collection: vscode.DiagnosticCollection): void {
  const publish = (): void => {
    const { state } = document;
    collection.set(
      document.uri,
      listedDiagnostics(state.kind === 'read' ? state.problems : [], document.uri),
    );
  };
  const settings = onDidChangeDiagnosticSettings(publish);
  document.onDidChange(publish);
  document.onDidDispose(() => {
    settings.dispose();
    collection.delete(document.uri);
  });
}
