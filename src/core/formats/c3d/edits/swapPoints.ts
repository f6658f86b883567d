import { t } from '@vscode/l10n';
import { Refusal } from '../../../model/refusal';
import { type Edited, type EditOf, type EditSource } from './c3dEdit';
import { SamplePatch } from './samplePatch';
import { chosenFrames, chosenPoints } from '../../../model/chosen';

/** The labels stay. Gaps, residuals and camera masks travel with the positions. */
export function swapPoints({ file, trial }: EditSource, edit: EditOf<'swapPoints'>): Edited {
  const points = chosenPoints(trial, edit.points);
  if (points.length !== 2) throw new Refusal('edit', t`A swap needs two different points.`);
  const { start, end } = chosenFrames(trial, edit.frames);
  const patch = new SamplePatch(file, trial);
  for (let frame = start; frame < end; frame++) patch.swap(frame, points[0], points[1]);
  return { bytes: patch.bytes };
}
