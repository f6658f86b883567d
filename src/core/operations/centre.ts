import { t } from '@vscode/l10n';
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { centreOf } from '../model/arithmetic';
import { directionOf } from '../model/upAxis';
import { ANY_CLIP, defineOperation } from './operation';
import { NO_PARAMS } from './parameters';
import { bodyPaths, shiftTrial } from './points/moveTrial';
import { requireFrames } from './requirements';
import { alongFloor, bodyPositions, findFigureRoots, shiftClip } from './skeleton/figureRoots';

/** From the middle of the bodies to the origin. */
const wayBack = (starts: readonly ReadonlyVec3[]): vec3 => vec3.negate([0, 0, 0], centreOf(starts));

export const centre = defineOperation({
  id: 'centre',
  command: 'mocap.centre',
  title: () => t`Centre`,
  description: () => t`Start the figure over the origin`,
  reference:
    'Slides the clip along the floor so that the body starts over the origin. Several figures move as one, ' +
    'and force plates and segments with them.',
  accepts: ANY_CLIP,
  params: NO_PARAMS,
  flags: [
    { usage: '--centre', help: 'start the figure over the origin', showsIn: ['positions'], uses: ['up'] },
  ],
  apply(clip, _, context) {
    requireFrames(clip);
    if (clip.kind === 'markers') {
      const back = wayBack([...bodyPaths(clip).values()].map(([start]) => start));
      return { clip: shiftTrial(clip, alongFloor({ up: directionOf(context.up()) }, back)) };
    }
    const figureRoots = findFigureRoots(clip, context.up());
    const back = wayBack(bodyPositions(clip, figureRoots, 0));
    return { clip: shiftClip(clip, figureRoots, alongFloor(figureRoots, back)) };
  },
});
