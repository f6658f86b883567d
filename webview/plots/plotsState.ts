import type { StoredChecks } from '../state/storedChecks';

export type PlotsState = Record<never, never>;

export const PLOTS_STATE: Readonly<PlotsState> = {};

export const PLOTS_KEPT: StoredChecks<PlotsState> = {};
