import { placeClip } from '../../analysis/placement/placeClip';
import type { Clip, Overrides } from '../../model/clip';
import { withOverrides } from '../../model/overrides';
import { restValues } from '../../model/skeleton';
import { stemOf } from '..';
import type { ExportSource } from './exporter';

export { stemOf };

/** An ASF alone stands for one frame of its rest pose. */
export function withRestPose(clip: Clip): Clip {
  if (clip.kind !== 'skeleton' || clip.format !== 'asf' || clip.frameCount > 0) return clip;
  return { ...clip, frameCount: 1, values: Float64Array.from(restValues(clip.skeleton)), held: undefined };
}

/** What an exporter takes, for a clip as it was read. */
export function exportSourceOf(clip: Clip, outputName: string, overrides: Overrides): ExportSource {
  return {
    clip: withOverrides(withRestPose(clip), overrides),
    placement: placeClip(clip, overrides),
    name: stemOf(outputName),
  };
}
