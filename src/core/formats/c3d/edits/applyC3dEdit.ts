import { t } from '@vscode/l10n';
import { Refusal } from '../../../model/refusal';
import type { C3dEdit, Edited, EditSource } from './c3dEdit';
import { convertToFloat } from './convertToFloat';
import { cropTrial } from './cropTrial';
import { addEvents, deleteEvents, moveEvent } from './editEvents';
import { deletePoints, renamePoint, swapPoints } from './editPoints';
import { setParameter } from './setParameter';
import { removeSubjectDetails } from './subjectDetails';

export function requireSureLayout({ file }: EditSource): void {
  if (file.layout.isDoubtful) {
    throw new Refusal(
      'edit',
      t`The file's header and parameters disagree on the size of a frame, and its length fits neither. An edit could corrupt it.`,
    );
  }
}

/** Throws `Refusal` if the edit cannot apply. */
export function applyC3dEdit(source: EditSource, edit: C3dEdit): Edited {
  requireSureLayout(source);
  switch (edit.kind) {
    case 'renamePoint':
      return renamePoint(source, edit);
    case 'swapPoints':
      return swapPoints(source, edit);
    case 'deletePoints':
      return deletePoints(source, edit);
    case 'addEvents':
      return addEvents(source, edit);
    case 'moveEvent':
      return moveEvent(source, edit);
    case 'deleteEvents':
      return deleteEvents(source, edit);
    case 'setParameter':
      return setParameter(source, edit);
    case 'crop':
      return cropTrial(source, edit);
    case 'removeSubjectDetails':
      return removeSubjectDetails(source);
    case 'convertToFloat':
      return convertToFloat(source);
  }
}
