import { t } from '@vscode/l10n';
import { mat4, quat, vec3 } from 'gl-matrix';
import type { SkeletonClip } from '../../model/clip';
import type { Problem } from '../../model/problem';
import {
  EMPTY_SKELETON,
  type Joint,
  NO_TURN,
  type Quat,
  RIG_CHANNELS,
  type Vec3,
} from '../../model/skeleton';
import { reboundSkin } from '../../model/skin';
import { checkScene } from './checks';
import { MAX_NODES, requireSampleable, Unreadable } from './problems';
import {
  areFinite,
  SCALE_NOISE,
  type Scene,
  type SceneNode,
  type Tracks,
  type Transform,
  TRANSFORM_PARTS,
} from './scene';
import { mendWeights, withFiniteMeshes } from './skin';

const MAX_JOINTS = 10_000;
/** A few steps of single precision. */
const KEY_NOISE = 5e-7;

const UNMOVED: Transform = { translation: [0, 0, 0], rotation: NO_TURN, scale: [1, 1, 1] };

/** The joint that a node follows, and the node's fixed transform in that joint's frame. */
interface Attachment {
  readonly joint: number;
  readonly matrix: mat4;
  /** The rotation and the even scale in `matrix`. They mean nothing where no joint lies below. */
  readonly rotation: Quat;
  readonly scale: number;
}

const WORLD: Attachment = {
  joint: -1,
  matrix: mat4.identity(new Float64Array(16)),
  rotation: NO_TURN,
  scale: 1,
};

/** Parents first, and otherwise in the file's order. */
function depthFirst(nodes: readonly SceneNode[]): number[] {
  if (nodes.length > MAX_NODES)
    throw new Unreadable('scene-too-large', t`It has ${nodes.length} nodes; up to ${MAX_NODES} are read.`);
  const children = nodes.map((): number[] => []);
  const stack: number[] = [];
  for (let index = nodes.length - 1; index >= 0; index--)
    (children[nodes[index].parent] ?? stack).push(index);
  const order: number[] = [];
  for (let index = stack.pop(); index !== undefined; index = stack.pop()) {
    order.push(index);
    for (const child of children[index]) stack.push(child);
  }
  if (order.length < nodes.length) throw new Unreadable('scene-damaged', t`A node is its own ancestor.`);
  return order;
}

/** Whether every frame of a track is `value`, or for a quaternion its negative. */
function staysAt(track: ArrayLike<number>, value: readonly number[], noise: number): boolean {
  const size = value.length;
  const tolerance = noise * Math.hypot(...value);
  for (let at = 0; at < track.length; at += size) {
    let dot = 0;
    if (size === 4) for (let i = 0; i < 4; i++) dot += track[at + i] * value[i];
    for (let i = 0; i < size; i++) {
      if (!(Math.abs((dot < 0 ? -track[at + i] : track[at + i]) - value[i]) <= tolerance)) return false;
    }
  }
  return true;
}

/** Without the tracks that repeat the stored pose. A node that is no joint has no rest pose to keep. */
function withoutStillTracks(node: SceneNode): SceneNode {
  let { stored } = node;
  let tracks: Tracks | undefined;
  for (const part of TRANSFORM_PARTS) {
    const track = node.tracks?.[part];
    if (!track) continue;
    const value = node.isJoint ? stored[part] : Array.from(track.subarray(0, stored[part].length));
    if (staysAt(track, value, part === 'scale' ? SCALE_NOISE : KEY_NOISE))
      stored = { ...stored, [part]: value };
    else tracks = { ...tracks, [part]: track };
  }
  return { ...node, stored, tracks };
}

/** The factor of a scale that is the same on each axis and not zero. */
function evenScale(scale: Vec3): number | undefined {
  const mean = (scale[0] + scale[1] + scale[2]) / 3;
  if (Math.abs(mean) < 1e-12 || !staysAt(scale, [mean, mean, mean], SCALE_NOISE)) return undefined;
  return Math.abs(mean - 1) < KEY_NOISE ? 1 : mean;
}

/**
 * The joints by the format's rules, the nodes that cannot be folded into the joints and meshes below them, and an
 * armature with several root bones, such as hips and the feet's targets, which would otherwise be a figure each.
 */
