import type { WireCompared, WireErrors } from '../../src/protocol';
import { isBoolean, isString, type StoredChecks } from '../state/storedChecks';

export interface CompareState {
  /** The clips shown with the main one, which is their reference. Hidden ones are not among `figures`. */
  compared: readonly WireCompared[];
  /** By id. They can trail a change by a moment. */
  comparedErrors: ReadonlyMap<string, WireErrors>;
  /** Ids, and the reference's source. */
  hiddenClips: readonly string[];
  /** The id of the clip whose errors are listed and plotted; by default the first. */
  chosenClip: string | undefined;
  sideBySide: boolean;
  showErrors: boolean;
}

export const COMPARE_STATE: Readonly<CompareState> = {
  compared: [],
  comparedErrors: new Map(),
  hiddenClips: [],
  chosenClip: undefined,
  sideBySide: false,
  showErrors: false,
};

export const COMPARE_KEPT: StoredChecks<CompareState> = {
  hiddenClips: (value) => Array.isArray(value) && value.every(isString),
  chosenClip: isString,
  sideBySide: isBoolean,
  showErrors: isBoolean,
};

export function chosenClipOf({ compared, chosenClip }: Readonly<CompareState>): WireCompared | undefined {
  return compared.find(({ id }) => id === chosenClip) ?? compared.at(0);
}

export function chosenErrorsOf(state: Readonly<CompareState>): WireErrors | undefined {
  const chosen = chosenClipOf(state);
  return chosen && state.comparedErrors.get(chosen.id);
}
