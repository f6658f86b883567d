import type { C3dFile } from '../formats/c3d/c3dFile';
import type { Clip } from '../model/clip';
import type { Overrides } from '../model/clipBase';
import type { Placement } from '../model/placement';

/** What a query may look at. */
export interface QueryContext {
  readonly clip: Clip;
  readonly placement: Placement;
  readonly overrides: Overrides;
  readonly c3d?: C3dFile;
}

/** Remembers the latest result for each clip. What is given must be plain data. */
export function latestFor<Kind extends object, Given extends unknown[], Result>(
  compute: (clip: Kind, ...given: Given) => Result,
): (clip: Kind, ...given: Given) => Result {
  const results = new WeakMap<Kind, { readonly key: string; readonly result: Result }>();
  return (clip, ...given) => {
    const key = JSON.stringify(given);
    let known = results.get(clip);
    if (known?.key !== key) results.set(clip, (known = { key, result: compute(clip, ...given) }));
    return known.result;
  };
}
