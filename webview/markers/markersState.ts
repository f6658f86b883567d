import type { StoredChecks } from '../state/storedChecks';

export type MarkersState = Record<never, never>;

export const MARKERS_STATE: Readonly<MarkersState> = {};

export const MARKERS_KEPT: StoredChecks<MarkersState> = {};
