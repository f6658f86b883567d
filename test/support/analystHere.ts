import type { Analyst } from '../../src/extension/analysts';
import { ANALYSES } from '../../src/extension/worker/analyses';

/** Runs the worker's analyses on this thread. */
export const analystHere = {
  run: async (name, contents, given) =>
    ANALYSES[name](
      contents.map(({ clip }) => clip),
      ...given,
    ),
} as Analyst;
