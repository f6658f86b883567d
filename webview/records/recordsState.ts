import type { StoredChecks } from '../state/storedChecks';

export type RecordsState = Record<never, never>;

export const RECORDS_STATE: Readonly<RecordsState> = {};

export const RECORDS_KEPT: StoredChecks<RecordsState> = {};
