import { mat4 } from 'gl-matrix';
import type { Pose } from './kinematics';
import type { Vec3 } from './skeleton';

/** A character: plain data, which can be posted to a worker or a page. Each typed array has a buffer of its own. */
export interface Skin {
  readonly meshes: readonly SkinMesh[];
  readonly materials: readonly SkinMaterial[];
  readonly images: readonly SkinImage[];
}

/**
 * Triangles of one material. A vertex is at Σ weight · jointMatrix(joints[bone]) · inverseBinds[bone] · position.
 * Operations and the choice of item change `joints` and `inverseBinds`, and never the vertices.
 */
export interface SkinMesh {
  readonly name: string;
  /** vertices × 3, in the mesh's own space, which just `inverseBinds` relates to the skeleton's. */
  readonly positions: Float32Array;
  readonly normals?: Float32Array;
  /** vertices × 2, with (0, 0) at the top left of the image. */
  readonly uvs?: Float32Array;
  /** vertices × 4: linear red, green, blue and alpha, which multiply the material's colour. */
  readonly colors?: Float32Array;
  /** triangles × 3 vertex indices, anticlockwise from the front unless the vertex's matrix mirrors. */
  readonly triangles: Uint32Array;
  /** Into `Skin.materials`. */
  readonly material?: number;
  /** Per bone of this mesh: its joint, which may repeat, or -1 for the world. */
  readonly joints: readonly number[];
  /** bones × 16: column-major matrices from the mesh's space into the joint's frame. They may scale and mirror. */
  readonly inverseBinds: Float32Array;
  /** Absent for a rigid part, which has one bone. */
  readonly influences?: Influences;
}

export interface Influences {
  /** Any number from 1. */
  readonly perVertex: number;
  /** vertices × perVertex indices into `SkinMesh.joints`. */
  readonly bones: Uint16Array;
  /** vertices × perVertex, heaviest first, and summing to one. */
  readonly weights: Float32Array;
}

/** As glTF defines these. Colours are linear, and multiply their textures. */
export interface SkinMaterial {
  readonly name: string;
  readonly color: readonly [red: number, green: number, blue: number, alpha: number];
  readonly colorTexture?: SkinTexture;
  readonly normalTexture?: SkinTexture;
  readonly emissive?: Vec3;
  readonly emissiveTexture?: SkinTexture;
  readonly metallic: number;
  readonly roughness: number;
  /** Roughness in green, and metalness in blue. */
  readonly metallicRoughnessTexture?: SkinTexture;
  readonly alphaMode: 'opaque' | 'mask' | 'blend';
  /** For `mask`. Absent: 0.5. */
  readonly alphaCutoff?: number;
  readonly isDoubleSided: boolean;
  readonly isUnlit?: boolean;
}

export type TextureWrap = 'repeat' | 'clamp' | 'mirror';

export interface SkinTexture {
  /** Into `Skin.images`. */
  readonly image: number;
  /** Along u and v. Absent: both repeat. */
  readonly wrap?: readonly [TextureWrap, TextureWrap];
}

export interface SkinImage {
  readonly name: string;
  readonly mimeType: 'image/png' | 'image/jpeg' | 'image/webp';
  /** As in a file of that type. */
  readonly bytes: Uint8Array;
}

/** From a solved joint's frame into the world. Joint -1 is the world. */
export function jointMatrix({ origins, rotations, bases }: Pose, joint: number, out: mat4): mat4 {
  if (joint < 0) return mat4.identity(out);
  mat4.fromRotationTranslation(out, rotations[joint], origins[joint]);
  if (bases) for (let i = 0; i < 9; i++) out[i + Math.floor(i / 3)] = bases[joint][i];
  return out;
}

/** From one solved joint's frame into another's. */
export function matrixBetween(pose: Pose, from: number, to: number): mat4 {
  const into = mat4.invert([], jointMatrix(pose, to, [])) ?? mat4.create();
  return mat4.multiply(into, into, jointMatrix(pose, from, []));
}

export function inverseBindOf({ inverseBinds }: SkinMesh, bone: number): Float32Array {
  return inverseBinds.subarray(bone * 16, bone * 16 + 16);
}

/**
 * The skin on other joints. `rebind` gives the joint that takes an old one's place, and the matrix from the old
 * one's frame into the new one's.
 */
export function reboundSkin(
  skin: Skin,
  rebind: (joint: number) => { readonly joint: number; readonly matrix: mat4 },
): Skin {
  const meshes = skin.meshes.map((mesh) => {
    const inverseBinds = new Float32Array(mesh.inverseBinds.length);
    const joints = mesh.joints.map((old, bone) => {
      const { joint, matrix } = rebind(old);
      mat4.multiply(inverseBinds.subarray(bone * 16), matrix, inverseBindOf(mesh, bone));
      return joint;
    });
    return { ...mesh, joints, inverseBinds };
  });
  return { ...skin, meshes };
}

/** The skin with the meshes that follow no joint moved in the world. */
export function withSceneryMoved(skin: Skin | undefined, motion: mat4): Skin | undefined {
  const unmoved = mat4.create();
  return skin && reboundSkin(skin, (joint) => ({ joint, matrix: joint < 0 ? motion : unmoved }));
}

/** A skin's colours are linear, and those of FBX and of pictures are sRGB. */
export function linearToSrgb(linear: number): number {
  return linear <= 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055;
}

export function srgbToLinear(value: number): number {
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}
