import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { C3dEdit } from '../../core/formats/c3d/edits/c3dEdit';
import { withOverrides } from '../../core/model/overrides';
import { isRefusal, Refusal } from '../../core/model/refusal';
import type { DocumentEdit } from '../../core/operations/editC3d';
import type { ViewerFocus } from '../../protocol';
import { confirm } from '../dialogs';
import { logFailure } from '../log';
import { notify } from '../notify';
import type { C3dDocument, EditOutcome } from './c3dDocument';
import type { C3dState } from './c3dState';

/** The names of undo steps, but for the operations'. */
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
    if (outcome?.notes.length) notify('information', outcome.notes.join(' '));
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
