import type { StoredChecks } from '../state/storedChecks';

export type GaitState = Record<never, never>;

export const GAIT_STATE: Readonly<GaitState> = {};

export const GAIT_KEPT: StoredChecks<GaitState> = {};
