import { t } from '@vscode/l10n';
import { mat4, vec2 } from 'gl-matrix';
import type { Problem } from '../../../model/problem';
import type { Influences, Skin, SkinMesh } from '../../../model/skin';
import { blendShapeProblems } from '../../scene/skin';
import { Unreadable } from '../../scene/problems';
import type { Buffers, Elements } from './buffers';
import type { DracoDecoder } from './draco';
import { readMaterials, uvMappingOf } from './materials';
import { meshNodesOf } from './nodes';
import { damaged, entryOf, type Gltf, type GltfMaterial, type GltfPrimitive, parseMeshes } from './schema';

const [TRIANGLES, STRIP, FAN] = [4, 5, 6];
const MAX_MESHES = 20_000;
/** Indices are decoded in single precision. */
const MAX_VERTICES = 2 ** 24;

/** A primitive's data, from its accessors or its Draco stream. */
export interface Geometry {
  readonly indices?: ArrayLike<number>;
  attribute(semantic: string, ...widths: number[]): Promise<Elements | undefined>;
}

async function storedGeometry({ indices, attributes }: GltfPrimitive, buffers: Buffers): Promise<Geometry> {
  return {
    indices: indices === undefined ? undefined : (await buffers.accessor(indices, 1)).values,
    async attribute(semantic, ...widths) {
      const index = attributes[semantic];
      return index === undefined ? undefined : buffers.accessor(index, ...widths);
    },
  };
}

/** Which of a primitive's indices is at a corner, counting three for each triangle. */
function indexAt(mode: number, corner: number): number {
  if (mode === TRIANGLES) return corner;
  const [triangle, turn] = [Math.floor(corner / 3), corner % 3];
  if (mode === FAN) return turn === 2 ? 0 : triangle + turn + 1;
  return triangle + (triangle % 2 === 1 && turn > 0 ? 3 - turn : turn);
}

/**
 * The triangles, on just the vertices that they use, and those vertices' old indices. Each primitive of a VRM 0.x
 * has all of its mesh's vertices.
 */
function compactTriangles(
  { indices }: Geometry,
  mode: number,
  vertexCount: number,
  buffers: Buffers,
): { triangles: Uint32Array; used: Uint32Array } {
  const indexCount = indices?.length ?? vertexCount;
  const cornerCount = 3 * (mode === TRIANGLES ? Math.floor(indexCount / 3) : Math.max(0, indexCount - 2));
  buffers.spend(4 * cornerCount + vertexCount);
  const triangles = new Uint32Array(cornerCount);
  const newIndices = new Int32Array(vertexCount).fill(-1);
  for (let corner = 0; corner < cornerCount; corner++) {
    const at = indexAt(mode, corner);
    triangles[corner] = indices ? indices[at] : at;
    if (triangles[corner] >= vertexCount) throw damaged(t`A triangle has a vertex that its mesh lacks.`);
    newIndices[triangles[corner]] = 0;
  }
  const used = new Uint32Array(vertexCount);
  let usedCount = 0;
  for (let old = 0; old < vertexCount; old++) {
    if (newIndices[old] < 0) continue;
    newIndices[old] = usedCount;
    used[usedCount++] = old;
  }
  for (let corner = 0; corner < cornerCount; corner++) triangles[corner] = newIndices[triangles[corner]];
  return { triangles, used: used.subarray(0, usedCount) };
}

type Surface = Omit<SkinMesh, 'name' | 'material' | 'joints' | 'inverseBinds'>;

