import type { StoredChecks } from '../state/storedChecks';

export type LabState = Record<never, never>;

export const LAB_STATE: Readonly<LabState> = {};

export const LAB_KEPT: StoredChecks<LabState> = {};
