import { stageClip } from '../analysis/staging/stageClip';
import type { Clip, Overrides } from '../model/clip';
import { restValues } from '../model/skeleton';
import type { ExportSource } from './exporter';

export function stemOf(fileName: string): string {
  return fileName.replace(/(?<=.)\.[^.]*$/, '');
}

/** The clip with what the user has said in place of what its file states. A trial's analog rate follows its rate. */
export function withFacts<C extends Clip>(clip: C, { frameRate, unit, up }: Overrides): C {
  const analog = clip.kind === 'markers' ? clip.analog : undefined;
  return {
    ...clip,
    ...(frameRate && { frameRate: { value: frameRate, source: 'user' } }),
    ...(frameRate && analog && { analog: { ...analog, rate: frameRate * analog.samplesPerFrame } }),
    ...(unit && { unit: { value: unit, source: 'user' } }),
    ...(up && { up: { value: up, source: 'user' } }),
    ...(unit &&
      clip.kind === 'markers' && {
        points: clip.points.map((point) => (point.kind === 'marker' ? { ...point, unit: unit.name } : point)),
      }),
  };
}

/** An ASF alone stands for one frame of its rest pose. */
export function withRestPose(clip: Clip): Clip {
  if (clip.kind !== 'skeleton' || clip.format !== 'asf' || clip.frameCount > 0) return clip;
  return { ...clip, frameCount: 1, values: Float64Array.from(restValues(clip.skeleton)), held: undefined };
}

/** What an exporter takes, for a clip as it was read. */
export function exportSourceOf(clip: Clip, fileName: string, overrides: Overrides): ExportSource {
  return {
    clip: withFacts(withRestPose(clip), overrides),
    stage: stageClip(clip, overrides),
    name: stemOf(fileName),
  };
}
