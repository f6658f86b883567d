import { t } from '@vscode/l10n';
import type { Skin, SkinMaterial, SkinTexture } from '../../../model/skin';
import { nodeNames } from '../../writing/nodeNames';
import { type EncodedRecord, fields } from './encode';
import { type FbxObjects, P, properties } from './objects';

const EXTENSIONS = { 'image/png': 'png', 'image/jpeg': 'jpg', 'image/webp': 'webp' };

/** Importers unpack an image into a file of this name, so it must not be a path. */
const fileStem = (name: string): string =>
  name.replace(/^.*[\\/]|\.(png|jpe?g|webp)$/gi, '').replace(/[^\p{L}\p{N}_-]+/gu, '_');

/** Phong's terms for roughness and metal are those that Blender reads back. */
function phongProperties(material: SkinMaterial): EncodedRecord {
  const { color, emissive = [0, 0, 0], roughness, metallic, metallicRoughnessTexture, alphaMode } = material;
  const opacity = alphaMode === 'opaque' ? 1 : color[3];
  const shininess = (10 * (1 - roughness)) ** 2;
  return properties(
    P.color('DiffuseColor', color.slice(0, 3)),
    P.number('DiffuseFactor', 1),
    P.color('EmissiveColor', emissive),
    P.number('EmissiveFactor', 1),
    P.color('TransparentColor', opacity < 1 ? [1, 1, 1] : [0, 0, 0]),
    P.number('TransparencyFactor', 1 - opacity),
    P.double('Opacity', opacity),
    P.number('Shininess', shininess),
    P.number('ShininessExponent', shininess),
    // A factor on a texture is mostly one, which alone would make the whole surface metal.
    P.number('ReflectionFactor', metallicRoughnessTexture ? 0 : metallic),
    // Our own: FBX has no standard way to say that vertex colours tint a material.
    P.flag('UseVertexColors', true),
  );
}

/** Returns each material's id. An image is embedded once, if some material uses it. */
export function addMaterials(objects: FbxObjects, { materials, images }: Omit<Skin, 'meshes'>): bigint[] {
  const stems = nodeNames(
    images.map(({ name }) => ({ name, isFromFile: false })),
    fileStem,
  ).names;
  const videos: bigint[] = [];
  function addTexture({ image, wrap }: SkinTexture): bigint {
    const { mimeType, bytes } = images[image];
    const name = stems[image];
    const file = `${name}.${EXTENSIONS[mimeType]}`;
    videos[image] ??= objects.add(
      'Video',
      name,
      'Clip',
      fields({ Type: 'Clip', UseMipMap: 0, Filename: file, RelativeFilename: file, Content: bytes }),
    );
    const wrapModes = ['U', 'V'].map((axis, i) => P.choice(`WrapMode${axis}`, Number(wrap?.[i] === 'clamp')));
    const texture = objects.add('Texture', name, '', [
      ...fields({ Type: 'TextureVideoClip', Version: 202, TextureName: `${name}\0\x01Texture` }),
      properties(P.text('UVSet', 'UVMap'), P.flag('UseMaterial', true), ...wrapModes),
      ...fields({ Media: `${name}\0\x01Video`, FileName: file, RelativeFilename: file }),
    ]);
    objects.connect(videos[image], texture);
    return texture;
  }
  return materials.map((material) => {
    const { name, colorTexture, normalTexture, emissiveTexture, alphaMode } = material;
    const id = objects.add('Material', name, '', [
      ...fields({ Version: 102, ShadingModel: 'phong', MultiLayer: 0 }),
      phongProperties(material),
    ]);
    const slots = {
      DiffuseColor: colorTexture,
      TransparentColor: alphaMode === 'opaque' ? undefined : colorTexture,
      NormalMap: normalTexture,
      EmissiveColor: emissiveTexture,
    };
    for (const [slot, texture] of Object.entries(slots))
      if (texture) objects.connect(addTexture(texture), id, slot);
    return id;
  });
}

export function materialNotes({ materials, images }: Omit<Skin, 'meshes'>): string[] {
  const notes: string[] = [];
  if (materials.some(({ metallicRoughnessTexture }) => metallicRoughnessTexture))
    notes.push(t`FBX has no texture of metal and roughness, so those are left out.`);
  if (materials.some(({ color, colorTexture }) => colorTexture && Math.min(...color.slice(0, 3)) < 1))
    notes.push(t`In FBX a texture replaces its material's colour, so its tint does not show.`);
  if (images.some(({ mimeType }) => mimeType === 'image/webp'))
    notes.push(t`WebP images are embedded as they are, and few readers of FBX show them.`);
  return notes;
}
