import type { UpAxis } from '../../../model/clip';
import type { ForcePlate } from '../../../model/forcePlate';
import type { AnalogChannel, MarkerTrial, TrialEvent, TrialPoint } from '../../../model/markerTrial';
import type { Processor, Storage } from '../c3dFile';
import type { ParameterDescription } from './writeRecords';

export interface ChannelDescription extends Partial<AnalogChannel> {
  readonly name: string;
  /** frames × samples a frame, in the channel's unit. */
  readonly values: ArrayLike<number>;
}

/** What `writeC3d` makes a file from. */
export interface C3dDescription {
  readonly frameRate: number;
  readonly frameCount: number;
  /** The number of frame index 0; 1 by default. */
  readonly firstFrame?: number;
  /** `mm` by default. */
  readonly unit?: string;
  readonly up?: UpAxis;
  /** Intel by default. */
  readonly processor?: Processor;
  /** Float by default. Integer storage spreads each channel, and all coordinates, over 16 bits. */
  readonly storage?: Storage;
  readonly points?: readonly (Pick<TrialPoint, 'name'> & Partial<Omit<TrialPoint, 'subject'>>)[];
  /** frames × points × 3, NaN in gaps. */
  readonly positions?: ArrayLike<number>;
  /** frames × points. Without them every sample is marked as computed. */
  readonly residuals?: ArrayLike<number>;
  /** frames × points, seven bits each. */
  readonly cameraMasks?: ArrayLike<number>;
  readonly subjects?: MarkerTrial['subjects'];
  readonly analog?: { readonly samplesPerFrame: number; readonly channels: readonly ChannelDescription[] };
  readonly events?: readonly (Omit<TrialEvent, 'context'> & { readonly context?: string })[];
  readonly forcePlates?: readonly ForcePlate[];
  /** Added to the standard ones, or put in place of those that do not define the layout. */
  readonly parameters?: readonly ParameterDescription[];
}

/** A description without its samples, for a file that is written a run of frames at a time. */
export interface C3dOutline extends Omit<
  C3dDescription,
  'positions' | 'residuals' | 'cameraMasks' | 'analog'
> {
  readonly analog?: {
    readonly samplesPerFrame: number;
    readonly channels: readonly Omit<ChannelDescription, 'values'>[];
  };
  /** Residuals are stored as up to 255 of these; 1 by default. */
  readonly residualStep?: number;
}

/** The samples of consecutive frames. */
export interface FrameRun extends Pick<
  C3dDescription,
  'frameCount' | 'positions' | 'residuals' | 'cameraMasks'
> {
  /** Per analog channel, from the run's first sample. */
  readonly channels: readonly ArrayLike<number>[];
}

/** The size of one stored step. */
export interface Scales {
  readonly point: number;
  readonly channels: readonly number[];
}
