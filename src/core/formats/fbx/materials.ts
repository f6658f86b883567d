// Materials, their textures, and the images of those, whether embedded or beside the model.
import type { Vec3 } from '../../model/skeleton';
import type { SkinImage, SkinMaterial, SkinTexture } from '../../model/skin';
import type { ByteSource } from '../format';
import { clampUnit, skinImage } from '../scene/skin';
import { connectionsOf, type FbxDocument, type FbxObject, Properties, sourcesOf } from './document';
import { fieldsOf, textOf } from './records';

/** Each costs a few look-ups on the disk. */
const MAX_IMAGES = 1000;
const WHITE: Vec3 = [1, 1, 1];
const PLAIN_GREY = 0.8;

/** The properties that take each kind of texture: FBX's own, then those of Maya's and 3ds Max's physical materials. */
const COLOR = /^DiffuseColor$|^Diffuse$|\|(baseColor|TEX_color_map|base_color_map)$/;
const NORMAL = /^NormalMap$|\|(normalCamera|TEX_normal_map|norm_map)$/;
const EMISSION = /^EmissiveColor$|\|(emissionColor|TEX_emissive_map|emit_color_map)$/;
const OPACITY = /^Transparen(tColor|cyFactor)$|\|(opacity|opacity_map|cutout_map)$/;

/** A material as one mesh uses it. */
export interface MaterialUse {
  readonly index: number;
  /** Beside a texture or a hue, vertex colours are mostly masks for an engine's shaders, unless we wrote them. */
  readonly usesVertexColors: boolean;
  /** Of its colour texture: they name the set of UVs, and scale and shift it. */
  readonly mapping: Properties;
}

function textureAt(material: FbxObject | undefined, pattern: RegExp): FbxObject | undefined {
  return firstLayer(
    connectionsOf(material, 'inputs').find(({ property }) => pattern.test(property ?? ''))?.source,
  );
}

function firstLayer(texture: FbxObject | undefined): FbxObject | undefined {
  const layer = texture?.record.name === 'LayeredTexture' ? sourcesOf(texture, 'Texture').at(0) : texture;
  return layer?.record.name === 'Texture' ? layer : undefined;
}

/** Where an image may lie, from the model's folder. The stated paths are those of the author's machine. */
function placesOf(paths: readonly string[], modelName: string): string[] {
  const places = paths.flatMap((path) => {
    const parts = path.split(/[\\/]+/);
    const name = parts[parts.length - 1];
    const isRelative = !/^([\\/]|\w+:)/.test(path) && !parts.includes('..');
    const folders = [`${modelName.replace(/\.fbx$/i, '')}.fbm`, 'textures', parts.at(-2) ?? ''];
    const below = folders
      .filter((folder) => /^(?!\.+$)[^:]+$/.test(folder))
      .map((folder) => `${folder}/${name}`);
    return [...(isRelative ? [path] : []), name, ...below];
  });
  return [...new Set(places)];
}

/** Collects the materials and images that meshes ask for, each once. */
export class Materials {
  readonly materials: SkinMaterial[] = [];
  readonly images: SkinImage[] = [];
  readonly absentImages: string[] = [];
  private readonly uses = new Map<string, MaterialUse>();
  private readonly imageIndices = new Map<string, number | undefined>();
  /** By path. Of several videos with one path, just one has the bytes. */
  private readonly embedded = new Map<string, Uint8Array>();

  constructor(
    private readonly document: FbxDocument,
    private readonly input: ByteSource,
  ) {
    for (const video of document.objects.values()) {
      const content = video.record.name === 'Video' && fieldsOf(video.record).get('Content')?.content();
      if (content && content.length > 0) for (const path of pathsOf(video)) this.embedded.set(path, content);
    }
  }

  /** Before 7000, a polygon can name its colour texture apart from its material. */
  async useOf(material: FbxObject | undefined, ownTexture: FbxObject | undefined): Promise<MaterialUse> {
    const key = `${material?.record.offset} ${ownTexture?.record.offset}`;
    const use = this.uses.get(key) ?? (await this.read(material, ownTexture));
    this.uses.set(key, use);
    return use;
  }

  private propertiesOf(object: FbxObject | undefined): Properties {
    return object ? this.document.propertiesOf(object) : new Properties(undefined);
  }

