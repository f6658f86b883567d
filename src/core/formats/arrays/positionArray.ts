import { t } from '@vscode/l10n';
import type { Clip } from '../../model/clip';
import { frameRuns } from '../../model/frames';
import { namesOf, readPositions } from '../../model/positions';
import { Refusal } from '../../model/refusal';
import type { ShapedArray } from './npyBytes';

/** frames × joints × 3, with NaN in gaps. */
export function positionArray(clip: Clip): ShapedArray {
  const pointCount = namesOf(clip).length;
  if (pointCount === 0) throw new Refusal('export', t`The input has no points, so the array would be empty.`);
  function* runs(): Generator<Float32Array> {
    for (const [first, count] of frameRuns(clip.frameCount, pointCount * 3))
      yield readPositions(clip, first, count);
  }
  return { type: 'float32', shape: [clip.frameCount, pointCount, 3], runs: runs() };
}
