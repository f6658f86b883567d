import { isBoolean, type StoredChecks } from '../state/storedChecks';

export interface AidsState {
  showTrails: boolean;
  showRootPath: boolean;
  showGhosts: boolean;
  showJointAxes: boolean;
  orthographic: boolean;
}

export const AIDS_STATE: Readonly<AidsState> = {
  showTrails: false,
  showRootPath: false,
  showGhosts: false,
  showJointAxes: false,
  orthographic: false,
};

export const AIDS_KEPT: StoredChecks<AidsState> = {
  showTrails: isBoolean,
  showRootPath: isBoolean,
  showGhosts: isBoolean,
  showJointAxes: isBoolean,
  orthographic: isBoolean,
};
