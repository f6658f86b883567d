import type { C3dFile } from '../formats/c3d/c3dFile';
import type { Clip, Overrides } from '../model/clip';
import type { Placement } from '../model/placement';

/** What a query may look at. */
export interface QueryContext {
  readonly clip: Clip;
  readonly placement: Placement;
  readonly overrides: Overrides;
  readonly c3d?: C3dFile;
}
