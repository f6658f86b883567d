// The parts of glTF's JSON that are read. Those for meshes are checked apart, so that a fault in them spares the motion.
/* eslint-disable @typescript-eslint/explicit-function-return-type -- A schema's type is what zod infers. */
import { t } from '@vscode/l10n';
import * as z from 'zod/mini';
import { MAX_NODES, Unreadable } from '../../scene/problems';

/** An accessor's `componentType`. */
export const FLOAT = 5126;

/** A file with hundreds of takes has one or two for each channel. */
const MAX_ACCESSORS = 300_000;

/** Exporters write null for what is absent. */
function or<Type extends z.ZodMiniType>(type: Type, fallback: NonNullable<z.output<Type>>) {
  return z.pipe(
    z.nullish(type),
    z.transform((value) => value ?? fallback),
  );
}

/** Unlike `z.array`, it stops at the first fault: a record of each of millions would fill the memory. */
function list<Type extends z.ZodMiniType>(type: Type, maxLength = MAX_NODES) {
  const parseEach = z.transform((entries: unknown[], { issues }) => {
    if (entries.length > maxLength)
      throw new Unreadable(
        'scene-too-large',
        t`A list in its JSON has ${entries.length} entries; up to ${maxLength} are read.`,
      );
    const parsed: z.output<Type>[] = [];
    for (const input of entries) {
      const result = z.safeParse(type, input);
      if (!result.success) {
        issues.push({ code: 'custom', input, path: [parsed.length, ...result.error.issues[0].path] });
        break;
      }
      parsed.push(result.data);
    }
    return parsed;
  });
  return z.pipe(or(z.custom<unknown[]>(Array.isArray), []), parseEach);
}

const whole = z.int().check(z.nonnegative());
/** Some exporters write -1 for none. */
const reference = z.catch(z.optional(whole), undefined);
const name = z.catch(z.string(), '');
const number = z.number();
const vec2 = z.tuple([number, number]);
const vec3 = z.tuple([number, number, number]);
const vec4 = z.tuple([number, number, number, number]);
const extensions = <Shape extends z.core.$ZodLooseShape>(shape: Shape) =>
  z.nullish(z.partial(z.object(shape)));

const meshopt = z.object({
  buffer: whole,
  byteOffset: or(whole, 0),
  byteLength: whole,
  byteStride: whole.check(z.gte(1), z.lte(256)),
  count: whole,
  mode: z.enum(['ATTRIBUTES', 'TRIANGLES', 'INDICES']),
  filter: or(z.enum(['NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR']), 'NONE'),
});

const viewed = { bufferView: whole, byteOffset: or(whole, 0) };

const accessor = z.object({
  ...viewed,
  bufferView: reference,
  componentType: whole,
  normalized: or(z.boolean(), false),
  count: whole,
  type: z.string(),
  sparse: z.nullish(
    z.object({
      count: whole,
      indices: z.object({ ...viewed, componentType: whole }),
      values: z.object(viewed),
    }),
  ),
});

const node = z.object({
  name,
  children: list(whole),
  mesh: reference,
  skin: reference,
  matrix: z.nullish(list(number).check(z.length(16))),
  translation: or(vec3, [0, 0, 0]),
  rotation: or(vec4, [0, 0, 0, 1]),
  scale: or(vec3, [1, 1, 1]),
});

const animation = z.object({
  name,
  channels: list(z.object({ sampler: whole, target: z.object({ node: reference, path: name }) })),
  samplers: list(z.object({ input: whole, output: whole, interpolation: name })),
});

const vrm1 = z.object({
  humanoid: z.nullish(
    z.object({ humanBones: z.record(z.string(), z.nullish(z.object({ node: reference }))) }),
  ),
});

