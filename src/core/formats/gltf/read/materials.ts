import { mat2d } from 'gl-matrix';
import type { Problem } from '../../../model/problem';
import type { Skin, SkinImage, SkinMaterial, SkinTexture, TextureWrap } from '../../../model/skin';
import { absentImageProblems, skinImage } from '../../scene/skin';
import type { Buffers } from './buffers';
import type { GltfMaterial, GltfMeshes, GltfTextureUse } from './schema';

const WRAPS: Readonly<Record<number, TextureWrap | undefined>> = { 33071: 'clamp', 33648: 'mirror' };

/** Which of a mesh's sets of texture coordinates a texture takes, and how it moves them. */
interface UvMapping {
  readonly set: number;
  readonly matrix?: mat2d;
}

function mappingOf(use: GltfTextureUse): UvMapping {
  const transform = use?.extensions?.KHR_texture_transform;
  const set = transform?.texCoord ?? use?.texCoord ?? 0;
  if (!transform) return { set };
  const matrix = mat2d.fromTranslation([0, 0, 0, 0, 0, 0], transform.offset);
  // The turn is anticlockwise as seen, with v pointing down.
  mat2d.rotate(matrix, matrix, -transform.rotation);
  return { set, matrix: mat2d.scale(matrix, matrix, transform.scale) };
}

function colorTextureOf(material: GltfMaterial | undefined): GltfTextureUse {
  const glossy = material?.extensions?.KHR_materials_pbrSpecularGlossiness;
  return glossy?.diffuseTexture ?? material?.pbrMetallicRoughness?.baseColorTexture;
}

/** A skin's mesh has one set of texture coordinates: those of its material's main texture. */
export function uvMappingOf(material: GltfMaterial | undefined): UvMapping {
  return mappingOf(colorTextureOf(material) ?? material?.emissiveTexture ?? material?.normalTexture);
}

/** Every material, in the file's order, with the images that they use. */
export async function readMaterials(
  file: GltfMeshes,
  buffers: Buffers,
  problems: Problem[],
): Promise<Pick<Skin, 'materials' | 'images'>> {
  const images: SkinImage[] = [];
  const imageIndices = new Map<number, number | undefined>();
  const absent: string[] = [];

  async function imageIndexOf(source: number): Promise<number | undefined> {
    if (imageIndices.has(source)) return imageIndices.get(source);
    const { name = '', uri, bufferView } = file.images.at(source) ?? {};
    const label = (uri && !/^data:/i.test(uri) ? uri : name) || `image_${source}`;
    const bytes =
      bufferView !== undefined ? await buffers.view(bufferView) : uri ? await buffers.load(uri) : undefined;
    buffers.spend(bytes?.length ?? 0);
    const image = skinImage(name || `image_${source}`, bytes);
    if (!image) absent.push(label);
    imageIndices.set(source, image && images.push(image) - 1);
    return imageIndices.get(source);
  }

  async function textureOf(use: GltfTextureUse, mapping: UvMapping): Promise<SkinTexture | undefined> {
    const texture = file.textures[use?.index ?? -1];
    if (!texture || JSON.stringify(mappingOf(use)) !== JSON.stringify(mapping)) return undefined;
    const source = texture.source ?? texture.extensions?.EXT_texture_webp?.source;
    if (source === undefined) absent.push(`texture_${use?.index}`);
    const image = source === undefined ? undefined : await imageIndexOf(source);
    if (image === undefined) return undefined;
    const { wrapS = 0, wrapT = 0 } = file.samplers[texture.sampler ?? -1] ?? {};
    return { image, wrap: [WRAPS[wrapS] ?? 'repeat', WRAPS[wrapT] ?? 'repeat'] };
  }

  const materials: SkinMaterial[] = [];
  for (const material of file.materials) {
    const { pbrMetallicRoughness: pbr, extensions, alphaMode } = material ?? {};
    const glossy = extensions?.KHR_materials_pbrSpecularGlossiness;
    const mapping = uvMappingOf(material);
    const metallicRoughnessTexture = await textureOf(pbr?.metallicRoughnessTexture, mapping);
    const emissiveTexture = await textureOf(material?.emissiveTexture, mapping);
    // A factor that is meant to multiply an absent texture would make the whole surface metal, or make it glow.
    const isMetalUnknown =
      !material || glossy || (pbr?.metallicRoughnessTexture && !metallicRoughnessTexture);
    const isGlowUnknown = material?.emissiveTexture && !emissiveTexture;
    materials.push({
      name: material?.name ?? '',
      color: glossy?.diffuseFactor ?? pbr?.baseColorFactor ?? [1, 1, 1, 1],
      colorTexture: await textureOf(colorTextureOf(material), mapping),
      normalTexture: await textureOf(material?.normalTexture, mapping),
      emissive: isGlowUnknown ? undefined : (material?.emissiveFactor ?? undefined),
      emissiveTexture,
      metallic: isMetalUnknown ? 0 : (pbr?.metallicFactor ?? 1),
      roughness: pbr?.roughnessFactor ?? 1,
      metallicRoughnessTexture,
      alphaMode: alphaMode === 'MASK' ? 'mask' : alphaMode === 'BLEND' ? 'blend' : 'opaque',
      alphaCutoff: material?.alphaCutoff ?? undefined,
      isDoubleSided: material?.doubleSided ?? false,
      isUnlit: extensions?.KHR_materials_unlit !== undefined,
    });
  }
  problems.push(...absentImageProblems([...new Set(absent)]));
  return { materials, images };
}
