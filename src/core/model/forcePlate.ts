import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { t } from '@vscode/l10n';
import { cross, minus, withLength } from './geometry';
import type { Vec3 } from './skeleton';

/** Where a plate's baseline comes from: the frames that the file names, its unloaded samples, or nowhere. */
export type BaselineSource = 'named' | 'median' | 'none';

export const IDENTITY_CALIBRATION: readonly number[] = Array.from({ length: 36 }, (_, i) =>
  Number(i % 7 === 0),
);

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
  /** Set once the baseline has been taken out of the channels, or found to be unknowable. */
  readonly zeroedBy?: BaselineSource;
  /** Kistler's correction of a type 3 plate's centre of pressure: six coefficients for x, six for y, in mm. */
  readonly copPolynomial?: readonly number[];
}

/** The plate types whose loads can be computed, and how many channels each has. */
export const PLATE_CHANNEL_COUNTS: ReadonlyMap<number, number> = new Map([
  [1, 6],
  [2, 6],
  [3, 8],
  [4, 6],
]);

/** A plate's own x, y and z as unit vectors in lab axes, unless its corners span no surface. */
export function plateAxes({ corners }: ForcePlate): readonly ReadonlyVec3[] | undefined {
  const x = minus(corners[0], corners[1]);
  const z = cross(x, minus(corners[0], corners[3]));
  const area = vec3.length(z);
  // Measured corners are never quite square, so y is made to be.
  return area > 0 && area < Infinity ? [x, cross(z, x), z].map((axis) => withLength(axis)) : undefined;
}

/** Why a plate's loads cannot be computed, if so. The reason reads on from "Force plate 2". */
export function plateFault(
  plate: ForcePlate,
  channelCount: number,
): { part: 'type' | 'channels' | 'corners' | 'calibration'; reason: string } | undefined {
  const { type, channels } = plate;
  const needed = PLATE_CHANNEL_COUNTS.get(type);
  if (!needed) return { part: 'type', reason: t`is of type ${type}; types 1 to 4 are supported` };
  if (channels.length === 0) return { part: 'channels', reason: t`has no usable list of channels` };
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
