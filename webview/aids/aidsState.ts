import type { StoredChecks } from '../state/storedChecks';

export type AidsState = Record<never, never>;

export const AIDS_STATE: Readonly<AidsState> = {};

export const AIDS_KEPT: StoredChecks<AidsState> = {};
