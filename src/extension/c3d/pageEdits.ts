import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { C3dEdit } from '../../core/formats/c3d/edits/c3dEdit';
import { digestSteps } from '../../platform/digest';
import { runInTurns } from '../../platform/turns';
import type { TypedEdit } from '../../protocol';
import { isSameUri } from '../documents/uris';
import { windowCaughtUp } from '../files/earlyTabs';
import { notify } from '../notify';
import type { ViewerOwner } from '../viewer/viewerSession';
import { C3D_EDITOR } from '../viewTypes';
import type { C3dDocument } from './c3dDocument';
import { readDisk, type C3dState } from './c3dState';
import { runEdit, withMessages } from './runEdit';

type Open = (uri: vscode.Uri) => Promise<C3dDocument>;

/**
 * Takes the edits of one page. VS Code destroys a page without warning when its tab is hidden or closed, so the page
 * reports what an open cell holds, and that is entered here in its stead.
 */
export function pageEdits(
  panel: vscode.WebviewPanel,
  document: C3dDocument,
  open: Open,
): Pick<ViewerOwner, 'edit' | 'typing'> {
  let openCell: { readonly typed: TypedEdit; readonly basis: C3dState } | undefined;
  const closeCell = (): void => {
    if (!openCell) return;
    const { typed, basis } = openCell;
    openCell = undefined;
    if ('edit' in typed) void apply(document, typed.edit, basis, open);
    else notify('warning', t`The typed value was not entered. ${typed.complaint}`);
  };
  const hiding = panel.onDidChangeViewState(() => panel.visible || closeCell());
  panel.onDidDispose(() => {
    hiding.dispose();
    closeCell();
  });
  return {
    typing: (typed) => void (openCell = typed && { typed, basis: document.state }),
    edit(edit) {
      openCell = undefined;
      return apply(document, edit, document.state, open);
    },
  };
}

function apply(document: C3dDocument, edit: C3dEdit, basis: C3dState, open: Open): Promise<void> {
  return withMessages(async () => {
    const running = runEdit(document, edit, basis);
    await running.catch(() => undefined);
    // A document that is still open after this has had its tab marked as unsaved, so closing it will ask.
    await windowCaughtUp();
    if (!document.isDisposed) return running;
    await applyAfterClosing(document, edit, basis, open);
    return undefined;
  });
}

/**
 * A clean tab closes without a question, and nothing can hold it back. So the file is opened again, edited and
 * closed once more, and this time VS Code asks whether to save.
 */
async function applyAfterClosing(
  closed: C3dDocument,
  edit: C3dEdit,
  basis: C3dState,
  open: Open,
): Promise<void> {
  const { uri } = closed;
  await closed.settled();
  const found = await readDisk(uri);
  if (basis.kind !== 'read' || !basis.file || found.kind !== 'bytes') return;
  // Any other content means that the edit was saved, or that the tab had other edits and the user was asked.
  if (found.digest !== (await runInTurns(digestSteps(basis.file.bytes)))) return;
  const document = await open(uri);
  await runEdit(document, edit, await document.settled());
  await windowCaughtUp();
  if (vscode.workspace.getConfiguration('files', uri).get('autoSave') !== 'off')
    await vscode.workspace.save(uri);
  const { tabGroups } = vscode.window;
  const tab = tabGroups.activeTabGroup.tabs.find(
    ({ input }) =>
      input instanceof vscode.TabInputCustom && input.viewType === C3D_EDITOR && isSameUri(input.uri, uri),
  );
  if (tab) await tabGroups.close(tab);
}
