import * as vscode from 'vscode';
import { t } from '@vscode/l10n';
import type { C3dEdit } from '../../core/formats/c3d/edits/c3dEdit';
import { withOverrides } from '../../core/model/overrides';
import { isRefusal, Refusal } from '../../core/model/refusal';
import type { DocumentEdit } from '../../core/operations/editC3d';
import { digestSteps } from '../../platform/digest';
import { runInTurns } from '../../platform/turns';
import type { TypedEdit, ViewerFocus } from '../../protocol';
import { confirm } from '../dialogs';
import { isSameUri } from '../documents/uris';
import { windowCaughtUp } from '../files/earlyTabs';
import { logFailure } from '../log';
import { notify, notifyOfNotes } from '../notify';
import type { ViewerOwner } from '../viewer/viewerSession';
import { C3D_EDITOR } from '../viewTypes';
import type { C3dDocument, EditOutcome } from './c3dDocument';
import { type C3dState, readDisk } from './c3dState';

type Open = (uri: vscode.Uri) => Promise<C3dDocument>;

/**
 * Takes the edits of one page. VS Code destroys a page without warning when its tab is hidden or closed, so the page
 * reports what an open cell holds, and the host enters it.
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

/** The names of undo steps. An operation's is its title. */
const LABELS: Record<C3dEdit['kind'], string> = {
  renamePoint: t`Rename Marker`,
  swapPoints: t`Swap Markers`,
  deletePoints: t`Delete Markers`,
  addEvents: t`Add Event`,
  moveEvent: t`Move Event`,
  deleteEvents: t`Delete Event`,
  setParameter: t`Change Parameter`,
  crop: t`Crop`,
  removeSubjectDetails: t`Remove Subject Details`,
  convertToFloat: t`Convert to Float Storage`,
};

async function labelOf({ kind }: DocumentEdit): Promise<string> {
  if (Object.hasOwn(LABELS, kind)) return LABELS[kind as C3dEdit['kind']];
  // Imported lazily: showing a file needs no operation.
  const operation = (await import('../../core/operations')).operationById(kind);
  if (!operation) throw new Refusal('edit', t`"${kind}" is not a kind of edit.`);
  return operation.title().replace('…', '');
}

/** Applies an edit as one undo step, with a conversion to float if it needs one and the user agrees. */
export async function runEdit(
  document: C3dDocument,
  edit: DocumentEdit,
  basis: C3dState,
): Promise<EditOutcome> {
  const title = await labelOf(edit);
  const apply = (...edits: DocumentEdit[]): Thenable<EditOutcome> =>
    vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title }, () =>
      document.edit(title, edits, basis),
    );
  try {
    return await apply(edit);
  } catch (error) {
    if (!isRefusal(error, 'needs-float')) throw error;
    const detail = `${error.message}\n\n${t`Float storage holds any value, and makes the file about twice as large. One undo takes back both the conversion and the edit.`}`;
    const agreed = await confirm(t`Convert the file from integer to float storage?`, detail, t`Convert`);
    return agreed ? apply({ kind: 'convertToFloat' }, edit) : { changed: false, notes: [] };
  }
}

export async function withMessages(work: () => Promise<EditOutcome | undefined>): Promise<void> {
  try {
    const outcome = await work();
    if (outcome?.notes.length) notifyOfNotes(outcome.notes);
    else if (outcome?.changed === false) vscode.window.setStatusBarMessage(t`Nothing was changed.`, 5000);
  } catch (error) {
    if (error instanceof vscode.CancellationError) return;
    if (error instanceof Refusal) return notify('warning', error.message);
    logFailure('Editing a C3D file', error);
    notify(
      'error',
      t`The edit failed, and the trial is as it was. The "Mocap" output channel has the details.`,
    );
  }
}

export function promptFromViewer(
  document: C3dDocument,
  kind: C3dEdit['kind'],
  focus: ViewerFocus,
): Promise<void> {
  const { state } = document;
  return withMessages(async () => {
    if (state.kind !== 'read' || !state.file || !state.trial) return undefined;
    // Imported lazily: showing a file needs no prompts.
    const { PROMPTS } = await import('./prompts');
    const edit = await PROMPTS[kind]?.({
      file: state.file,
      trial: withOverrides(state.trial, document.overrides),
      focus,
      title: LABELS[kind],
    });
    return edit && runEdit(document, edit, state);
  });
}
