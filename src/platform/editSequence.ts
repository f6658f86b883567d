import { t } from '@vscode/l10n';
import { applyC3dEdit } from '../core/formats/c3d/edits/applyC3dEdit';
import { type C3dEdit, type Edited, type EditSource } from '../core/formats/c3d/edits/c3dEdit';
import { readC3d } from '../core/formats/c3d/readC3d';
import type { Overrides } from '../core/model/clip';
import { withOverrides } from '../core/model/overrides';
import { Refusal } from '../core/model/refusal';
import { editSourceOf } from './editSource';

/** The file keeps its own rate, so an event's time at the user's rate is stored as the time of the same frame. */
function inStoredTime(edit: C3dEdit, factor: number): C3dEdit {
  if (edit.kind === 'moveEvent') return { ...edit, time: edit.time * factor };
  if (edit.kind !== 'addEvents') return edit;
  return { ...edit, events: edit.events.map((event) => ({ ...event, time: event.time * factor })) };
}

/**
 * Applies edits in turn. Their cutoffs, durations and times count at the rate in `overrides`, if it has one.
 * It throws rather than give bytes that are no C3D file.
 */
export function applyEdits(
  bytes: Uint8Array,
  edits: readonly C3dEdit[],
  encoding: string,
  overrides: Overrides = {},
): Required<Edited> {
  const sourceOf = (current: Uint8Array): EditSource => {
    const { file, trial } = readC3d(current, { encoding });
    if (!file || !trial) throw new Refusal('edit', t`The edit would leave a file that cannot be read.`);
    return editSourceOf(file, trial);
  };
  let source = sourceOf(bytes);
  let notes: readonly string[] = [];
  for (const edit of edits) {
    const trial = withOverrides(source.trial, overrides);
    const stored = inStoredTime(edit, trial.frameRate.value / source.trial.frameRate.value);
    const edited = applyC3dEdit(stored === edit ? { ...source, trial } : source, stored);
    source = sourceOf(edited.bytes);
    notes = notes.concat(edited.notes ?? []);
  }
  return { bytes: source.file.bytes, notes };
}
