import type { GaitAnswer } from '../../src/core/queries/gaitAnswer';
import { isBoolean, type StoredChecks } from '../state/storedChecks';

export const GAIT_TAB = 'gait';

export interface GaitState {
  /** Whether footprints and contacts stay while the Gait tab is closed. */
  keepGait: boolean;
  /** Absent until the user chooses among several. */
  gaitSubject: string | undefined;
  /** Absent while nothing shows it. After an edit, the last one stands until the next arrives. */
  gait: { readonly revision: number; readonly answer: GaitAnswer } | undefined;
}

export const GAIT_STATE: Readonly<GaitState> = { keepGait: false, gaitSubject: undefined, gait: undefined };

export const GAIT_KEPT: StoredChecks<GaitState> = { keepGait: isBoolean };
