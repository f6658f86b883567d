// A VRM animation: the humanoid's bones alone, at rest in the T-pose, with rotations and the travel of the hips.
import type { Node, WriterContext } from '@gltf-transform/core';
import { t } from '@vscode/l10n';
import { quat, vec3 } from 'gl-matrix';
import { mean } from '../../../model/arithmetic';
import { midpoint, minus, noTurn, relativeTo, turned, vector } from '../../../model/geometry';
import { TurnReader } from '../../../model/humanoid/referencePose';
import { FINGER_BONES, LIMB_BONES, LIMB_SIDES, type Role, SPINE_ROLES } from '../../../model/humanoid/roles';
import { settleStance } from '../../../model/humanoid/stance';
import { boneOf, placeOf, standingPose, type TPose, tPoseOf } from '../../../model/humanoid/tPose';
import { humanoidRoles, indexOf, missingRoles } from '../../../model/humanoid/wholeHumanoid';
import { Refusal } from '../../../model/refusal';
import { LENGTH_UNITS } from '../../../model/units';
import { listedInFull, nameList } from '../../text/phrases';
import type { Exporter } from '../../writing/exporter';
import { nodeNames } from '../../writing/nodeNames';
import { lossNotes, rateNotes, requireSkeleton, rootStepNotes } from '../../writing/notes';
import { requireRoom } from '../../writing/rig/armature';
import { spaceNotes, turnToYUp } from '../../writing/rig/space';
import { GlbAnimation, GlbScene } from './glbScene';
import { Extension } from './libraries';

const LABEL = 'VRMA';
const EXTENSION = 'VRMC_vrm_animation';

class VrmAnimation extends Extension {
  static override readonly EXTENSION_NAME = EXTENSION;
  override readonly extensionName = EXTENSION;
  readonly bones = new Map<Role, Node>();

  read(): this {
    return this;
  }

  write({ jsonDoc: { json }, nodeIndexMap }: WriterContext): this {
    const nodes = [...this.bones].map(([role, node]) => [role, { node: nodeIndexMap.get(node) }]);
    const humanoid = { humanBones: Object.fromEntries(nodes) };
    json.extensions = { ...json.extensions, [EXTENSION]: { specVersion: '1.0', humanoid } };
    return this;
  }
}

/** Each role with those above it, from the hips down. The eyes are no bones of an animation. */
function roleChains(): Role[][] {
  const trunk: Role[] = ['hips', ...SPINE_ROLES];
  const sided = LIMB_SIDES.flatMap((side) => {
    const arm = [
      ...trunk,
      ...(['Shoulder', ...LIMB_BONES.arm] as const).map((bone): Role => `${side}${bone}`),
    ];
    const leg = ([...LIMB_BONES.leg, 'Toes'] as const).map((bone): Role => `${side}${bone}`);
    const fingers = Object.values(FINGER_BONES).map((bones) => bones.map((bone): Role => `${side}${bone}`));
    return [[trunk[0], ...leg], ...fingers.map((finger) => [...arm, ...finger])];
  });
  return [[...trunk, 'neck', 'head', 'jaw'], ...sided];
}

interface Bone {
  readonly role: Role;
  readonly parent?: Bone;
  /** In the T-pose, and in the clip's unit. */
  readonly place: vec3;
  /** The joint whose turn it has. */
  readonly joint: number;
  /** Absent where the clip has no joint for it. */
  readonly name?: string;
}

/** Parents first. A spine or a head that the figure lacks is added, as every VRM has them. */
function bonesOf(figure: TPose): Bone[] {
  const { roles, pose } = figure;
  const shoulders = midpoint(placeOf(figure, 'leftUpperArm'), placeOf(figure, 'rightUpperArm'));
  const bones = new Map<Role, Bone>();
  for (const chain of roleChains()) {
    let parent: Bone | undefined;
    for (const role of chain) {
      const landmark = roles[role];
      if (landmark && !bones.has(role)) {
        const { index, isTip } = landmark;
        const name = isTip ? undefined : pose.skeleton.joints[index].name;
        bones.set(role, { role, parent, place: placeOf(figure, role), joint: index, name });
      } else if (parent && !bones.has(role) && (role === 'spine' || role === 'head')) {
        const place = vec3.lerp(vector(), placeOf(figure, 'hips'), shoulders, role === 'spine' ? 0.2 : 1.25);
        bones.set(role, { role, parent, place, joint: parent.joint });
      }
      parent = bones.get(role) ?? parent;
    }
  }
  return [...bones.values()];
}