  private async read(
    material: FbxObject | undefined,
    ownTexture: FbxObject | undefined,
  ): Promise<MaterialUse> {
    const properties = this.propertiesOf(material);
    const colorOf = (name: string, fallback: number): Vec3 => {
      const factor = properties.number(`${name}Factor`) ?? 1;
      const [r, g, b] = properties.vector(`${name}Color`) ??
        properties.vector(name) ?? [fallback, fallback, fallback];
      return [clampUnit(r * factor), clampUnit(g * factor), clampUnit(b * factor)];
    };
    const texture = textureAt(material, COLOR) ?? firstLayer(ownTexture);
    const colorTexture = await this.textureOf(texture);
    const normalTexture = await this.textureOf(textureAt(material, NORMAL));
    const emissiveTexture = await this.textureOf(textureAt(material, EMISSION));
    // A texture replaces its colour. Without its image, black is more likely a placeholder than the look.
    let color = colorTexture ? WHITE : colorOf('Diffuse', PLAIN_GREY);
    if (texture && Math.max(...color) === 0) color = [PLAIN_GREY, PLAIN_GREY, PLAIN_GREY];
    const emissive = emissiveTexture ? WHITE : colorOf('Emissive', 0);
    const isCutOut = textureAt(material, OPACITY) !== undefined;
    const alpha = isCutOut ? 1 : opacityOf(properties);
    const shininess = properties.number('Shininess') ?? properties.number('ShininessExponent') ?? 0;
    this.materials.push({
      name: material?.name ?? texture?.name ?? '',
      color: [...color, alpha],
      ...(colorTexture && { colorTexture }),
      ...(normalTexture && { normalTexture }),
      ...(Math.max(...emissive) > 0 && (emissiveTexture ?? !textureAt(material, EMISSION)) && { emissive }),
      ...(emissiveTexture && { emissiveTexture }),
      metallic: 0,
      // Blender's convention, as the format has none.
      roughness: clampUnit(1 - Math.sqrt(Math.max(0, shininess)) / 10),
      alphaMode: alpha < 1 ? 'blend' : isCutOut && colorTexture ? 'mask' : 'opaque',
      isDoubleSided: true,
    });
    const index = this.materials.length - 1;
    return {
      index,
      usesVertexColors:
        properties.number('UseVertexColors') === 1 ||
        (!texture && Math.max(...color) - Math.min(...color) < 0.01),
      mapping: this.propertiesOf(texture),
    };
  }

  private async textureOf(texture: FbxObject | undefined): Promise<SkinTexture | undefined> {
    if (!texture) return undefined;
    const paths = [...sourcesOf(texture, 'Video').slice(0, 1), texture].flatMap(pathsOf);
    if (paths.length === 0) return undefined;
    if (!this.imageIndices.has(paths[0])) this.imageIndices.set(paths[0], await this.addImage(paths));
    const image = this.imageIndices.get(paths[0]);
    if (image === undefined) return undefined;
    const properties = this.propertiesOf(texture);
    const [u, v] = ['U', 'V'].map((axis) => (properties.number(`WrapMode${axis}`) ? 'clamp' : 'repeat'));
    return { image, ...((u === 'clamp' || v === 'clamp') && { wrap: [u, v] }) };
  }

  private async addImage(paths: readonly string[]): Promise<number | undefined> {
    const name = paths[0].replace(/.*[\\/]/s, '');
    let bytes = paths.map((path) => this.embedded.get(path)).find((content) => content);
    this.document.parsing.spend(bytes?.length ?? 0, 0);
    const mayBeBeside = this.imageIndices.size < MAX_IMAGES;
    for (const place of mayBeBeside ? placesOf(paths, this.input.name) : [])
      bytes ??= await this.input.sideFile?.(place);
    const image = skinImage(name, bytes);
    if (image) return this.images.push(image) - 1;
    this.absentImages.push(name);
    return undefined;
  }
}

/** Of a texture or a video. */
function pathsOf({ record }: FbxObject): string[] {
  const fields = fieldsOf(record);
  return ['RelativeFilename', 'FileName', 'Filename'].map((name) => textOf(fields.get(name))).filter(Boolean);
}

/** Exporters disagree on which way the factor runs, so what comes out as invisible is taken to be opaque. */
function opacityOf(properties: Properties): number {
  const [r, g, b] = properties.vector('TransparentColor') ?? WHITE;
  const transparency = ((properties.number('TransparencyFactor') ?? 0) * (r + g + b)) / 3;
  return clampUnit(properties.number('Opacity') ?? 1 - transparency) || 1;
}
