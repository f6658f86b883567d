import { t } from '@vscode/l10n';
import type { Placement } from '../../model/placement';
import { upAxisName } from '../../model/upAxis';
import type { Exporter } from '../writing/exporter';
import { lossNotes, rateNotes, requireSkeleton, rootStepNotes } from '../writing/notes';
import { addMarkers } from './addMarkers';
import { addSkeleton } from './addSkeleton';
import { GlbScene, turnText, turnToYUp } from './glbScene';

function spaceNotes({ unit, up }: Placement): string[] {
  const notes: string[] = [];
  if (unit.source === 'assumed')
    notes.push(t`glTF is in metres; the input's unit is assumed: ${unit.value.name}.`);
  else if (unit.value.metres !== 1) notes.push(t`Lengths are converted from ${unit.value.name} to metres.`);
  const isTurned = up.value.axis !== 1 || up.value.sign < 0;
  if (isTurned || up.source === 'assumed') {
    const axis = upAxisName(up.value);
    const change = isTurned ? t`, so (x, y, z) becomes ${turnText(turnToYUp(up.value))}` : '';
    notes.push(
      up.source === 'assumed'
        ? t`glTF has +Y up; the input is assumed to have ${axis} up${change}.`
        : t`glTF has +Y up; the input has ${axis} up${change}.`,
    );
  }
  return notes;
}

export const exportGlb: Exporter = async (source) => {
  const { clip, placement, name } = source;
  const glb = new GlbScene(name, clip.frameCount, placement.frameRate.value);
  const notes =
    clip.kind === 'markers'
      ? addMarkers(glb, clip, placement)
      : [
          ...addSkeleton(glb, requireSkeleton(source, 'glTF'), placement),
          ...rootStepNotes(clip),
          ...lossNotes(clip),
        ];
  const timing =
    clip.frameCount > 0 ? rateNotes(source) : [t`There are no frames, so there is no animation.`];
  return { chunks: [await glb.write()], notes: [...spaceNotes(placement), ...timing, ...notes] };
};
