import { INDEX_COUNTS, type Quantity, type SeriesSource } from '../../src/core/analysis/series/series';
import { fieldsOf, isIndex, isString, type StoredChecks } from '../state/storedChecks';

/** In frame indices, with fractions. */
export interface TimeSpan {
  readonly start: number;
  readonly end: number;
}

export interface PlotsState {
  /** What is plotted of each selected joint, and of each selected marker. */
  jointQuantities: readonly Quantity[];
  markerQuantities: readonly Quantity[];
  /** Series that stay whatever is selected. They name indices, so they hold for one `owner`: see `pinOwner`. */
  pins: { readonly owner: string; readonly sources: readonly SeriesSource[] } | undefined;
  /** What every chart shows. Absent: the whole clip. */
  plotSpan: TimeSpan | undefined;
  chooserOpen: boolean;
}

export const PLOTS_STATE: Readonly<PlotsState> = {
  jointQuantities: ['channels'],
  markerQuantities: ['position'],
  pins: undefined,
  plotSpan: undefined,
  chooserOpen: false,
};

const isQuantity = (value: unknown): boolean =>
  typeof value === 'string' && Object.hasOwn(INDEX_COUNTS, value);
const isListOf = (check: (value: unknown) => boolean) => (value: unknown) =>
  Array.isArray(value) && value.every(check);
const isSource = (value: unknown): boolean =>
  isQuantity(fieldsOf(value).quantity) && isListOf(isIndex)(fieldsOf(value).indices);

export const PLOTS_KEPT: StoredChecks<PlotsState> = {
  jointQuantities: isListOf(isQuantity),
  markerQuantities: isListOf(isQuantity),
  pins: (value) => isString(fieldsOf(value).owner) && isListOf(isSource)(fieldsOf(value).sources),
};
