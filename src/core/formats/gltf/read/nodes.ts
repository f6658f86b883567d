import { t } from '@vscode/l10n';
import { mat3, quat, vec3 } from 'gl-matrix';
import { type Role, ROLES } from '../../../model/humanoid/roles';
import { AXES } from '../../../model/skeleton';
import type { SceneNode, Tracks, Transform } from '../../scene/scene';
import { normalized } from './animations';
import { damaged, entryOf, type Gltf, type GltfNode } from './schema';

/** glTF allows no shear in a node's matrix. */
function decompose(matrix: readonly number[]): Transform {
  const columns = AXES.map((axis) => matrix.slice(axis * 4, axis * 4 + 3));
  const scale: [number, number, number] = [0, 0, 0];
  for (const axis of AXES) scale[axis] = vec3.length(columns[axis]);
  // With all three negative, a mirror's scale is even, and can be folded away.
  if (mat3.determinant(columns.flat()) < 0) vec3.negate(scale, scale);
  const axes = AXES.flatMap((axis) => columns[axis].map((value) => value / (scale[axis] || 1)));
  const rotation: [number, number, number, number] = [0, 0, 0, 1];
  quat.fromMat3(rotation, axes);
  return { translation: [matrix[12], matrix[13], matrix[14]], rotation: normalized(rotation), scale };
}

function storedTransform({ matrix, translation, rotation, scale }: GltfNode): Transform {
  return matrix ? decompose(matrix) : { translation, rotation: normalized([...rotation]), scale };
}

/** By node index. */
function statedRoles({ extensions, nodes }: Gltf): Map<number, Role> {
  const recent = (extensions?.VRMC_vrm ?? extensions?.VRMC_vrm_animation)?.humanoid?.humanBones;
  // VRM 1.0 moved the thumb's names by one joint.
  const bones = recent
    ? Object.entries(recent).map(([bone, entry]) => ({ bone, node: entry?.node }))
    : (extensions?.VRM?.humanoid?.humanBones ?? []).map(({ bone, node }) => ({
        bone: bone.replace('ThumbProximal', 'ThumbMetacarpal').replace('ThumbIntermediate', 'ThumbProximal'),
        node,
      }));
  const roles = new Map<number, Role>();
  for (const { bone, node } of bones) {
    const role = ROLES.find((each) => each === bone);
    if (role && node !== undefined && node < nodes.length) roles.set(node, role);
  }
  return roles;
}

function parentsOf({ nodes }: Gltf): number[] {
  const parents = nodes.map(() => -1);
  nodes.forEach(({ children }, index) => {
    for (const child of children) {
      if (![-1, index].includes(entryOf(parents, child, 'nodes')))
        throw damaged(t`Node ${child} has two parents.`);
      parents[child] = index;
    }
  });
  return parents;
}

/** The nodes of the file's chosen scene that have a mesh. Those of other scenes, or of none, are not shown. */
export function meshNodesOf({ nodes, scenes, scene = 0 }: Gltf): number[] {
  const shown = new Set(scenes[scene]?.nodes.length ? scenes[scene].nodes : nodes.keys());
  for (const index of shown) for (const child of entryOf(nodes, index, 'nodes').children) shown.add(child);
  return [...shown].filter((index) => nodes[index].mesh !== undefined);
}

/** The joints are those of the skins and of a VRM's humanoid; failing both, the nodes that have tracks. */
export function sceneNodes(gltf: Gltf, tracks: ReadonlyMap<number, Tracks>): SceneNode[] {
  const parents = parentsOf(gltf);
  const roles = statedRoles(gltf);
  const joints = new Set([...gltf.skins.flatMap((skin) => skin.joints), ...roles.keys()]);
  for (const joint of joints) entryOf(gltf.nodes, joint, 'nodes');
  const meshNodes = new Set(meshNodesOf(gltf));
  return gltf.nodes.map((node, index) => ({
    name: node.name || `node_${index}`,
    parent: parents[index],
    isJoint: (joints.size > 0 ? joints : tracks).has(index),
    hasMesh: meshNodes.has(index) && node.skin === undefined,
    role: roles.get(index),
    stored: storedTransform(node),
    tracks: tracks.get(index),
  }));
}

const MIN_POINTS = 3;

/** Whether the joints are markers: several childless nodes of one shape or none, which slide and never turn. */
export function arePoints({ nodes, skins }: Gltf, scene: readonly SceneNode[]): boolean {
  const joints = [...scene.keys()].filter((index) => scene[index].isJoint);
  const shape = nodes[joints[0]]?.mesh;
  const isPoint = (index: number): boolean =>
    nodes[index].children.length === 0 &&
    scene[index].tracks?.translation !== undefined &&
    !scene[index].tracks.rotation;
  return (
    skins.length === 0 &&
    joints.length >= MIN_POINTS &&
    joints.every((index) => isPoint(index) && nodes[index].mesh === shape) &&
    nodes.every(({ mesh }) => mesh === undefined || mesh === shape)
  );
}
