import type { ClipBase } from '../../model/clipBase';
import type { Role } from '../../model/humanoid/roles';
import type { Quat, Vec3 } from '../../model/skeleton';
import type { Skin } from '../../model/skin';

/** local = T · R · S, on column vectors. World is the parent's world times local. */
export interface Transform {
  readonly translation: Vec3;
  readonly rotation: Quat;
  readonly scale: Vec3;
}

export const TRANSFORM_PARTS = ['translation', 'rotation', 'scale'] as const;

/** Exporters leave this much noise in a scale, as a share. */
export const SCALE_NOISE = 2e-5;

/** frames × 3, and frames × 4 for the unit quaternions, of either sign. What is absent stays as stored. */
export type Tracks = { readonly [Part in keyof Transform]?: Float32Array | Float64Array };

export interface SceneNode {
  readonly name: string;
  /** Any other node's index, or -1. */
  readonly parent: number;
  /** A joint by the format's rules. Another node becomes one just where the joints or meshes below it need that. */
  readonly isJoint: boolean;
  /** A rigid mesh follows it. Set whether or not the skin was asked for, so that the skeleton is the same. */
  readonly hasMesh?: boolean;
  readonly role?: Role;
  /** The clip's rest pose. */
  readonly stored: Transform;
  /** In the chosen item. */
  readonly tracks?: Tracks;
}

/** One item of a file that holds a tree of nodes, sampled at every frame. */
export interface Scene extends Omit<ClipBase, 'firstFrame'> {
  readonly nodes: readonly SceneNode[];
  /** How many meshes the file shows, whether or not the skin was asked for. */
  readonly meshCount: number;
  /** Its `joints` are nodes. Its weights are as the file has them, in any order, and are mended in place. */
  readonly skin?: Skin;
}

/** Products of a few larger numbers would pass the range of single precision. */
const MAX_MAGNITUDE = 1e15;

export function areFinite(values: ArrayLike<number>): boolean {
  for (let i = 0; i < values.length; i++) if (!(Math.abs(values[i]) < MAX_MAGNITUDE)) return false;
  return true;
}
