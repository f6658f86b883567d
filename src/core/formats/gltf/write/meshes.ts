import type { Material, Primitive, Texture } from '@gltf-transform/core';
import type { Influences, Skin, SkinTexture } from '../../../model/skin';
import { clampUnit } from '../../scene/skin';
import type { Surface } from '../../writing/rig/parts';
import type { GlbScene } from './glbScene';
import { EXTTextureWebP, KHRMaterialsUnlit, TextureInfo } from './libraries';

const { REPEAT, CLAMP_TO_EDGE, MIRRORED_REPEAT } = TextureInfo.WrapMode;
const WRAP_MODES = { repeat: REPEAT, clamp: CLAMP_TO_EDGE, mirror: MIRRORED_REPEAT };
const ALPHA_MODES = { opaque: 'OPAQUE', mask: 'MASK', blend: 'BLEND' } as const;
const TEXTURE_SLOTS = [
  ['colorTexture', 'BaseColorTexture'],
  ['normalTexture', 'NormalTexture'],
  ['emissiveTexture', 'EmissiveTexture'],
  ['metallicRoughnessTexture', 'MetallicRoughnessTexture'],
] as const;

export function createMaterials(
  { document }: GlbScene,
  { materials, images }: Omit<Skin, 'meshes'>,
): Material[] {
  const textures: Texture[] = [];
  function textureOf({ image }: SkinTexture): Texture {
    const { name, mimeType, bytes } = images[image];
    if (mimeType === 'image/webp') document.createExtension(EXTTextureWebP).setRequired(true);
    return (textures[image] ??= document
      .createTexture(name)
      .setMimeType(mimeType)
      .setImage(bytes as Uint8Array<ArrayBuffer>));
  }
  return materials.map((given) => {
    const [red, green, blue, alpha] = given.color.map(clampUnit);
    const glow = (given.emissive ?? [0, 0, 0]).map(clampUnit);
    const material = document
      .createMaterial(given.name)
      .setBaseColorFactor([red, green, blue, alpha])
      .setEmissiveFactor([glow[0], glow[1], glow[2]])
      .setMetallicFactor(clampUnit(given.metallic))
      .setRoughnessFactor(clampUnit(given.roughness))
      .setAlphaMode(ALPHA_MODES[given.alphaMode])
      .setAlphaCutoff(given.alphaCutoff ?? 0.5)
      .setDoubleSided(given.isDoubleSided);
    for (const [key, slot] of TEXTURE_SLOTS) {
      const texture = given[key];
      if (!texture) continue;
      const [alongU, alongV] = texture.wrap ?? ['repeat', 'repeat'];
      material[`set${slot}`](textureOf(texture));
      material[`get${slot}Info`]()?.setWrapS(WRAP_MODES[alongU]).setWrapT(WRAP_MODES[alongV]);
    }
    if (given.isUnlit)
      material.setExtension(
        KHRMaterialsUnlit.EXTENSION_NAME,
        document.createExtension(KHRMaterialsUnlit).createUnlit(),
      );
    return material;
  });
}

/** glTF holds influences in sets of four. */
function addInfluences(glb: GlbScene, primitive: Primitive, { perVertex, bones, weights }: Influences): void {
  const length = (weights.length / perVertex) * 4;
  for (let first = 0; first < perVertex; first += 4) {
    const [setBones, setWeights] = [new Uint16Array(length), new Float32Array(length)];
    for (let to = 0; to < length; to++) {
      const slot = first + (to % 4);
      if (slot >= perVertex) continue;
      const from = Math.floor(to / 4) * perVertex + slot;
      setBones[to] = bones[from];
      setWeights[to] = weights[from];
    }
    primitive
      .setAttribute(`JOINTS_${first / 4}`, glb.accessor('VEC4', setBones))
      .setAttribute(`WEIGHTS_${first / 4}`, glb.accessor('VEC4', setWeights));
  }
}

/** Without normals it is shaded flat. */
export function createPrimitive(glb: GlbScene, surface: Surface, materials: readonly Material[]): Primitive {
  const { positions, normals, colors, triangles, influences } = surface;
  const vertexCount = positions.length / 3;
  const material = surface.material === undefined ? null : materials[surface.material];
  // A primitive whose material has a texture is invalid without coordinates.
  const isTextured = TEXTURE_SLOTS.some(([, slot]) => material?.[`get${slot}`]());
  const uvs = surface.uvs ?? (isTextured ? new Float32Array(vertexCount * 2) : undefined);
  const primitive = glb.document
    .createPrimitive()
    .setMaterial(material)
    .setIndices(glb.accessor('SCALAR', vertexCount < 0xffff ? Uint16Array.from(triangles) : triangles))
    .setAttribute('POSITION', glb.accessor('VEC3', positions));
  if (normals) primitive.setAttribute('NORMAL', glb.accessor('VEC3', normals));
  if (uvs) primitive.setAttribute('TEXCOORD_0', glb.accessor('VEC2', uvs));
  if (colors) primitive.setAttribute('COLOR_0', glb.accessor('VEC4', colors.map(clampUnit)));
  if (influences) addInfluences(glb, primitive, influences);
  return primitive;
}
