import { t } from '@vscode/l10n';
import { applyC3dEdit } from '../core/c3dEdits/applyC3dEdit';
import { EditRefused, type C3dEdit, type Edited, type EditSource } from '../core/c3dEdits/c3dEdit';
import { readC3d } from '../core/formats/c3d/readC3d';
import { editSourceOf } from './editSource';

/** Applies edits in turn. It throws rather than give bytes that are no C3D file. */
export function applyEdits(bytes: Uint8Array, edits: readonly C3dEdit[], encoding: string): Required<Edited> {
  const sourceOf = (current: Uint8Array): EditSource => {
    const { file, trial } = readC3d(current, { encoding });
    if (!file || !trial) throw new EditRefused(t`The edit would leave a file that cannot be read.`);
    return editSourceOf(file, trial);
  };
  let source = sourceOf(bytes);
  let notes: readonly string[] = [];
  for (const edit of edits) {
    const edited = applyC3dEdit(source, edit);
    source = sourceOf(edited.bytes);
    notes = notes.concat(edited.notes ?? []);
  }
  return { bytes: source.file.bytes, notes };
}