export const exportVrma: Exporter = async (source) => {
  const { placement, name } = source;
  const clip = requireSkeleton(source, LABEL);
  const { skeleton, values, frameCount } = clip;
  const { roles, figureCount } = humanoidRoles(clip);
  const missing = missingRoles(roles);
  if (missing.length > 0)
    throw new Refusal('export', t`A VRMA needs a humanoid, and this has no ${listedInFull(missing)}.`);
  if (frameCount === 0) throw new Refusal('export', t`This clip has no frames.`);

  // A VRM's rest pose is by definition the T-pose that its animations start from.
  const isVrm = skeleton.joints.some(({ role }) => role);
  const toYUp = turnToYUp(placement.up.value);
  const figure = (isVrm ? standingPose : tPoseOf)({ clip, placement }, roles);
  const feet = isVrm ? undefined : settleStance({ clip, placement }, figure, toYUp).feet;
  const bones = bonesOf(figure);
  requireRoom(frameCount * bones.length * 16, LABEL);
  const ankles = mean(LIMB_SIDES.map((side) => placeOf(figure, `${side}Foot`)[1]));
  const restFloor = feet ? ankles - mean(feet.map(({ ankleHeight }) => ankleHeight)) : 0;
  const floor = feet ? mean(feet.map((foot) => foot.standingHeight - foot.ankleHeight)) : 0;

  const { metres } = placement.unit.value;
  const reader = new TurnReader(figure.pose, toYUp, roles);
  const rotations = bones.map(() => new Float32Array(frameCount * 4));
  const previous = bones.map(noTurn);
  const travel = new Float32Array(frameCount * 3);
  const [left, right] = LIMB_SIDES.map((side) => reader.origins[indexOf(roles, `${side}UpperLeg`)]);
  const toHips = midpoint(boneOf(figure, 'leftUpperLeg', 'hips'), boneOf(figure, 'rightUpperLeg', 'hips'));
  const turn = noTurn();
  for (let frame = 0; frame < frameCount; frame++) {
    reader.solve(values, frame * skeleton.columnCount);
    bones.forEach(({ joint, parent }, at) => {
      if (parent) relativeTo(reader.turns[parent.joint], reader.turns[joint], turn);
      else quat.copy(turn, reader.turns[joint]);
      quat.scale(previous[at], quat.normalize(turn, turn), quat.dot(turn, previous[at]) < 0 ? -1 : 1);
      rotations[at].set(previous[at], frame * 4);
    });
    const hips = vec3.add(vector(), midpoint(left, right), turned(toHips, reader.turns[bones[0].joint]));
    hips[1] -= floor;
    travel.set(vec3.scale(hips, hips, metres), frame * 3);
  }

  const glb = new GlbScene(name);
  const extension = glb.document.createExtension(VrmAnimation);
  const animation = new GlbAnimation(glb, clip.takeName || name, frameCount, placement.frameRate.value);
  const { names, notes } = nodeNames(
    bones.map((bone) => ({ name: bone.name ?? bone.role, isFromFile: bone.name !== undefined })),
  );
  bones.forEach(({ role, parent, place }, at) => {
    const offset = parent
      ? minus(place, parent.place)
      : vector(0, place[1] - restFloor, isVrm ? place[2] : 0);
    const [x, y, z] = vec3.scale(offset, offset, metres);
    const node = glb.document.createNode(names[at]).setTranslation([x, y, z]);
    ((parent && extension.bones.get(parent.role)) ?? glb.scene).addChild(node);
    extension.bones.set(role, node);
    animation.addKeys(node, 'rotation', rotations[at]);
    if (!parent) animation.addKeys(node, 'translation', travel);
  });

  const kept = new Set(bones.map(({ joint }) => joint));
  const dropped = skeleton.joints.filter((_, joint) => !kept.has(joint)).map((joint) => joint.name);
  if (dropped.length > 0)
    notes.push(t`A VRMA has just the bones of a humanoid, so these are left out: ${nameList(dropped)}.`);
  if (isVrm && !clip.meshCount) notes.push(t`Any expressions and gaze are left out.`);
  if (clip.skin) notes.push(t`The meshes are left out, with their materials and weights.`);
  if (figureCount > 1) notes.push(t`The source has ${figureCount} figures; the first is used.`);
  return {
    chunks: [await glb.write([VrmAnimation])],
    notes: [
      ...spaceNotes(source, LABEL, LENGTH_UNITS.m),
      ...rateNotes(source),
      ...notes,
      ...rootStepNotes(clip),
      ...lossNotes(clip),
    ],
  };
};