const MOTION = z.object({
  buffers: list(z.object({ uri: z.nullish(z.string()) })),
  bufferViews: list(
    z.object({
      buffer: whole,
      byteOffset: or(whole, 0),
      byteLength: whole,
      byteStride: or(whole, 0),
      extensions: extensions({ EXT_meshopt_compression: meshopt, KHR_meshopt_compression: meshopt }),
    }),
    MAX_ACCESSORS,
  ),
  accessors: list(accessor, MAX_ACCESSORS),
  nodes: list(node),
  scene: reference,
  scenes: list(z.object({ nodes: list(whole) })),
  skins: list(z.object({ joints: list(whole), inverseBindMatrices: reference })),
  animations: list(animation),
  extensions: extensions({
    VRM: z.object({
      humanoid: z.nullish(z.object({ humanBones: list(z.object({ bone: name, node: reference })) })),
    }),
    VRMC_vrm: vrm1,
    VRMC_vrm_animation: vrm1,
  }),
});

const primitive = z.object({
  attributes: z.record(z.string(), reference),
  indices: reference,
  material: reference,
  mode: or(whole, 4),
  targets: list(z.unknown()),
  extensions: extensions({
    KHR_draco_mesh_compression: z.object({ bufferView: whole, attributes: z.record(z.string(), reference) }),
  }),
});

const textureUse = z.nullish(
  z.object({
    index: reference,
    texCoord: or(whole, 0),
    extensions: extensions({
      KHR_texture_transform: z.object({
        offset: or(vec2, [0, 0]),
        rotation: or(number, 0),
        scale: or(vec2, [1, 1]),
        texCoord: reference,
      }),
    }),
  }),
);

const material = z.object({
  name,
  pbrMetallicRoughness: z.nullish(
    z.object({
      baseColorFactor: z.nullish(vec4),
      baseColorTexture: textureUse,
      metallicFactor: z.nullish(number),
      roughnessFactor: z.nullish(number),
      metallicRoughnessTexture: textureUse,
    }),
  ),
  normalTexture: textureUse,
  emissiveFactor: z.nullish(vec3),
  emissiveTexture: textureUse,
  alphaMode: name,
  alphaCutoff: z.nullish(number),
  doubleSided: or(z.boolean(), false),
  extensions: extensions({
    KHR_materials_unlit: z.unknown(),
    KHR_materials_pbrSpecularGlossiness: z.object({
      diffuseFactor: z.nullish(vec4),
      diffuseTexture: textureUse,
    }),
  }),
});

const MESHES = z.object({
  meshes: list(z.object({ name, primitives: list(primitive) })),
  materials: list(z.catch(z.optional(material), undefined)),
  textures: list(
    z.object({
      source: reference,
      sampler: reference,
      extensions: extensions({ EXT_texture_webp: z.object({ source: reference }) }),
    }),
  ),
  samplers: list(z.object({ wrapS: reference, wrapT: reference })),
  images: list(z.object({ name, uri: z.nullish(z.string()), bufferView: reference })),
});

export type Gltf = z.output<typeof MOTION>;
export type GltfMeshes = z.output<typeof MESHES>;
export type GltfAccessor = z.output<typeof accessor>;
export type GltfAnimation = z.output<typeof animation>;
export type GltfMaterial = z.output<typeof material>;
export type GltfNode = z.output<typeof node>;
export type GltfPrimitive = z.output<typeof primitive>;
export type GltfTextureUse = z.output<typeof textureUse>;

export function damaged(message: string): Unreadable {
  return new Unreadable('scene-damaged', message);
}

function parse<Type extends z.ZodMiniType>(schema: Type, json: unknown): z.output<Type> {
  const result = z.safeParse(schema, json);
  if (result.success) return result.data;
  const path = result.error.issues[0].path.join('/').slice(0, 200);
  throw damaged(t`The JSON lacks /${path}, or has a value there that glTF does not allow.`);
}

export const parseMotion = (json: unknown): Gltf => parse(MOTION, json);
export const parseMeshes = (json: unknown): GltfMeshes => parse(MESHES, json);

/** `listName` is the list's key in the JSON. */
export function entryOf<Entry>(entries: readonly Entry[], index: number, listName: string): Entry {
  if (index < entries.length) return entries[index];
  throw damaged(t`The JSON refers to /${listName}/${index}, which it lacks.`);
}
