import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import type { Change } from '../model/change';
import type { SkeletonClip } from '../model/clip';
import type { UpAxis } from '../model/clipBase';
import type { MarkerTrial } from '../model/markerTrial';
import { directionOf } from '../model/upAxis';
import { roughly } from './notes';
import { ANY_CLIP, defineOperation } from './operation';
import { NO_PARAMS } from './parameters';
import { bodyPaths, moveTrial } from './points/moveTrial';
import { requireFrames } from './requirements';
import { alongFloor, bodyPositions, findFigureRoots, moveFigures } from './skeleton/figureRoots';

/** As a share of the figure's size. */
const NOTABLE_TRAVEL = 1e-3;

function holdSkeleton(clip: SkeletonClip, up: UpAxis): Change {
  const figureRoots = findFigureRoots(clip, up);
  const starts = bodyPositions(clip, figureRoots, 0);
  const { moved, missedDistance } = moveFigures(clip, figureRoots, (position, figureIndex) =>
    alongFloor(figureRoots, vec3.subtract([0, 0, 0], starts[figureIndex], position)),
  );
  const note = t`The root has too few position channels: the figure still travels ${roughly(missedDistance)} units.`;
  return { clip: moved, notes: missedDistance > NOTABLE_TRAVEL * figureRoots.placement.size ? [note] : [] };
}

/** A plate cannot move from frame to frame, and where it stayed its forces would miss the feet. */
function holdTrial(trial: MarkerTrial, upAxis: UpAxis): Change {
  const up = directionOf(upAxis);
  const paths = bodyPaths(trial);
  const [firstPath] = paths.values();
  const moved = moveTrial(trial, (frame, subject) => {
    const path = paths.get(subject) ?? firstPath;
    return alongFloor({ up }, vec3.subtract([0, 0, 0], path[0], path[frame]));
  });
  const note = t`Force plates cannot follow a figure that is held in place, so they are left out. Their analog channels stay.`;
  return { clip: { ...moved, forcePlates: [] }, notes: trial.forcePlates.length > 0 ? [note] : [] };
}

export const inPlace = defineOperation({
  id: 'inPlace',
  command: 'mocap.playInPlace',
  title: () => t`Play in Place`,
  description: () => t`Take out the travel over the floor`,
  reference:
    'Holds each body over the spot where it starts. Its height and turning stay. ' +
    'Force plates cannot follow, so they are left out; their analog channels stay.',
  accepts: ANY_CLIP,
  params: NO_PARAMS,
  flags: [
    {
      usage: '--in-place',
      help: "take out the figure's travel over the floor",
      showsIn: ['positions'],
      uses: ['up'],
      needsMotion: true,
    },
  ],
  apply(clip, _, context) {
    requireFrames(clip);
    return clip.kind === 'markers' ? holdTrial(clip, context.up()) : holdSkeleton(clip, context.up());
  },
});
