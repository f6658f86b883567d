import type { StoredChecks } from '../state/storedChecks';

export type FilesState = Record<never, never>;

export const FILES_STATE: Readonly<FilesState> = {};

export const FILES_KEPT: StoredChecks<FilesState> = {};
