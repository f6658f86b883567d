import { t } from '@vscode/l10n';
import type { SkeletonClip } from '../../model/clip';
import { Refusal } from '../../model/refusal';
import { FRAME_RATE } from '../body';
import type { Model } from '../model';
import { Character, clipOf } from './character';

/** Before a generated clip begins, so that it begins at its speed. */
const RUN_UP_SECONDS = 4;

/** Steady motion from the origin. Throws `Refusal` for a body that cannot move, such as one without bone lengths. */
export function generateClip(model: Model, seconds: number, speed: number, turn: number): SkeletonClip {
  const { columnCount } = model.body.skeleton;
  const character = new Character(model);
  for (let frame = 0; frame < RUN_UP_SECONDS * FRAME_RATE; frame++) character.step(speed, turn);
  character.returnToOrigin();
  const values = new Float32Array(Math.max(1, Math.round(seconds * FRAME_RATE)) * columnCount);
  for (let at = 0; at < values.length; at += columnCount) values.set(character.step(speed, turn), at);
  if (!values.every(Number.isFinite))
    throw new Refusal('bad-model', t`The model is damaged: the motion that it makes is not finite.`);
  return clipOf(model.body, values);
}
