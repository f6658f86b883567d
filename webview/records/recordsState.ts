import { isString, type StoredChecks } from '../state/storedChecks';

export interface RecordsState {
  /** The keys of the parameter tree's open rows. */
  openParameters: readonly string[];
  parameterSearch: string;
}

export const RECORDS_STATE: Readonly<RecordsState> = {
  openParameters: [],
  parameterSearch: '',
};

export const RECORDS_KEPT: StoredChecks<RecordsState> = {
  openParameters: (value) => Array.isArray(value) && value.every(isString),
  parameterSearch: isString,
};