function chooseJoints(nodes: readonly SceneNode[], order: readonly number[]): boolean[] {
  const carriesJoint = nodes.map(() => false);
  const carriesMesh = nodes.map(({ hasMesh }) => hasMesh ?? false);
  const isJoint = nodes.map(() => false);
  const isBelowJoint = nodes.map(() => false);
  const rootCounts = nodes.map(() => 0);
  for (const index of order) {
    const { parent } = nodes[index];
    isBelowJoint[index] = parent >= 0 && (nodes[parent].isJoint || isBelowJoint[parent]);
    if (parent >= 0 && nodes[index].isJoint && !isBelowJoint[index]) rootCounts[parent]++;
  }
  for (const index of [...order].reverse()) {
    const { parent, tracks, stored } = nodes[index];
    isJoint[index] =
      nodes[index].isJoint ||
      rootCounts[index] > 1 ||
      (tracks !== undefined && (carriesJoint[index] || carriesMesh[index])) ||
      (carriesJoint[index] && evenScale(stored.scale) === undefined);
    if (parent < 0) continue;
    carriesJoint[parent] ||= isJoint[index] || carriesJoint[index];
    carriesMesh[parent] ||= carriesMesh[index];
  }
  return isJoint;
}

function rotationWithin({ rotation }: Attachment, local: Quat): Quat {
  const out: [number, number, number, number] = [0, 0, 0, 1];
  quat.normalize(out, quat.multiply(out, rotation, local));
  return out;
}

function foldedInto(above: Attachment, { translation, rotation, scale }: Transform): Attachment {
  const matrix = mat4.fromRotationTranslationScale(new Float64Array(16), rotation, translation, scale);
  return {
    joint: above.joint,
    matrix: mat4.multiply(matrix, above.matrix, matrix),
    rotation: rotationWithin(above, rotation),
    scale: above.scale * (evenScale(scale) ?? 1),
  };
}

function jointOf(node: SceneNode, above: Attachment, firstColumn: number): Joint {
  const { name, role, stored, tracks } = node;
  const offset: [number, number, number] = [0, 0, 0];
  vec3.transformMat4(offset, stored.translation, above.matrix);
  const before = rotationWithin(above, stored.rotation);
  // A root can always be moved and rotationWithin, as operations need.
  const parts = TRANSFORM_PARTS.filter((part) => tracks?.[part] ?? (above.joint < 0 && part !== 'scale'));
  return {
    name,
    parent: above.joint,
    offset,
    ...(!staysAt(before, NO_TURN, 0) && { before }),
    ...(evenScale(stored.scale) === undefined && { scale: stored.scale }),
    ...(role && { role }),
    channels: parts.flatMap((part) => RIG_CHANNELS[part]),
    firstColumn,
    translation: 'replace',
    tips: [],
  };
}

/** Writes one joint's columns of every frame. Rotations are relative to the stored one, and keep their sign from frame to frame. */
function fillColumns(
  values: Float32Array,
  columnCount: number,
  joint: Joint,
  node: SceneNode,
  above: Attachment,
): void {
  const { stored, tracks = {} } = node;
  const [value, last] = [new Float64Array(4), Float64Array.from(NO_TURN)];
  const inverseRest = quat.conjugate(new Float64Array(4), stored.rotation);
  const factor = 1 / (evenScale(stored.scale) ?? 1);
  let column = joint.firstColumn;
  for (const part of TRANSFORM_PARTS) {
    if (!joint.channels.includes(RIG_CHANNELS[part][0])) continue;
    const size = RIG_CHANNELS[part].length;
    const track = tracks[part] ?? Float64Array.from(stored[part]);
    const step = tracks[part] ? size : 0;
    for (let from = 0, to = column; to < values.length; from += step, to += columnCount) {
      for (let i = 0; i < size; i++) value[i] = track[from + i];
      if (part === 'translation') vec3.transformMat4(value, value, above.matrix);
      else if (part === 'scale') vec3.scale(value, value, factor);
      else {
        quat.multiply(value, inverseRest, value);
        if (quat.dot(value, last) < 0) quat.scale(value, value, -1);
        quat.copy(last, value);
      }
      for (let i = 0; i < size; i++) values[to + i] = value[i];
    }
    column += size;
  }
}

/** A skeleton needs a joint, so a file of meshes alone gets one that carries them all. */
function withSomeJoint(nodes: readonly SceneNode[]): readonly SceneNode[] {
  if (nodes.some(({ isJoint }) => isJoint)) return nodes;
  return [
    ...nodes.map((node) => (node.parent < 0 ? { ...node, parent: nodes.length } : node)),
    { name: 'Scene', parent: -1, isJoint: true, stored: UNMOVED },
  ];
}

interface Rig {
  readonly nodes: readonly SceneNode[];
  readonly joints: readonly Joint[];
  /** Per joint. */
  readonly jointNodes: readonly number[];
  readonly columnCount: number;
  readonly attachmentOf: (node: number) => Attachment;
}

