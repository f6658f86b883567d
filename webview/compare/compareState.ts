import type { StoredChecks } from '../state/storedChecks';

export type CompareState = Record<never, never>;

export const COMPARE_STATE: Readonly<CompareState> = {};

export const COMPARE_KEPT: StoredChecks<CompareState> = {};
