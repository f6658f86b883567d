// A skin's meshes as files hold them: in the rig's space, and bound in one pose.
import { mat3, mat4, vec3 } from 'gl-matrix';
import { type Influences, inverseBindOf, type SkinMesh } from '../../../model/skin';
import type { RigNode } from './nodes';
import { matrixOf, restWorlds } from './restPose';

/** Triangles of one material. The `bones` of its influences are the rig's, and no vertex names one twice. */
export type Surface = Omit<SkinMesh, 'name' | 'joints' | 'inverseBinds'>;

/** One object of a file. */
export interface Part {
  readonly name: string;
  readonly surfaces: readonly Surface[];
  /** The bone in whose frame a rigid part is; -1 for the world, where skinned parts are too. */
  readonly parent: number;
  /** For a skinned part, by bone. */
  readonly inverseBinds?: ReadonlyMap<number, mat4>;
}

type Node = Pick<RigNode, 'parent' | 'rest'>;

const times = (a: mat4, b: mat4): mat4 => mat4.multiply(new Float64Array(16), a, b);
const inverted = (matrix: mat4): mat4 | null => mat4.invert(new Float64Array(16), matrix);
const IDENTITY = mat4.identity(new Float64Array(16));

/** Equal within the rounding of single precision. */
export function isSameMatrix(a: mat4, b: mat4): boolean {
  return mat4.frob(mat4.subtract(new Float64Array(16), a, b)) < 1e-5 * mat4.frob(a);
}

/** A reader splits an object by material, into meshes that follow one another. */
function groupsOf(meshes: readonly SkinMesh[]): SkinMesh[][] {
  const isSame = (a: ArrayLike<number>, b: ArrayLike<number>): boolean =>
    a.length === b.length && Array.from(a).every((value, i) => value === b[i]);
  const groups: SkinMesh[][] = [];
  for (const mesh of meshes.filter(({ triangles }) => triangles.length > 0)) {
    const group = groups.at(-1) ?? [];
    const [first] = group;
    const continues =
      first?.name === mesh.name &&
      !first.influences === !mesh.influences &&
      isSame(first.joints, mesh.joints) &&
      isSame(first.inverseBinds, mesh.inverseBinds);
    if (continues) group.push(mesh);
    else groups.push([mesh]);
  }
  return groups;
}

function moved(mesh: SkinMesh, matrix: mat4): Surface {
  const point = new Float64Array(3);
  const mapped = (values: Float32Array, change: () => unknown): Float32Array => {
    const out = new Float32Array(values.length);
    for (let at = 0; at < values.length; at += 3) {
      vec3.set(point, values[at], values[at + 1], values[at + 2]);
      change();
      out.set(point, at);
    }
    return out;
  };
  const forNormals = mat3.normalFromMat4(new Float64Array(9), matrix) ?? mat3.create();
  const turnNormal = (): void => {
    vec3.normalize(point, vec3.transformMat3(point, point, forNormals));
    if (!(vec3.length(point) > 0.5)) vec3.set(point, 0, 1, 0);
  };
  const { positions, normals, uvs, colors, triangles, material } = mesh;
  const isMirrored = mat4.determinant(matrix) < 0;
  return {
    positions: mapped(positions, () => vec3.transformMat4(point, point, matrix)),
    normals: normals && mapped(normals, turnNormal),
    triangles: isMirrored ? triangles.map((_, i) => triangles[i + 2 - 2 * (i % 3)]) : triangles,
    uvs,
    colors,
    material,
  };
}

/** Two of a mesh's bones can have one joint, as they do once a joint is deleted. Their weights are added. */
function onJoints({ perVertex, bones, weights }: Influences, joints: readonly number[]): Influences {
  const merged = {
    perVertex,
    bones: new Uint16Array(bones.length),
    weights: new Float32Array(weights.length),
  };
  for (let first = 0; first < bones.length; first += perVertex) {
    for (let slot = first; slot < first + perVertex && weights[slot] > 0; slot++) {
      let to = first;
      while (merged.weights[to] > 0 && merged.bones[to] !== joints[bones[slot]]) to++;
      merged.bones[to] = joints[bones[slot]];
      merged.weights[to] += weights[slot];
    }
  }
  return merged;
}

/** Of the joints that move some vertex, parents first. Exporters leave any matrix on the others. */
function usedInverseBinds(group: readonly SkinMesh[]): [joint: number, inverseBind: mat4][] {
  const isUsed = group[0].joints.map(() => false);
  for (const { influences } of group)
    influences?.bones.forEach((bone, slot) => (isUsed[bone] ||= influences.weights[slot] > 0));
  const used = new Map<number, mat4>();
  group[0].joints.forEach((joint, bone) => {
    if (isUsed[bone] && !used.has(joint)) used.set(joint, inverseBindOf(group[0], bone));
  });
  return [...used].sort(([a], [b]) => a - b);
}

/**
 * `meshes` have the rig's nodes as their `joints`. A mesh's own space can have any size and axes, so each is moved to
 * where its topmost joint has it at rest, or to where a mesh that shares a joint is. That gives every node its matrix
 * in the bind pose, which is the rest pose unless the file stored another.
 */
export function bindParts(
  meshes: readonly SkinMesh[],
  nodes: readonly Node[],
): { parts: Part[]; binds: mat4[] } {
  const groups = groupsOf(meshes);
  const worlds = restWorlds(nodes);
  const bound: (mat4 | undefined)[] = nodes.map(() => undefined);
  function bindOf(index: number): mat4 {
    let above = index;
    while (above >= 0 && !bound[above]) above = nodes[above].parent;
    const [bind, fromRest] = [bound[above], above >= 0 && inverted(worlds[above])];
    return bind && fromRest ? times(times(bind, fromRest), worlds[index]) : worlds[index];
  }

  function partOf(group: readonly SkinMesh[], used: readonly [number, mat4][]): Part {
    const [{ name, joints }] = group;
    if (used.length === 0)
      return { name, parent: joints[0], surfaces: group.map((mesh) => moved(mesh, inverseBindOf(mesh, 0))) };
    const [anchor, anchorInverse] = used.find(([joint]) => bound[joint]) ?? used[0];
    const placed = times(bindOf(anchor), anchorInverse);
    const unplaced = inverted(placed);
    const inverseBinds = new Map(used.map(([joint, matrix]) => [joint, times(matrix, unplaced ?? IDENTITY)]));
    for (const [joint, matrix] of inverseBinds) bound[joint] ??= inverted(matrix) ?? undefined;
    const surfaces = group.map((mesh) => ({
      ...moved(mesh, unplaced ? placed : IDENTITY),
      influences: mesh.influences && onJoints(mesh.influences, joints),
    }));
    return { name, parent: -1, surfaces, inverseBinds };
  }

  const parts: Part[] = [];
  const mostJointsFirst = groups
    .map((group, index) => ({ index, used: usedInverseBinds(group) }))
    .sort((a, b) => b.used.length - a.used.length);
  for (const { index, used } of mostJointsFirst) parts[index] = partOf(groups[index], used);
  const binds: mat4[] = [];
  nodes.forEach(({ parent, rest }, index) => {
    binds.push(bound[index] ?? times(binds[parent] ?? IDENTITY, matrixOf(rest)));
  });
  return { parts, binds };
}