async function readSurface(
  geometry: Geometry,
  { mode }: GltfPrimitive,
  material: GltfMaterial | undefined,
  buffers: Buffers,
): Promise<Surface | undefined> {
  const stored = await geometry.attribute('POSITION', 3);
  const vertexCount = (stored?.values.length ?? 0) / 3;
  if (vertexCount > MAX_VERTICES)
    throw new Unreadable(
      'scene-too-large',
      t`A mesh has ${vertexCount} vertices; up to ${MAX_VERTICES} are read.`,
    );
  const { triangles, used } = compactTriangles(geometry, mode, vertexCount, buffers);
  if (!stored || triangles.length === 0) return undefined;

  /** The sources side by side for each used vertex, with ones to make up `width`. */
  function gather(sources: readonly Elements[], width: number): Float32Array {
    buffers.spend(4 * used.length * width);
    const gathered = new Float32Array(used.length * width).fill(1);
    let first = 0;
    for (const { values, width: size } of sources) {
      if (values.length < vertexCount * size) throw damaged(t`A mesh has an attribute that is too short.`);
      for (let vertex = 0; vertex < used.length; vertex++)
        for (let i = 0; i < size; i++) gathered[vertex * width + first + i] = values[used[vertex] * size + i];
      first += size;
    }
    return gathered;
  }
  async function optional(semantic: string, ...widths: number[]): Promise<Float32Array | undefined> {
    const elements = await geometry.attribute(semantic, ...widths);
    return elements && gather([elements], Math.max(...widths));
  }
  async function readInfluences(): Promise<Influences | undefined> {
    const [bones, weights]: Elements[][] = [[], []];
    for (let set = 0; ; set++) {
      const boneSet = await geometry.attribute(`JOINTS_${set}`, 4);
      const weightSet = await geometry.attribute(`WEIGHTS_${set}`, 4);
      if (!boneSet || !weightSet) break;
      bones.push(boneSet);
      weights.push(weightSet);
    }
    const perVertex = 4 * bones.length;
    if (perVertex === 0) return undefined;
    return {
      perVertex,
      bones: new Uint16Array(gather(bones, perVertex)),
      weights: gather(weights, perVertex),
    };
  }

  const { set, matrix } = uvMappingOf(material);
  const uvs = await optional(`TEXCOORD_${set}`, 2);
  const uv = new Float32Array(2);
  for (let at = 0; matrix && uvs && at < uvs.length; at += 2)
    uvs.set(vec2.transformMat2d(uv, vec2.set(uv, uvs[at], uvs[at + 1]), matrix), at);
  return {
    positions: gather([stored], 3),
    normals: await optional('NORMAL', 3),
    uvs,
    colors: await optional('COLOR_0', 3, 4),
    triangles,
    influences: await readInfluences(),
  };
}

/** The nodes that a mesh follows: a skin's joints, or else its own. */
async function readBones(
  { joints, inverseBindMatrices }: Gltf['skins'][number],
  buffers: Buffers,
): Promise<Pick<SkinMesh, 'joints' | 'inverseBinds'>> {
  // The clip gets a copy.
  buffers.spend(2 * 64 * joints.length);
  const inverseBinds = new Float32Array(16 * joints.length);
  joints.forEach((_, bone) => mat4.identity(inverseBinds.subarray(16 * bone)));
  if (inverseBindMatrices !== undefined)
    inverseBinds.set(
      (await buffers.accessor(inverseBindMatrices, 16)).values.subarray(0, inverseBinds.length),
    );
  return { joints, inverseBinds };
}

/** The meshes of the chosen scene, bound to node indices. Points and lines are left out. Throws `Unreadable`. */
export async function readSkin(
  json: unknown,
  gltf: Gltf,
  buffers: Buffers,
  problems: Problem[],
): Promise<Skin> {
  const file = parseMeshes(json);
  const meshes: SkinMesh[] = [];
  const morphed = new Set<string>();
  let decodeDraco: DracoDecoder | undefined;
  let primitiveCount = 0;
  for (const index of meshNodesOf(gltf)) {
    const node = gltf.nodes[index];
    const mesh = entryOf(file.meshes, node.mesh ?? 0, 'meshes');
    const name = node.name || mesh.name || `mesh_${node.mesh}`;
    const skin = node.skin === undefined ? undefined : entryOf(gltf.skins, node.skin, 'skins');
    for (const primitive of mesh.primitives) {
      if (++primitiveCount > MAX_MESHES)
        throw new Unreadable('scene-too-large', t`It has more than ${MAX_MESHES} meshes.`);
      if (![TRIANGLES, STRIP, FAN].includes(primitive.mode)) continue;
      if (primitive.targets.length > 0) morphed.add(name);
      const isPacked = primitive.extensions?.KHR_draco_mesh_compression !== undefined;
      // Imported lazily: the decoder is large.
      const decode =
        isPacked && (decodeDraco ??= await (await import('./draco')).createDracoDecoder(gltf, buffers));
      const geometry = await (decode ? decode(primitive) : storedGeometry(primitive, buffers));
      const material = file.materials[primitive.material ?? -1];
      const mode = isPacked ? TRIANGLES : primitive.mode;
      const surface = await readSurface(geometry, { ...primitive, mode }, material, buffers);
      if (!surface) continue;
      const isSkinned = skin && skin.joints.length > 0 && surface.influences;
      meshes.push({
        name,
        ...surface,
        influences: isSkinned ? surface.influences : undefined,
        material: material && primitive.material,
        ...(await readBones(isSkinned ? skin : { joints: [index] }, buffers)),
      });
    }
  }
  problems.push(...blendShapeProblems([...morphed]));
  return { meshes, ...(await readMaterials(file, buffers, problems)) };
}
