import { t } from '@vscode/l10n';
import { Refusal } from '../../model/refusal';
import { type Exporter } from '../writing/exporter';
import { leftOutNotes, modelOutputNotes, poseNotes } from '../writing/sourceNotes';
import { npyFile } from './npyBytes';
import { positionArray } from './positionArray';

export const exportNpy: Exporter = ({ clip }, { rotations }) => {
  if (rotations) throw new Refusal('export', t`An .npy holds positions alone. Export to .npz for rotations.`);
  return {
    pieces: npyFile(positionArray(clip)).pieces,
    notes: [
      t`An .npy holds positions alone; an .npz keeps the names, parents, rate and unit too.`,
      ...poseNotes(clip),
      ...modelOutputNotes(clip),
      ...leftOutNotes(clip, ['points']),
    ],
  };
};
