import { DRIVE } from './drive/driveFeature';
import { GAIT } from './gait/gaitFeature';
import { AIDS } from './aids/aidsFeature';
import { COMPARE } from './compare/compareFeature';
import { CAPTURE } from './capture/captureFeature';
import { FILES } from './files/filesFeature';
import { EDITS } from './edits/editsFeature';
import type { Feature } from './feature';
import { LAB } from './lab/labFeature';
import { MARKERS } from './markers/markersFeature';
import { PLOTS } from './plots/plotsFeature';
import { RECORDS } from './records/recordsFeature';

/** In the order of their tabs and menu entries. */
export const FEATURES: readonly Feature[] = [
  MARKERS,
  PLOTS,
  LAB,
  RECORDS,
  EDITS,
  AIDS,
  GAIT,
  DRIVE,
  COMPARE,
  CAPTURE,
  FILES,
];
