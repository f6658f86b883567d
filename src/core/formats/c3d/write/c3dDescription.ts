import type { UpAxis } from '../../../model/clip';
import type { ForcePlate } from '../../../model/forcePlate';
import type { AnalogChannel, TrialEvent } from '../../../model/clipBase';
import type { MarkerTrial, TrialPoint } from '../../../model/markerTrial';
import type { Processor, Storage } from '../c3dFile';
import type { ParameterDescription } from './writeRecords';

interface ChannelOutline extends Partial<AnalogChannel> {
  readonly name: string;
  /** What one stored unit is worth, in integer storage. */
  readonly step?: number;
}

/** A fresh file without its samples, which are written a run of frames at a time. */
export interface C3dOutline {
  readonly frameRate: number;
  readonly frameCount: number;
  /** The number of frame index 0; 1 by default. */
  readonly firstFrame?: number;
  /** `mm` by default. */
  readonly unit?: string;
  readonly up?: UpAxis;
  /** Intel by default. */
  readonly processor?: Processor;
  /** Float by default. */
  readonly storage?: Storage;
  readonly points?: readonly (Pick<TrialPoint, 'name'> & Partial<Omit<TrialPoint, 'subject'>>)[];
  /** One step of a residual, which has up to 255, and of a coordinate in integer storage; 1 by default. */
  readonly pointStep?: number;
  readonly subjects?: MarkerTrial['subjects'];
  readonly analog?: { readonly samplesPerFrame: number; readonly channels: readonly ChannelOutline[] };
  readonly events?: readonly (Omit<TrialEvent, 'context'> & { readonly context?: string })[];
  readonly forcePlates?: readonly ForcePlate[];
  /** Added to the standard ones, or put in place of those that do not define the layout. */
  readonly parameters?: readonly ParameterDescription[];
}

/** The samples of consecutive frames. */
export interface FrameRun {
  readonly frameCount: number;
  /** frames × points × 3, NaN in gaps. */
  readonly positions?: ArrayLike<number>;
  /** frames × points. Without them every sample is marked as computed. */
  readonly residuals?: ArrayLike<number>;
  /** frames × points, seven bits each. */
  readonly cameraMasks?: ArrayLike<number>;
  /** Per analog channel, from the run's first sample. */
  readonly channels: readonly ArrayLike<number>[];
}

/** The size of one stored step. */
export interface Scales {
  readonly point: number;
  readonly channels: readonly number[];
}
