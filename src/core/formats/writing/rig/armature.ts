// A skeleton clip as glTF and FBX hold it: bones with a key on every frame, and meshes. +Y is up.
import { t } from '@vscode/l10n';
import { mat4, quat, vec3 } from 'gl-matrix';
import { isTurning } from '../../../model/channels';
import type { SkeletonClip } from '../../../model/clip';
import type { LengthUnit } from '../../../model/clipBase';
import { Refusal } from '../../../model/refusal';
import { NO_TURN } from '../../../model/skeleton';
import { reboundSkin, type Skin } from '../../../model/skin';
import { type Transform, TRANSFORM_PARTS } from '../../scene/scene';
import type { ExportSource } from '../exporter';
import { nodeNames } from '../nodeNames';
import { lossNotes, rateNotes, requireSkeleton, rootStepNotes } from '../notes';
import { boneSkin } from './boneMesh';
import {
  addedRoot,
  leavesRest,
  nodeRotation,
  nodeScale,
  nodeTranslation,
  type RigNode,
  rigOf,
} from './nodes';
import { bindParts, isSameMatrix, type Part } from './parts';
import { hasOwnAxes, restWorlds, standOnFloor, withAimedBones, withYUp } from './restPose';
import { spaceNotes, turnToYUp } from './space';

export interface Bone {
  /** No other bone or part has it. */
  readonly name: string;
  /** An index below the bone's own, or -1. */
  readonly parent: number;
  readonly rest: Transform;
  /** Its matrix in the world, in the pose in which the meshes are bound. */
  readonly bind: mat4;
  /** frames × 3, and frames × 4 for the quaternions, each on the side of the last. What is absent stays at rest. */
  readonly keys: { readonly [Path in keyof Transform]?: Float32Array };
}

export interface Armature extends Omit<Skin, 'meshes'> {
  /** For a node above the roots. No bone or part has it. */
  readonly name: string;
  readonly bones: readonly Bone[];
  readonly parts: readonly Part[];
  /** The figure's, in the target's unit. */
  readonly size: number;
  readonly notes: readonly string[];
}

export interface ArmatureTarget {
  readonly label: string;
  readonly unit: LengthUnit;
  /** What one component of one key takes in the file. */
  readonly keyBytes: number;
  readonly safeName?: (name: string) => string;
}

/** A vertex names its bone in 16 bits. */
const MAX_BONES = 65536;
/** The file is put together in memory, where it takes a few times its size. */
const MAX_KEY_BYTES = 2 ** 30;
export function requireRoom(keyByteCount: number, target: string): void {
  if (keyByteCount > MAX_KEY_BYTES)
    throw new Refusal(
      'export',
      t`The animation would take over 1 GB as ${target}. Export fewer frames, or a lower rate.`,
    );
}

/**
 * A root's keys also carry the turn to Y up, which may differ from its rest pose's. A bone that rests elsewhere than it
 * is bound needs keys too, as some importers leave a bone without any in its bind pose.
 */
function keyedPaths(node: RigNode, isOffBind: boolean): (keyof Transform)[] {
  const channels = node.joint?.channels ?? [];
  const isKeyed = {
    translation: node.parent < 0 || isOffBind || leavesRest(node),
    rotation: node.parent < 0 || isOffBind || channels.some(isTurning),
    scale: channels.some(({ kind }) => kind === 'scale'),
  };
  return TRANSFORM_PARTS.filter((path) => isKeyed[path]);
}

function keysOf(
  clip: SkeletonClip,
  node: RigNode,
  paths: readonly (keyof Transform)[],
  lengthFactor: number,
): Bone['keys'] {
  const [vector, rotation] = [new Float64Array(3), new Float64Array(4)];
  const previous = Float64Array.from(node.rest.rotation);
  const keyAt = {
    translation: (frameIndex: number) =>
      vec3.scale(vector, nodeTranslation(clip, node, frameIndex, vector), lengthFactor),
    // q and −q are one rotation, but a player that blends components takes the long way between them.
    rotation(frameIndex: number) {
      nodeRotation(clip, node, frameIndex, rotation);
      return quat.scale(previous, rotation, quat.dot(rotation, previous) < 0 ? -1 : 1);
    },
    scale: (frameIndex: number) => nodeScale(clip, node, frameIndex, vector),
  };
  const tracks = paths.map((path) => {
    const size = node.rest[path].length;
    const keys = new Float32Array(clip.frameCount * size);
    for (let index = 0; index < clip.frameCount; index++) keys.set(keyAt[path](index), index * size);
    return [path, keys] as const;
  });
  return Object.fromEntries(tracks);
}

