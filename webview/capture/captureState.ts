import { fieldsOf, isBoolean, isIndex, type StoredChecks } from '../state/storedChecks';
import type { PixelSize } from './film';

export const CAPTURE_FORMATS = ['png', 'gif', 'video'] as const;
export type CaptureFormat = (typeof CAPTURE_FORMATS)[number];

export const CAPTURE_RATES = [10, 15, 20, 24, 25, 30, 50, 60] as const;

export interface CaptureJob {
  readonly doneCount: number;
  readonly frameCount: number;
  readonly cancel: () => void;
}

export interface CaptureState {
  captureOpen: boolean;
  captureFormat: CaptureFormat;
  /** A side that is left out follows from the view's shape. */
  captureSizes: Readonly<Partial<Record<CaptureFormat, Partial<PixelSize>>>>;
  /** In frames a second. */
  captureRate: number;
  captureTransparent: boolean;
  /** Whether a comparison's legend is drawn in. */
  captureLegend: boolean;
  /** Present while frames are being rendered. */
  captureJob: CaptureJob | undefined;
  /** Why the last capture gave no file. */
  captureFailure: string | undefined;
}

export const CAPTURE_STATE: Readonly<CaptureState> = {
  captureOpen: false,
  captureFormat: 'png',
  captureSizes: {},
  captureRate: 30,
  captureTransparent: false,
  captureLegend: true,
  captureJob: undefined,
  captureFailure: undefined,
};

const isSize = (size: unknown): boolean =>
  Object.values(fieldsOf(size)).every((side) => side === undefined || isIndex(side));

export const CAPTURE_KEPT: StoredChecks<CaptureState> = {
  captureFormat: (value) => CAPTURE_FORMATS.some((format) => format === value),
  captureSizes: (value) => value instanceof Object && Object.values(value).every(isSize),
  captureRate: (value) => CAPTURE_RATES.some((rate) => rate === value),
  captureTransparent: isBoolean,
  captureLegend: isBoolean,
};
