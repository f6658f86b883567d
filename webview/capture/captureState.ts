import type { StoredChecks } from '../state/storedChecks';

export type CaptureState = Record<never, never>;

export const CAPTURE_STATE: Readonly<CaptureState> = {};

export const CAPTURE_KEPT: StoredChecks<CaptureState> = {};
