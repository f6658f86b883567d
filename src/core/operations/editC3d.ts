// The edits of an open C3D file: its own, and the operations that can be patched into its bytes.
import { t } from '@vscode/l10n';
import type { Overrides } from '../model/clipBase';
import { applyOperations, operationById, type OperationRequest } from '.';
import type { C3dEdit, Edited, EditSource } from '../formats/c3d/edits/c3dEdit';
import { applyC3dEdit, openForEdit, patchC3d } from '../formats/c3d/edits/patchC3d';
import { withOverrides } from '../model/overrides';
import { Refusal } from '../model/refusal';

export type DocumentEdit = C3dEdit | OperationRequest;

const isOperation = (edit: DocumentEdit): edit is OperationRequest => operationById(edit.kind) !== undefined;

/** The file keeps its own rate, so an event's time at the user's rate is stored as the time of the same frame. */
function inStoredTime(edit: C3dEdit, factor: number): C3dEdit {
  if (edit.kind === 'moveEvent') return { ...edit, time: edit.time * factor };
  if (edit.kind !== 'addEvents') return edit;
  return { ...edit, events: edit.events.map((event) => ({ ...event, time: event.time * factor })) };
}

/** Cutoffs, durations and times count at the rate in `overrides`, if it has one. Throws `Refusal`. */
export function applyEdit(source: EditSource, edit: DocumentEdit, overrides: Overrides = {}): Edited {
  const trial = withOverrides(source.trial, overrides);
  if (!isOperation(edit)) {
    const stored = inStoredTime(edit, trial.frameRate.value / source.trial.frameRate.value);
    return applyC3dEdit(stored === edit ? { ...source, trial } : source, stored);
  }
  const change = applyOperations(trial, [edit]);
  const patched = patchC3d(source, change);
  if (!patched)
    throw new Refusal('needs-other-format', t`This change cannot be patched into the file's bytes.`);
  return { bytes: patched.bytes, notes: [...(change.notes ?? []), ...patched.notes] };
}

/** Applies edits in turn. It throws rather than give bytes that are no C3D file. */
export function applyEdits(
  bytes: Uint8Array,
  edits: readonly DocumentEdit[],
  encoding: string,
  overrides?: Overrides,
): Required<Edited> {
  let source = openForEdit(bytes, encoding);
  const notes: string[] = [];
  for (const edit of edits) {
    const edited = applyEdit(source, edit, overrides);
    source = openForEdit(edited.bytes, encoding);
    notes.push(...(edited.notes ?? []));
  }
  return { bytes: source.file.bytes, notes };
}
