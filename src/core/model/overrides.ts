import type { Clip } from './clip';
import { type Overrides, withEventTimes } from './clipBase';

/** A clip with the name that messages and captions call it by, and what the user has said of it. */
export interface NamedClip {
  readonly name: string;
  readonly clip: Clip;
  readonly overrides?: Overrides;
}

/**
 * The clip with the user's rate, unit and up axis in place of the file's. A front end calls this once, on opening,
 * and later code reads the clip alone. No sample changes: events keep their frames, and the analog rate follows.
 */
export function withOverrides<C extends Clip>(clip: C, overrides: Overrides): C {
  const { frameRate, unit, up } = overrides;
  if (!frameRate && !unit && !up) return clip;
  const { analog } = clip;
  const stated: C = {
    ...clip,
    ...(frameRate && { frameRate: { value: frameRate, source: 'user' } }),
    ...(frameRate && analog && { analog: { ...analog, rate: frameRate * analog.samplesPerFrame } }),
    ...(unit && { unit: { value: unit, source: 'user' } }),
    ...(unit &&
      clip.kind === 'markers' && {
        points: clip.points.map((point) => (point.kind === 'marker' ? { ...point, unit: unit.name } : point)),
      }),
    ...(up && { up: { value: up, source: 'user' } }),
  };
  return frameRate ? withEventTimes(stated) : stated;
}
