// How a C3D is saved: a change is repeated on the stored samples, and every other byte stays.
import { t } from '@vscode/l10n';
import type { Change, TrialEdit } from '../../../model/change';
import { isRefusal } from '../../../model/refusal';
import type { Patchable, PatchOptions, ReadContext } from '../../format';
import { type C3dEdit, type EditOf, type EditSource, type Edited, refuseEdit } from './c3dEdit';
import { readC3d } from '../readC3d';
import { addOutputs, canStore, setChannels } from './addOutputs';
import { convertToFloat } from './convertToFloat';
import { cropTrial } from './cropTrial';
import { addEvents, deleteEvents, moveEvent } from './editEvents';
import { deletePoints, renamePoint, swapPoints } from './editPoints';
import { SamplePatch } from './samplePatch';
import { setParameter } from './setParameter';
import { listSubjectDetails, removeSubjectDetails } from './subjectDetails';

/** Throws `Refusal` for bytes that are no C3D file, so that no edit can leave such. */
export function openForEdit(bytes: Uint8Array, encoding?: string): EditSource {
  const { file, trial } = readC3d(bytes, { encoding });
  if (!file || !trial) refuseEdit(t`The edit would leave a file that cannot be read.`);
  return { file, trial };
}

function requireSureLayout({ file }: EditSource): void {
  if (file.layout.isDoubtful)
    refuseEdit(
      t`The file's header and parameters disagree on the size of a frame, and its length fits neither. An edit could corrupt it.`,
    );
}

const EDITS: { [Kind in C3dEdit['kind']]: (source: EditSource, edit: EditOf<Kind>) => Edited } = {
  renamePoint,
  swapPoints,
  deletePoints,
  addEvents,
  moveEvent,
  deleteEvents,
  setParameter,
  crop: cropTrial,
  removeSubjectDetails,
  convertToFloat,
};

/** Throws `Refusal` if the edit cannot apply. */
export function applyC3dEdit(source: EditSource, edit: C3dEdit): Edited {
  requireSureLayout(source);
  // The compiler cannot see that the entry and the edit are of one kind.
  return EDITS[edit.kind](source, edit as never);
}

/** Whether integer storage would round what the step has computed, or could not hold it. */
function wouldRound({ file }: EditSource, edit: TrialEdit): boolean {
  if (edit.kind === 'channels') return file.storage !== 'float';
  return edit.kind === 'outputs' && !canStore(file, edit.added);
}

function applyStep(source: EditSource, edit: TrialEdit): Edited {
  if (edit.kind === 'crop') return applyC3dEdit(source, edit);
  requireSureLayout(source);
  if (edit.kind === 'outputs') return addOutputs(source, edit);
  if (edit.kind === 'channels') return setChannels(source, edit);
  const patch = new SamplePatch(source.file, source.trial);
  edit.write(patch);
  return { bytes: patch.bytes };
}

/** Undefined if the change is more than crops, new samples and new outputs. The notes leave out the change's own. */
export function patchC3d(
  given: EditSource,
  { edits }: Change,
  { allowFloat }: PatchOptions = {},
): Required<Edited> | undefined {
  if (!edits) return undefined;
  let source = given;
  const notes: string[] = [];
  const accept = (edited: Edited): void => {
    notes.push(...(edited.notes ?? []));
    if (edited.bytes !== source.file.bytes) source = openForEdit(edited.bytes, source.file.encoding);
  };
  for (const edit of edits) {
    if (edit.kind === 'outputs')
      accept(applyC3dEdit(source, { kind: 'deletePoints', points: edit.replaced }));
    if (wouldRound(source, edit)) {
      notes.push(
        t`Storage becomes float, as the file's integers would round the result. No other value changes.`,
      );
      accept(applyC3dEdit(source, { kind: 'convertToFloat' }));
    }
    try {
      accept(applyStep(source, edit));
    } catch (error) {
      if (!allowFloat || !isRefusal(error, 'needs-float')) throw error;
      notes.push(t`${error.message} Storage becomes float.`);
      accept(applyC3dEdit(source, { kind: 'convertToFloat' }));
      accept(applyStep(source, edit));
    }
  }
  return { bytes: source.file.bytes, notes };
}

export function openC3dToPatch(bytes: Uint8Array, { encoding }: ReadContext): Patchable {
  const source = openForEdit(bytes, encoding);
  return {
    clip: source.trial,
    patch(change, options) {
      // Many parameters depend on these, so a file that is to state others is written afresh.
      const statesFact = (['frameRate', 'unit', 'up'] as const).some(
        (name) => change.clip[name]?.source === 'user',
      );
      return statesFact ? undefined : patchC3d(source, change, options);
    },
  };
}

/** The notes list what goes, with its value. */
export function withoutSubjectDetails(bytes: Uint8Array, { encoding }: ReadContext): Required<Edited> {
  const source = openForEdit(bytes, encoding);
  const edited = applyC3dEdit(source, { kind: 'removeSubjectDetails' });
  const removed = listSubjectDetails(source).map(
    ({ key, value }) => t`Removing subject details from ${key}: ${value}`,
  );
  return { bytes: edited.bytes, notes: [...removed, ...(edited.notes ?? [])] };
}
