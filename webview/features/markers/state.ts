import { signal } from '@preact/signals-core';
import * as z from 'zod/mini';
import type { FoundLinks } from '../../../src/core/analysis/links/findLinks';
import type { Link } from '../../../src/core/analysis/links/linkEdits';
import type { LinkEdit } from '../../../src/core/model/clipBase';
import { defineState, perFile, setting } from '../../state/defineState';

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

const HIDDEN_MARKERS = z.object({ source: z.string(), keys: z.array(z.string()) });

export const markersState = defineState({
  showLinks: setting(true, z.boolean()),
  /** Absent until the host has answered. */
  trialLinks: signal<TrialLinks>(),
  /** By `pointKeys`, so that deleting a marker hides no other. */
  hiddenMarkers: perFile<z.infer<typeof HIDDEN_MARKERS> | undefined>(undefined, HIDDEN_MARKERS),
});
