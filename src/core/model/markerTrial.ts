import type { ClipBase } from './clip';
import type { Vec3 } from './skeleton';

export interface TrialPoint {
  /** May repeat or be empty: a point's identity is its index. */
  readonly name: string;
  readonly description: string;
  /** Anything but a `marker` is a model output stored as a point: it is plotted, never drawn in space. */
  readonly kind: 'marker' | 'angle' | 'force' | 'moment' | 'power' | 'scalar';
  readonly unit: string;
  /** An index into `MarkerTrial.subjects`, or -1. */
  readonly subject: number;
}

export interface AnalogChannel {
  readonly name: string;
  readonly description: string;
  readonly unit: string;
}

export interface AnalogData {
  readonly channels: readonly AnalogChannel[];
  readonly samplesPerFrame: number;
  /** Samples a second. */
  readonly rate: number;
  /** Every sample of one channel, scaled to its unit. */
  read(channel: number): Float32Array;
}

export interface TrialEvent {
  readonly label: string;
  readonly context: string;
  /** Seconds as stored, counted from capture frame 1: the frame index is time × rate − (firstFrame − 1). */
  readonly time: number;
}

export interface ForcePlate {
  readonly type: number;
  /** In lab axes, in the order +x+y, −x+y, −x−y, +x−y of the plate's own. */
  readonly corners: readonly Vec3[];
  readonly origin: Vec3;
  /** Analog channel indices from 0. A file can name channels that it lacks. */
  readonly channels: readonly number[];
  /** Column-major; type 4 has one. */
  readonly calibration?: readonly number[];
}

export interface SegmentRotations {
  readonly names: readonly string[];
  readonly samplesPerFrame: number;
  /** frames × samples × segments × 16: column-major 4×4 matrices, NaN where there is none. */
  read(firstIndex: number, frameCount: number): Float32Array;
}

/** Points that move freely, and what was recorded with them. Samples are decoded when asked for. */
export interface MarkerTrial extends ClipBase {
  readonly kind: 'markers';
  readonly points: readonly TrialPoint[];
  readonly subjects: readonly { readonly name: string; readonly labelPrefix: string }[];
  /** frames × points × 3, NaN in gaps. */
  readPositions(firstIndex: number, frameCount: number): Float32Array;
  readonly analog: AnalogData;
  readonly events: readonly TrialEvent[];
  readonly forcePlates: readonly ForcePlate[];
  readonly rotations?: SegmentRotations;
}
