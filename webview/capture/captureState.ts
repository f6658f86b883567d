import type { FrameSpan } from '../../src/core/model/frames';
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

/** What it takes to start a capture again. VS Code destroys a page that is hidden, and the encoder with it. */
export interface CaptureOrder {
  readonly format: CaptureFormat;
  readonly range?: FrameSpan;
  /** Where the playhead was. */
  readonly frameIndex: number;
  /** With the clips of a comparison, which come after the main one. */
  readonly figureCount: number;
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
  /** Present until the host has the file, or the capture has failed or been cancelled. */
  captureOrder: CaptureOrder | undefined;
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
  captureOrder: undefined,
  captureFailure: undefined,
};

const isSize = (size: unknown): boolean =>
  Object.values(fieldsOf(size)).every((side) => side === undefined || isIndex(side));

const isFormat = (value: unknown): boolean => CAPTURE_FORMATS.some((format) => format === value);

function isOrder(value: unknown): boolean {
  const { format, range, frameIndex, figureCount } = fieldsOf(value);
  const ends = range === undefined ? [] : [fieldsOf(range).start, fieldsOf(range).end];
  return isFormat(format) && [frameIndex, figureCount, ...ends].every(isIndex);
}

export const CAPTURE_KEPT: StoredChecks<CaptureState> = {
  captureFormat: isFormat,
  captureOrder: isOrder,
  captureSizes: (value) => value instanceof Object && Object.values(value).every(isSize),
  captureRate: (value) => CAPTURE_RATES.some((rate) => rate === value),
  captureTransparent: isBoolean,
  captureLegend: isBoolean,
};
