import type { LengthUnit, UpAxis } from '../model/clip';

/** As a CHANNELS line lists them. */
export const ROTATION_ORDERS = ['ZXY', 'ZYX', 'XYZ', 'XZY', 'YXZ', 'YZX'] as const;
export type RotationOrder = (typeof ROTATION_ORDERS)[number];

/** One repair, as plain data. */
export type RepairRequest =
  /** Frame numbers as the user sees them, both included; an end that is left out stays. */
  | { readonly kind: 'crop'; readonly firstFrame?: number; readonly lastFrame?: number }
  | { readonly kind: 'resample'; readonly frameRate: number }
  | { readonly kind: 'setRate'; readonly frameRate: number }
  | { readonly kind: 'rotationOrder'; readonly order: RotationOrder }
  | { readonly kind: 'scale'; readonly factor: number }
  /** `from` defaults to what placement finds, as does the up axis's. */
  | { readonly kind: 'units'; readonly to: LengthUnit; readonly from?: LengthUnit }
  | { readonly kind: 'upAxis'; readonly to: UpAxis; readonly from?: UpAxis }
  | { readonly kind: 'floor' }
  | { readonly kind: 'centre' }
  | { readonly kind: 'inPlace' }
  /** With `keepSkeleton`, offsets stay and the motion alone changes sides. */
  | { readonly kind: 'mirror'; readonly keepSkeleton?: boolean }
  /** `joint` is a name, or an index into the clip as earlier requests leave it. */
  | { readonly kind: 'deleteJoint'; readonly joint: string | number; readonly subtree?: boolean }
  | { readonly kind: 'dropPositions' }
  | { readonly kind: 'unwrap' }
  /** How long the blend at the end takes; by default half a second, or half of a short clip. */
  | { readonly kind: 'loop'; readonly blendSeconds?: number }
  | { readonly kind: 'zeroRoot' };
