import type { C3dFile } from '../formats/c3d/c3dFile';
import type { Clip, Overrides } from '../model/clip';
import type { Stage } from '../model/stage';

/** What a query may look at. */
export interface QueryContext {
  readonly clip: Clip;
  readonly stage: Stage;
  readonly overrides: Overrides;
  readonly c3d?: C3dFile;
}
