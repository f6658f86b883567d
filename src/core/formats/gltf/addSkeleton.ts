import type { Node } from '@gltf-transform/core';
import { t } from '@vscode/l10n';
import { mat4, quat, vec3 } from 'gl-matrix';
import { isTurning } from '../../model/channels';
import type { SkeletonClip } from '../../model/clip';
import type { Placement } from '../../model/placement';
import { Refusal } from '../../model/refusal';
import { nodeNames } from '../writing/nodeNames';
import { nodeRotation, nodeTranslation, type RigNode, rigOf } from '../writing/rig';
import { CORNER_COUNT, type GlbScene, Octahedra, requireRoom, turnToYUp } from './glbScene';

/** A vertex names its joint in 16 bits. */
const MAX_JOINTS = 65536;

/** A root's keys also carry the turn to Y up, which may differ from its rest pose's. */
const hasTranslationKeys = ({ parent, slides }: RigNode): boolean => parent < 0 || slides;
const hasRotationKeys = ({ parent, joint }: RigNode): boolean =>
  parent < 0 || !!joint?.channels.some(isTurning);

function setRestPose(target: Node, { parent, offset, joint }: RigNode, { unit, up, rest }: Placement): void {
  const translation: [number, number, number] = [0, 0, 0];
  const rotation: [number, number, number, number] = [0, 0, 0, 1];
  if (parent < 0) quat.copy(rotation, turnToYUp(rest?.up ?? up.value));
  vec3.transformQuat(translation, vec3.scale(translation, offset, unit.value.metres), rotation);
  for (const fixed of [joint?.before, joint?.after]) if (fixed) quat.multiply(rotation, rotation, fixed);
  target.setTranslation(translation).setRotation(rotation);
}

function addKeys(
  glb: GlbScene,
  target: Node,
  node: RigNode,
  clip: SkeletonClip,
  { unit, up }: Placement,
): void {
  const turn = node.parent < 0 ? turnToYUp(up.value) : quat.create();
  if (hasTranslationKeys(node)) {
    const keys = new Float32Array(clip.frameCount * 3);
    const position = new Float64Array(3);
    for (let frameIndex = 0; frameIndex < clip.frameCount; frameIndex++) {
      vec3.scale(position, nodeTranslation(clip, node, frameIndex, position), unit.value.metres);
      keys.set(vec3.transformQuat(position, position, turn), frameIndex * 3);
    }
    glb.animate(target, 'translation', keys);
  }
  if (!hasRotationKeys(node)) return;
  const keys = new Float32Array(clip.frameCount * 4);
  const rotation = new Float64Array(4);
  const previous = Float64Array.from(target.getRotation());
  for (let frameIndex = 0; frameIndex < clip.frameCount; frameIndex++) {
    quat.multiply(rotation, turn, nodeRotation(clip, node, frameIndex, rotation));
    // q and −q are one rotation, but a player that blends components takes the long way between them.
    quat.scale(previous, rotation, quat.dot(rotation, previous) < 0 ? -1 : 1);
    keys.set(previous, frameIndex * 4);
  }
  glb.animate(target, 'rotation', keys);
}

/** A bone from each joint to each of its children, bound wholly to that joint. */
function addSkin(
  glb: GlbScene,
  nodes: readonly RigNode[],
  targets: readonly Node[],
  placement: Placement,
): Node {
  const sizeMetres = placement.size * placement.unit.value.metres;
  const references = new Set(placement.referenceJoints);
  const skin = glb.document.createSkin('Armature');
  const inverseBinds = new Float32Array(nodes.length * 16);
  const worlds: mat4[] = [];
  const origins: vec3[] = [];
  const shapes = new Octahedra();
  const owners: number[] = [];
  nodes.forEach(({ parent }, index) => {
    skin.addJoint(targets[index]);
    const world = targets[index].getMatrix();
    if (parent >= 0) mat4.multiply(world, worlds[parent], world);
    worlds.push(world);
    origins.push(mat4.getTranslation([0, 0, 0], world));
    mat4.invert(inverseBinds.subarray(index * 16, (index + 1) * 16), world);
    inverseBinds[index * 16 + 15] = 1;
    if (parent < 0 || references.has(nodes[parent].jointIndex)) return;
    const length = vec3.distance(origins[parent], origins[index]);
    if (length < sizeMetres * 1e-4) return;
    shapes.addBone(origins[parent], origins[index], Math.min(length / 8, sizeMetres / 50), 0.2);
    owners.push(parent);
  });
  // Importers make an armature of a skin that some mesh uses.
  if (owners.length === 0) {
    shapes.addPoint(origins[0], sizeMetres / 50);
    owners.push(0);
  }
  const joints = new Uint16Array(owners.length * CORNER_COUNT * 4);
  const weights = new Float32Array(joints.length);
  for (let corner = 0; corner * 4 < joints.length; corner++) {
    joints[corner * 4] = owners[Math.floor(corner / CORNER_COUNT)];
    weights[corner * 4] = 1;
  }
  const primitive = glb
    .primitive(shapes.positions, shapes.indices)
    .setAttribute('JOINTS_0', glb.accessor('VEC4', joints))
    .setAttribute('WEIGHTS_0', glb.accessor('VEC4', weights));
  skin.setInverseBindMatrices(glb.accessor('MAT4', inverseBinds));
  return glb.document
    .createNode()
    .setMesh(glb.document.createMesh('Bones').addPrimitive(primitive))
    .setSkin(skin);
}

/** Returns notes. */
export function addSkeleton(glb: GlbScene, clip: SkeletonClip, placement: Placement): string[] {
  const nodes = rigOf(clip);
  if (nodes.length > MAX_JOINTS)
    throw new Refusal('export', t`A glTF skin holds up to ${MAX_JOINTS} joints and ends.`);
  requireRoom(
    clip.frameCount *
      (3 * nodes.filter(hasTranslationKeys).length + 4 * nodes.filter(hasRotationKeys).length),
  );
  const { names, notes } = nodeNames([
    ...nodes.map(({ name, joint }) => ({ name, isFromFile: joint !== undefined })),
    ...['Armature', 'Bones'].map((name) => ({ name, isFromFile: false })),
  ]);
  // A skin's joints need a common ancestor, and its mesh should have none.
  const armature = glb.document.createNode(names[nodes.length]);
  const targets = nodes.map((_, index) => glb.document.createNode(names[index]));
  nodes.forEach((node, index) => {
    (node.parent < 0 ? armature : targets[node.parent]).addChild(targets[index]);
    setRestPose(targets[index], node, placement);
    addKeys(glb, targets[index], node, clip, placement);
  });
  glb.scene
    .addChild(armature)
    .addChild(addSkin(glb, nodes, targets, placement).setName(names[nodes.length + 1]));
  if (clip.skeleton.namedPoint === 'tip')
    notes.push(
      t`Each joint is at the start of the bone that it is named for; the bone's far end is its child.`,
    );
  return notes;
}
