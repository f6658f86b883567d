// The rest pose of a written rig, and its joints' axes. Nothing here changes where a frame puts a joint.
import { mat4, quat, type ReadonlyQuat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { vectorAt } from '../../../model/arithmetic';
import type { SkeletonClip } from '../../../model/clip';
import type { UpAxis } from '../../../model/clipBase';
import { inverse, UP } from '../../../model/geometry';
import { findHumanoids } from '../../../model/humanoid/findHumanoids';
import { LIMB_SIDES, type Role } from '../../../model/humanoid/roles';
import type { Placement } from '../../../model/placement';
import { NO_TURN, type Quat } from '../../../model/skeleton';
import { directionOf } from '../../../model/upAxis';
import { storesOf } from '../..';
import type { Transform } from '../../scene/scene';
import { nodeRotation, product, type RigNode } from './nodes';
import { turnToYUp } from './space';

/** As shares of the figure's size: how far under and over the floor the lowest joint of a standing figure can be. */
const SINK = 0.01;
const HOVER = 0.06;
/** As a share of the figure's size: joints this close are in one place. */
const COINCIDENT = 1e-4;

/** A character, or animation made for one, must keep its joints' axes, or it no longer fits the files that share them. */
export function hasOwnAxes(clip: SkeletonClip): boolean {
  return clip.skin !== undefined || storesOf(clip).skin === true;
}

export function matrixOf({ translation, rotation, scale }: Transform): mat4 {
  return mat4.fromRotationTranslationScale(new Float64Array(16), rotation, translation, scale);
}

export function restWorlds(nodes: readonly Pick<RigNode, 'parent' | 'rest'>[]): mat4[] {
  const worlds: mat4[] = [];
  for (const { parent, rest } of nodes) {
    const world = matrixOf(rest);
    worlds.push(parent < 0 ? world : mat4.multiply(world, worlds[parent], world));
  }
  return worlds;
}

function restOrigins(nodes: readonly RigNode[]): vec3[] {
  return restWorlds(nodes).map((world) => mat4.getTranslation([0, 0, 0], world));
}

function restRotations(nodes: readonly RigNode[]): Quat[] {
  const rotations: Quat[] = [];
  for (const { parent, rest } of nodes) rotations.push(product(rotations[parent], rest.rotation));
  return rotations;
}

/** Where each bone lies along one axis of its joint, zero angles fold a leg up beside the spine. */
function isFolded(clip: SkeletonClip, nodes: readonly RigNode[]): boolean {
  const figure = findHumanoids(clip).at(0);
  const origins = restOrigins(nodes);
  function linkBetween(...roles: [Role, Role]): vec3 | undefined {
    const [from, to] = roles.map((role) => {
      const joint = figure?.roles.get(role)?.index;
      return origins[nodes.findIndex(({ jointIndex }) => jointIndex === joint)];
    });
    return from && to && vec3.subtract([0, 0, 0], to, from);
  }
  const spine = linkBetween('hips', 'head');
  // An animal's thighs slope towards its head as it stands.
  const least = Math.PI / (figure?.isAnimal ? 8 : 2);
  return LIMB_SIDES.some((side) => {
    const thigh = linkBetween(`${side}UpperLeg`, `${side}LowerLeg`);
    return spine && thigh && vec3.angle(spine, thigh) < least;
  });
}

/** What carries each figure: its root or, below a root that stays on the floor, its hips. */
function carriersOf(nodes: readonly RigNode[], references: ReadonlySet<number>): Set<number> {
  const carriers = new Set<number>();
  const childCounts = nodes.map(() => 0);
  for (const { parent } of nodes) if (parent >= 0) childCounts[parent]++;
  nodes.forEach(({ parent, slides }, index) => {
    const takesOver = slides && childCounts[parent] === 1 && references.has(nodes[parent].jointIndex);
    if (parent < 0 || (takesOver && carriers.delete(parent))) carriers.add(index);
  });
  return carriers;
}

export interface Stance {
  /** With each figure at the height at which it stands. */
  readonly nodes: readonly RigNode[];
  /** Of the rest pose, which need not stand the way that the motion does. */
  readonly up: UpAxis;
  /** Zero angles give no figure, so the rest pose has the first frame's rotations. */
  readonly isFirstFrame: boolean;
}

/** Retargeters take the height of the hips from the rest pose, which most captures centre on the origin. */
export function standOnFloor(clip: SkeletonClip, given: readonly RigNode[], placement: Placement): Stance {
  const isAuthored = hasOwnAxes(clip);
  const isFirstFrame = !isAuthored && clip.frameCount > 0 && isFolded(clip, given);
  // A body model rests with Y up, whichever way its motion stands.
  const up =
    ((isAuthored && !clip.smpl) || isFirstFrame ? undefined : placement.rest?.up) ?? placement.up.value;
  const nodes = given.map((node) => {
    if (!isFirstFrame) return node;
    const [x, y, z, w] = nodeRotation(clip, node, 0, [0, 0, 0, 1]);
    return { ...node, rest: { ...node.rest, rotation: [x, y, z, w] as const } };
  });

  const references = new Set(placement.referenceJoints);
  const lowest = restOrigins(nodes)
    .filter((_, index) => nodes[index].jointIndex >= 0 && !references.has(nodes[index].jointIndex))
    .reduce((least, origin) => Math.min(least, origin[up.axis] * up.sign), Infinity);
  // A stored pose may be in mid-air on purpose.
  const hover = isAuthored ? Infinity : HOVER * placement.size;
  const stands = lowest >= -SINK * placement.size && lowest <= hover;
  const isCharacter = (clip.meshCount || clip.skin) && !clip.smpl;
  if (stands || isCharacter || placement.noFigure) return { nodes, up, isFirstFrame };

  const rotations = restRotations(nodes);
  for (const index of carriersOf(nodes, references)) {
    const { parent, rest } = nodes[index];
    const upward = vec3.transformQuat([0, 0, 0], directionOf(up), inverse(rotations[parent] ?? NO_TURN));
    const [x, y, z] = vec3.scaleAndAdd([0, 0, 0], rest.translation, upward, -lowest);
    nodes[index] = { ...nodes[index], rest: { ...rest, translation: [x, y, z] } };
  }
  return { nodes, up, isFirstFrame };
}

/** `before` and `after` turn the node's motion, and `restBefore` and `after` its rest pose. */
function withTurns(node: RigNode, before: ReadonlyQuat, after: Quat, restBefore = before): RigNode {
  const { translation, rotation, scale } = node.rest;
  return {
    ...node,
    before: product(before, node.before),
    after: product(node.after, after),
    rest: {
      translation: vectorAt(vec3.transformQuat([0, 0, 0], translation, restBefore), 0),
      rotation: product(restBefore, rotation, after),
      scale,
    },
  };
}

/** The rest pose and the motion, each turned so that +Y is up. */
export function withYUp({ nodes, up }: Stance, motionUp: UpAxis): RigNode[] {
  return nodes.map((node) =>
    node.parent < 0 ? withTurns(node, turnToYUp(motionUp), NO_TURN, turnToYUp(up)) : node,
  );
}

/** Gives each node of an unscaled rig the axes that `axesOf` names, as its rotation in the world at rest. */
function withAxes(nodes: readonly RigNode[], axesOf: (index: number) => Quat): RigNode[] {
  const changes = restRotations(nodes).map((rotation, index) => product(inverse(rotation), axesOf(index)));
  return nodes.map((node, index) =>
    withTurns(node, inverse(changes[node.parent] ?? NO_TURN), changes[index]),
  );
}

/** No node is turned at rest. */
export function withWorldAxes(nodes: readonly RigNode[]): RigNode[] {
  return withAxes(nodes, () => NO_TURN);
}

/** +Y along the bone, and +Z towards the world's, or upwards on a bone that lies along that, as a foot does. */
function axesAlong(bone: ReadonlyVec3): Quat {
  const x = vec3.cross([0, 0, 0], bone, Math.abs(bone[2]) < 0.75 ? [0, 0, 1] : [0, Math.sign(bone[2]), 0]);
  const z = vec3.cross([0, 0, 0], vec3.normalize(x, x), bone);
  const axes: [number, number, number, number] = [0, 0, 0, 1];
  quat.fromMat3(axes, [...x, ...bone, ...z]);
  return axes;
}

/**
 * Points each node's +Y at its child, as Blender draws bones. Of several children that is the one straightest ahead: the
 * spine from the hips, the middle finger from the hand. A child in the node's own place passes on its own aim.
 */
export function withAimedBones(nodes: readonly RigNode[], { size, referenceJoints }: Placement): RigNode[] {
  const references = new Set(referenceJoints);
  const origins = restOrigins(nodes);
  const arrivals: ReadonlyVec3[] = [];
  const isApart = nodes.map(({ parent }, index) => {
    const link = vec3.subtract([0, 0, 0], origins[index], origins[parent] ?? origins[index]);
    const hasLength = vec3.length(link) > COINCIDENT * size;
    arrivals.push(hasLength ? vec3.normalize(link, link) : (arrivals[parent] ?? UP));
    return hasLength;
  });
  const aims: (ReadonlyVec3 | undefined)[] = nodes.map(() => undefined);
  for (let index = nodes.length - 1; index >= 0; index--) {
    const { parent } = nodes[index];
    const aim = isApart[index] ? arrivals[index] : aims[index];
    if (parent < 0 || !aim) continue;
    const ahead = references.has(nodes[nodes[parent].parent]?.jointIndex) ? UP : arrivals[parent];
    const rival = aims[parent];
    if (!rival || vec3.dot(aim, ahead) >= vec3.dot(rival, ahead)) aims[parent] = aim;
  }
  return withAxes(nodes, (index) => axesAlong(aims[index] ?? arrivals[index]));
}
