import type { FoundLinks } from '../../src/core/analysis/links/findLinks';
import type { Link } from '../../src/core/analysis/links/linkEdits';
import type { LinkEdit } from '../../src/core/model/clipBase';
import { fieldsOf, isBoolean, isString, type StoredChecks } from '../state/storedChecks';

export interface TrialLinks {
  readonly source: string;
  /** The `pointKeys` of the points that the links index. */
  readonly keys: readonly string[];
  readonly found: FoundLinks;
  readonly edits: readonly LinkEdit[];
  /** Whether the host has yet to confirm `edits`. */
  readonly pending: boolean;
  /** What was found, after the edits. */
  readonly drawn: readonly Link[];
}

export interface MarkersState {
  showLinks: boolean;
  /** Absent until the host has told us. */
  trialLinks: TrialLinks | undefined;
  /** By `pointKeys`, so that deleting a marker hides no other. */
  hiddenMarkers: { readonly source: string; readonly keys: readonly string[] } | undefined;
}

export const MARKERS_STATE: Readonly<MarkersState> = {
  showLinks: true,
  trialLinks: undefined,
  hiddenMarkers: undefined,
};

export const MARKERS_KEPT: StoredChecks<MarkersState> = {
  showLinks: isBoolean,
  hiddenMarkers: (value) => {
    const { source, keys } = fieldsOf(value);
    return isString(source) && Array.isArray(keys) && keys.every(isString);
  },
};
