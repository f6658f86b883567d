import { isBoolean, type StoredChecks } from '../state/storedChecks';

export interface LabState {
  /** Whether what each plate reads when empty is taken from its channels. */
  removeBaseline: boolean;
  showPlates: boolean;
  showSegmentAxes: boolean;
  gapOrder: 'missing' | 'file';
}

export const LAB_STATE: Readonly<LabState> = {
  removeBaseline: false,
  showPlates: true,
  showSegmentAxes: true,
  gapOrder: 'missing',
};

export const LAB_KEPT: StoredChecks<LabState> = {
  removeBaseline: isBoolean,
  showPlates: isBoolean,
  showSegmentAxes: isBoolean,
  gapOrder: (value) => value === 'missing' || value === 'file',
};
