import { signal } from '@preact/signals-core';
import * as z from 'zod/mini';
import type { KeptComparison, WireCompared, WireErrors } from '../../../src/protocol';
import { defineState, INDEX, perFile, setting } from '../../state/defineState';
import { mainClip } from '../../state/viewerState';

const KEPT_COMPARISON = z.object({
  source: z.string(),
  clips: z.array(z.object({ id: z.string(), colorIndex: INDEX, offsetSeconds: z.number() })),
});

export const compareState = defineState({
  /** The clips shown with the main one, which is their reference. Hidden ones are not among `figures`. */
  compared: signal<readonly WireCompared[]>([]),
  /** The latest comparison, also while the viewer shows another file. */
  keptComparison: perFile<KeptComparison | undefined>(undefined, KEPT_COMPARISON),
  /** By id. They can trail a change by a moment. */
  comparedErrors: signal<ReadonlyMap<string, WireErrors>>(new Map()),
  /** Ids, and the reference's source. */
  hiddenClips: perFile<readonly string[]>([], z.array(z.string())),
  /** The id of the clip whose errors are listed and plotted; by default the first. */
  chosenClip: perFile<string | undefined>(undefined, z.string()),
  sideBySide: setting(false, z.boolean()),
  showErrors: setting(false, z.boolean()),
});

export function isComparing(): boolean {
  return mainClip() !== undefined && compareState.compared.length > 0;
}

export function chosenClip(): WireCompared | undefined {
  return (
    compareState.compared.find(({ id }) => id === compareState.chosenClip) ?? compareState.compared.at(0)
  );
}

export function chosenErrors(): WireErrors | undefined {
  const chosen = chosenClip();
  return chosen && compareState.comparedErrors.get(chosen.id);
}
