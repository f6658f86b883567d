import type { Clip, Overrides } from './clip';
import { type MarkerTrial, withEventTimes } from './markerTrial';

/** Brings the fields of a trial that depend on its rate or unit into line with them. */
function withDependents(trial: MarkerTrial, { frameRate, unit }: Overrides): MarkerTrial {
  const { analog, points } = trial;
  return {
    ...trial,
    ...(frameRate && {
      analog: { ...analog, rate: frameRate * analog.samplesPerFrame },
      events: withEventTimes(trial).events,
    }),
    ...(unit && {
      points: points.map((point) => (point.kind === 'marker' ? { ...point, unit: unit.name } : point)),
    }),
  };
}

/**
 * The clip with the user's rate, unit and up axis in place of the file's. A front end calls this once, on opening,
 * and later code reads the clip alone. No sample changes: events keep their frames, and the analog rate follows.
 */
export function withOverrides<C extends Clip>(clip: C, overrides: Overrides): C {
  const { frameRate, unit, up } = overrides;
  if (!frameRate && !unit && !up) return clip;
  const stated: C = {
    ...clip,
    ...(frameRate && { frameRate: { value: frameRate, source: 'user' } }),
    ...(unit && { unit: { value: unit, source: 'user' } }),
    ...(up && { up: { value: up, source: 'user' } }),
  };
  return stated.kind === 'markers' ? { ...stated, ...withDependents(stated, overrides) } : stated;
}
