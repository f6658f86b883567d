import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import type { ClipBase, Fact } from './clipBase';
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
  readonly description?: string;
  readonly subject?: string;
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
  /** Frames in which the file says that the plate is unloaded. */
  readonly baseline?: { readonly firstIndex: number; readonly frameCount: number };
}

/** The plate types whose loads can be computed, and how many channels each has. */
export const PLATE_CHANNEL_COUNTS: ReadonlyMap<number, number> = new Map([
  [1, 6],
  [2, 6],
  [3, 8],
  [4, 6],
]);

/** A plate's own x, y and z as unit vectors in lab axes, unless its corners span no surface. */
export function plateAxes({ corners }: ForcePlate): readonly [Vec3, Vec3, Vec3] | undefined {
  const [x, y, z] = [0, 1, 2].map((): [number, number, number] => [0, 0, 0]);
  vec3.subtract(x, corners[0], corners[1]);
  vec3.subtract(y, corners[0], corners[3]);
  vec3.cross(z, x, y);
  const area = vec3.length(z);
  if (!(area > 0 && area < Infinity)) return undefined;
  // Measured corners are never quite square.
  vec3.cross(y, z, x);
  for (const axis of [x, y, z]) vec3.normalize(axis, axis);
  return [x, y, z];
}

/** Why a plate's loads cannot be computed, if so. The reason reads on from "Force plate 2". */
export function plateFault(
  plate: ForcePlate,
  channelCount: number,
): { part: 'type' | 'channels' | 'corners' | 'calibration'; reason: string } | undefined {
  const { type, channels } = plate;
  const needed = PLATE_CHANNEL_COUNTS.get(type);
  if (!needed) return { part: 'type', reason: t`is of type ${type}; types 1 to 4 are supported` };
  if (channels.length < needed) {
    return {
      part: 'channels',
      reason: t`names ${channels.length} channels; expected ${needed} for its type`,
    };
  }
  const absent = channels.filter((index) => !(Number.isInteger(index) && index >= 0 && index < channelCount));
  if (absent.length > 0) {
    const numbers = absent.map((index) => index + 1).join(', ');
    const reason =
      absent.length === 1
        ? t`names analog channel ${numbers}, but the file has ${channelCount}`
        : t`names analog channels ${numbers}, but the file has ${channelCount}`;
    return { part: 'channels', reason };
  }
  if (type === 4 && plate.calibration?.length !== 36) {
    return { part: 'calibration', reason: t`has no calibration matrix; expected one of 6×6 for type 4` };
  }
  if (!plateAxes(plate)) return { part: 'corners', reason: t`has corners that span no surface` };
  return undefined;
}

export interface SegmentRotations {
  readonly names: readonly string[];
  readonly samplesPerFrame: number;
  /** frames × samples × segments × 16: column-major 4×4 matrices, NaN where there is none. */
  read(firstIndex: number, frameCount: number): Float32Array;
}

/** How points that are joints make a figure. */
export interface Body {
  /** Where the bones come from, such as `SMPL 22`. */
  readonly layout: Fact<string>;
  /** Point indices, and in file units the length of the bone with the longest chain that it carries. */
  readonly bones: readonly { readonly from: number; readonly to: number; readonly reach: number }[];
  /** Each list stands for the mean of its points. `at` is the head's centre, or if `isBase` the top of the neck. */
  readonly head?: {
    readonly at: readonly number[];
    readonly neck: readonly number[];
    readonly isBase: boolean;
  };
}

/** One clip of a file that holds several. */
export interface BatchItem {
  /** From 0. */
  readonly index: number;
  readonly count: number;
  /** As Python would index it, such as `pred[3]`. */
  readonly name: string;
}

/** Points that move freely, and what was recorded with them. Samples are decoded when asked for. */
export interface MarkerTrial extends ClipBase {
  readonly kind: 'markers';
  readonly points: readonly TrialPoint[];
  readonly subjects: readonly { readonly name: string; readonly labelPrefix: string }[];
  /** frames × points × 3, NaN in gaps. */
  readPositions(firstIndex: number, frameCount: number): Float32Array;
  /** frames × points, in the points' unit: 0 for a computed sample, NaN in gaps. */
  readResiduals?(firstIndex: number, frameCount: number): Float32Array;
  /** frames × points: bit 0 is set if camera 1 saw the point, and so on up to camera 7. */
  readCameraMasks?(firstIndex: number, frameCount: number): Uint8Array;
  readonly analog: AnalogData;
  readonly events: readonly TrialEvent[];
  readonly forcePlates: readonly ForcePlate[];
  readonly rotations?: SegmentRotations;
  readonly body?: Body;
  readonly item?: BatchItem;
  /** For a position array: its shape and type, and how they were taken. */
  readonly storedAs?: string;
}
