import type { KeptComparison, WireCompared, WireErrors } from '../../src/protocol';
import { fieldsOf, isBoolean, isIndex, isString, type StoredChecks } from '../state/storedChecks';

export interface CompareState {
  /** The clips shown with the main one, which is their reference. Hidden ones are not among `figures`. */
  compared: readonly WireCompared[];
  /** The latest comparison, also while the viewer shows another file. */
  keptComparison: KeptComparison | undefined;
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
  keptComparison: undefined,
  comparedErrors: new Map(),
  hiddenClips: [],
  chosenClip: undefined,
  sideBySide: false,
  showErrors: false,
};

function isKeptComparison(value: unknown): boolean {
  const { source, clips } = fieldsOf(value);
  return (
    isString(source) &&
    Array.isArray(clips) &&
    clips
      .map(fieldsOf)
      .every(
        ({ id, colorIndex, offsetSeconds }) =>
          isString(id) && isIndex(colorIndex) && Number.isFinite(offsetSeconds),
      )
  );
}

export const COMPARE_KEPT: StoredChecks<CompareState> = {
  keptComparison: isKeptComparison,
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
