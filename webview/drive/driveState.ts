import type { StoredChecks } from '../state/storedChecks';

export type DriveState = Record<never, never>;

export const DRIVE_STATE: Readonly<DriveState> = {};

export const DRIVE_KEPT: StoredChecks<DriveState> = {};