/** The clip's skin on the rig's nodes. Skinned vertices that follow no joint get a root that stays still. */
function onNodes(skin: Skin, nodes: RigNode[], worldTurn: quat): Skin {
  const nodeOfJoint = new Map(
    nodes.flatMap(({ joint, jointIndex }, index) => (joint ? [[jointIndex, index]] : [])),
  );
  const [same, turn] = [NO_TURN, worldTurn].map((each) => mat4.fromQuat(new Float64Array(16), each));
  const { meshes } = reboundSkin(skin, (joint) => ({
    joint: nodeOfJoint.get(joint) ?? -1,
    matrix: joint < 0 ? turn : same,
  }));
  let world: number | undefined;
  const orWorld = (joint: number): number =>
    joint < 0 ? (world ??= nodes.push(addedRoot('World')) - 1) : joint;
  return {
    ...skin,
    meshes: meshes.map((mesh) => (mesh.influences ? { ...mesh, joints: mesh.joints.map(orWorld) } : mesh)),
  };
}

/** A file without animation is read as one frame of its stored pose, which needs no keys. */
const isStoredPose = (clip: SkeletonClip, nodes: readonly RigNode[]): boolean =>
  hasOwnAxes(clip) &&
  clip.takeName === undefined &&
  clip.frameCount === 1 &&
  nodes.every(
    (node) => !leavesRest(node) && quat.equals(nodeRotation(clip, node, 0, [0, 0, 0, 1]), node.rest.rotation),
  );

/** Throws `Refusal`. A skeleton without a skin gets a mesh of its bones. */
export function armatureOf(source: ExportSource, target: ArmatureTarget): Armature {
  const { placement } = source;
  const clip = requireSkeleton(source, target.label);
  const stance = standOnFloor(clip, rigOf(clip), placement);
  const upright = withYUp(stance, placement.up.value);
  const nodes = hasOwnAxes(clip) ? upright : withAimedBones(upright, placement);
  if (nodes.length >= MAX_BONES)
    throw new Refusal('export', t`${target.label} takes fewer than ${MAX_BONES} joints and ends.`);

  const skin = clip.skin
    ? onNodes(clip.skin, nodes, [...turnToYUp(placement.up.value)])
    : boneSkin(nodes, placement);
  const factor = placement.unit.value.metres / target.unit.metres;
  const scaled = nodes.map(({ parent, rest }) => {
    const [x, y, z] = rest.translation.map((length) => length * factor);
    return { parent, rest: { ...rest, translation: [x, y, z] as const } };
  });
  const matrix = mat4.fromScaling(new Float64Array(16), [factor, factor, factor]);
  const { parts, binds } = bindParts(reboundSkin(skin, (joint) => ({ joint, matrix })).meshes, scaled);

  const isAnimated = clip.frameCount > 0 && !isStoredPose(clip, nodes);
  const paths = restWorlds(scaled).map((world, index) =>
    isAnimated ? keyedPaths(nodes[index], !isSameMatrix(binds[index], world)) : [],
  );
  const components = paths.flatMap((keyed, index) => keyed.flatMap((path) => nodes[index].rest[path]));
  requireRoom(clip.frameCount * components.length * target.keyBytes, target.label);

  const { names, notes } = nodeNames(
    [
      ...nodes.map(({ name, joint }) => ({ name, isFromFile: joint !== undefined })),
      ...[...parts, { name: 'Armature' }].map(({ name }) => ({ name, isFromFile: false })),
    ],
    target.safeName,
  );
  return {
    name: names[names.length - 1],
    bones: nodes.map((node, index) => ({
      ...scaled[index],
      name: names[index],
      bind: binds[index],
      keys: keysOf(clip, node, paths[index], factor),
    })),
    parts: parts.map((part, index) => ({ ...part, name: names[nodes.length + index] })),
    materials: skin.materials,
    images: skin.images,
    size: placement.size * factor,
    notes: [
      ...spaceNotes(source, target.label, target.unit),
      ...(isAnimated ? rateNotes(source) : []),
      ...notes,
      ...rigNotes(clip, stance.isFirstFrame),
    ],
  };
}

function rigNotes(clip: SkeletonClip, isFirstFrame: boolean): string[] {
  const notes = clip.frameCount > 0 ? [] : [t`There are no frames, so there is no animation.`];
  if (clip.skeleton.namedPoint === 'tip')
    notes.push(
      t`Each joint is at the start of the bone that it is named for; the bone's far end is its child.`,
    );
  if (isFirstFrame)
    notes.push(t`Zero angles give no standing figure, so the rest pose is the first frame's.`);
  if (clip.skin)
    notes.push(
      clip.smpl
        ? t`The body model's pose correctives are left out.`
        : t`Any blend shapes, cameras and lights are left out.`,
    );
  if (clip.skeleton.joints.some(({ role }) => role))
    notes.push(t`The VRM's humanoid map, expressions, springs and licence terms are left out.`);
  return [...notes, ...rootStepNotes(clip), ...lossNotes(clip)];
}
