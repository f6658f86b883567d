import type { Node, Skin } from '@gltf-transform/core';
import { mat4 } from 'gl-matrix';
import { TRANSFORM_PARTS } from '../../scene/scene';
import type { Armature, Bone } from '../../writing/rig/armature';
import { isSameMatrix } from '../../writing/rig/parts';
import type { GlbAnimation, GlbScene } from './glbScene';
import { createMaterials, createPrimitive } from './meshes';

function createSkin(
  glb: GlbScene,
  name: string,
  joints: readonly Node[],
  inverseBinds: readonly mat4[],
): Skin {
  const skin = glb.document.createSkin(name);
  const values = new Float32Array(joints.length * 16);
  joints.forEach((joint, index) => {
    skin.addJoint(joint);
    values.set(inverseBinds[index], index * 16);
    values[index * 16 + 15] = 1;
  });
  return skin.setInverseBindMatrices(glb.accessor('MAT4', values));
}

/** Returns each bone's node. */
export function addArmature(glb: GlbScene, armature: Armature): Node[] {
  const { document, scene } = glb;
  const { name, bones, parts } = armature;
  // A skin's joints need a common ancestor, and its mesh should have none.
  const top = document.createNode(name);
  scene.addChild(top);
  const joints: Node[] = [];
  for (const { name: boneName, parent, rest } of bones) {
    const joint = document
      .createNode(boneName)
      .setTranslation([...rest.translation])
      .setRotation([...rest.rotation])
      .setScale([...rest.scale]);
    (joints[parent] ?? top).addChild(joint);
    joints.push(joint);
  }

  const usual = bones.map(({ bind }) => mat4.invert(new Float64Array(16), bind) ?? mat4.create());
  // It marks the joints, so it is there even if every part is rigid.
  const usualSkin = createSkin(glb, name, joints, usual);
  const materials = createMaterials(glb, armature);
  for (const { name: partName, surfaces, parent, inverseBinds } of parts) {
    const mesh = document.createMesh(partName);
    for (const surface of surfaces) mesh.addPrimitive(createPrimitive(glb, surface, materials));
    const node = document.createNode(partName).setMesh(mesh);
    (joints[parent] ?? scene).addChild(node);
    if (!inverseBinds) continue;
    const isUsual = [...inverseBinds].every(([bone, matrix]) => isSameMatrix(matrix, usual[bone]));
    const own = (): mat4[] => usual.map((matrix, bone) => inverseBinds.get(bone) ?? matrix);
    node.setSkin(isUsual ? usualSkin : createSkin(glb, partName, joints, own()));
  }
  return joints;
}

export function addBoneKeys(animation: GlbAnimation, joints: readonly Node[], bones: readonly Bone[]): void {
  bones.forEach(({ keys }, index) => {
    for (const path of TRANSFORM_PARTS) if (keys[path]) animation.addKeys(joints[index], path, keys[path]);
  });
}