function rigOf(givenNodes: readonly SceneNode[]): Rig {
  const nodes = withSomeJoint(givenNodes).map(withoutStillTracks);
  const order = depthFirst(nodes);
  const isJoint = chooseJoints(nodes, order);

  const attachments = nodes.map(() => WORLD);
  const attachmentOf = (node: number): Attachment => attachments[node] ?? WORLD;
  const joints: Joint[] = [];
  let columnCount = 0;
  for (const index of order) {
    const node = nodes[index];
    const above = attachmentOf(node.parent);
    if (isJoint[index]) {
      const joint = jointOf(node, above, columnCount);
      const scale = above.scale * (evenScale(node.stored.scale) ?? 1);
      const matrix = mat4.fromScaling(new Float64Array(16), [scale, scale, scale]);
      attachments[index] = { joint: joints.push(joint) - 1, matrix, rotation: NO_TURN, scale };
      columnCount += joint.channels.length;
    } else attachments[index] = foldedInto(above, node.stored);
  }
  return { nodes, joints, jointNodes: order.filter((index) => isJoint[index]), columnCount, attachmentOf };
}

/** The inverse of `sceneClip`: by node, the keys that play the clip. Undefined if its joints are not those of the nodes. */
export function nodeTracks(given: readonly SceneNode[], clip: SkeletonClip): Map<number, Tracks> | undefined {
  const { nodes, joints, jointNodes, attachmentOf } = rigOf(given);
  const { skeleton, values, frameCount } = clip;
  const restOf = (list: readonly Joint[]): string =>
    JSON.stringify(
      list.map(({ name, parent, offset, before }) => [name, parent, parent < 0 || offset, before]),
    );
  if (nodes.length !== given.length || restOf(joints) !== restOf(skeleton.joints)) return undefined;
  const value = new Float64Array(4);
  const tracks = skeleton.joints.map((joint, at): [number, Tracks] => {
    const { parent, stored } = nodes[jointNodes[at]];
    const toParent = mat4.invert(new Float64Array(16), attachmentOf(parent).matrix) ?? WORLD.matrix;
    const channelOf = (part: keyof Transform): number =>
      joint.channels.findIndex(({ name }) => name === RIG_CHANNELS[part][0].name);
    const keyed = TRANSFORM_PARTS.filter((part) => channelOf(part) >= 0).map((part) => {
      const size = RIG_CHANNELS[part].length;
      const first = joint.firstColumn + channelOf(part);
      const keys = new Float32Array(frameCount * size);
      for (let to = 0, from = first; to < keys.length; to += size, from += skeleton.columnCount) {
        for (let i = 0; i < size; i++) value[i] = values[from + i];
        if (part === 'translation') vec3.transformMat4(value, value, toParent);
        else if (part === 'scale') vec3.scale(value, value, evenScale(stored.scale) ?? 1);
        else quat.normalize(value, quat.multiply(value, stored.rotation, value));
        for (let i = 0; i < size; i++) keys[to + i] = value[i];
      }
      return [part, keys] as const;
    });
    return [jointNodes[at], Object.fromEntries(keyed)];
  });
  return new Map(tracks);
}

/**
 * A scene as a clip, with every joint where its node is. Nodes that are no joints and do not move are folded into what
 * lies below them. So is a stored scale that is the same on each axis: offsets are then true lengths, and most
 * skeletons have no scale left. The stored pose is the rest pose. Throws `Unreadable`.
 */
export function sceneClip(scene: Scene, problems: Problem[]): SkeletonClip {
  const { nodes: givenNodes, skin, meshCount, ...base } = scene;
  const { nodes, jointNodes, joints, columnCount, attachmentOf } = rigOf(givenNodes);
  if (joints.length > MAX_JOINTS)
    throw new Unreadable('scene-too-large', t`It has ${joints.length} joints; up to ${MAX_JOINTS} are read.`);
  requireSampleable(scene.frameCount, Math.max(columnCount, joints.length));
  const values = new Float32Array(scene.frameCount * columnCount);
  jointNodes.forEach((index, i) =>
    fillColumns(values, columnCount, joints[i], nodes[index], attachmentOf(nodes[index].parent)),
  );
  if (
    !areFinite(values) ||
    !joints.every((joint) => areFinite([...joint.offset, ...(joint.before ?? []), ...(joint.scale ?? [])]))
  )
    throw new Unreadable('scene-damaged', t`A node's transform or one of its keys is not a finite number.`);

  if (skin) mendWeights(skin, problems);
  const bound = skin && withFiniteMeshes(reboundSkin(skin, attachmentOf), problems);
  const clip: SkeletonClip = {
    ...base,
    kind: 'skeleton',
    firstFrame: 1,
    skeleton: { ...EMPTY_SKELETON, joints, columnCount, isRig: true },
    values,
    ...(meshCount > 0 && { meshCount }),
    ...(bound && { skin: bound }),
  };
  const scales = jointNodes.map((index) => attachmentOf(index).scale);
  problems.push(...checkScene(scene, clip, scales));
  return clip;
}
