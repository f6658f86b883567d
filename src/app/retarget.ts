import { t } from '@vscode/l10n';
import { upAxisName } from '../core/model/upAxis';
import type { JointMap } from '../core/operations/retarget/jointMap';
import { type PreparedFigure, figureOf, retargetFigure } from '../core/operations/retarget/retarget';
import { type Note, notesOf } from './notes';
import type { Source } from './open';
import { itemNotes } from './save';

/** A skeleton or a character, made ready for any number of sources. */
export interface Target {
  readonly opened: Source;
  readonly figure: PreparedFigure;
  readonly map?: JointMap;
}

/** `opened` should have been read with its skin. Throws `Refusal`. */
export function targetOf(opened: Source, map?: JointMap): Target {
  return { opened, figure: figureOf(opened.clip, 'target', opened.overrides), map };
}

/** The target with the source's motion, as `save` takes it: it has no bytes to patch. Throws `Refusal`. */
export function retargetSource(
  source: Source,
  { opened, figure, map }: Target,
): { result: Source; notes: Note[] } {
  const motion = figureOf(source.clip, 'source', source.overrides);
  const { clip, notes } = retargetFigure(motion, figure, map);
  // The writer speaks of the target's axes. The source's show just in how the figure stands.
  const { up } = motion.placement;
  const message = t`The source is assumed to have ${upAxisName(up.value)} up.`;
  const isDoubtful = up.source === 'assumed' && upAxisName(up.value) !== '+Y';
  const assumed: Note[] = isDoubtful ? [{ code: 'assumed', data: { fact: 'up' }, message }] : [];
  const { encoding, findBodyModel } = opened;
  return {
    result: { name: source.name, encoding, clip, findBodyModel, template: opened },
    notes: [...itemNotes(source), ...assumed, ...notesOf('operation', notes)],
  };
}
