import { quat, type ReadonlyQuat, vec3 } from 'gl-matrix';
import { isTranslation } from '../../../model/channels';
import type { SkeletonClip } from '../../../model/clip';
import { localTranslation } from '../../../model/kinematics';
import { localRotation } from '../../../model/localPose';
import { childrenOf, type Joint, NO_TURN, type Quat, type Vec3 } from '../../../model/skeleton';
import type { Transform } from '../../scene/scene';

/** A joint or a tip as other programs know them: a translation, a rotation and a scale in the parent's frame. */
export interface RigNode {
  /** May repeat or be empty. */
  readonly name: string;
  /** An index below the node's own, or -1. */
  readonly parent: number;
  /** The index of the joint that the node is, or is a tip of; -1 for a root that was added. */
  readonly jointIndex: number;
  /** Undefined for a tip and for an added root. */
  readonly joint?: Joint;
  /** In the clip's axes. Unless the node `slides`, it is the translation of every frame. */
  readonly offset: Vec3;
  readonly slides: boolean;
  /** The column that lengthens the parent's bone, and the unit vector along that bone. */
  readonly stretch?: { readonly column: number; readonly direction: Vec3 };
  /** Where it or its parent has other axes than the clip's: local = before · the clip's local · after. */
  readonly before?: Quat;
  readonly after?: Quat;
  readonly rest: Transform;
}

/** A translation that changes by less than this share of its length shows just rounding. */
const ROUNDING = 1e-6;
const UNSCALED: Vec3 = [1, 1, 1];

const position = new Float64Array(3);

export function nodeTranslation(clip: SkeletonClip, node: RigNode, frameIndex: number, out: vec3): vec3 {
  const { joint, offset, slides, stretch, before } = node;
  const start = frameIndex * clip.skeleton.columnCount;
  if (slides && joint) localTranslation(joint, clip.values, start, out);
  else vec3.copy(out, offset);
  if (slides && stretch) vec3.scaleAndAdd(out, out, stretch.direction, clip.values[start + stretch.column]);
  return before ? vec3.transformQuat(out, out, before) : out;
}

export function nodeRotation(clip: SkeletonClip, node: RigNode, frameIndex: number, out: quat): quat {
  const { joint, before, after } = node;
  if (joint) localRotation(clip, joint, frameIndex * clip.skeleton.columnCount, out);
  else quat.identity(out);
  if (before) quat.multiply(out, before, out);
  return after ? quat.multiply(out, out, after) : out;
}

export function nodeScale(clip: SkeletonClip, { joint, rest }: RigNode, frameIndex: number, out: vec3): vec3 {
  vec3.copy(out, rest.scale);
  joint?.channels.forEach(({ kind, axis }, i) => {
    if (kind === 'scale')
      out[axis] = clip.values[frameIndex * clip.skeleton.columnCount + joint.firstColumn + i];
  });
  return out;
}

/** Whether some frame has the node elsewhere than it rests. */
export function leavesRest({ slides, offset, before, rest }: RigNode): boolean {
  return slides || !isSamePlace(rest.translation, vec3.transformQuat(position, offset, before ?? NO_TURN));
}

function isSamePlace(place: Vec3, other: vec3): boolean {
  return vec3.distance(place, other) <= ROUNDING * vec3.length(place);
}

/** The product, left to right, as a plain array. An absent rotation is skipped. */
export function product(...turns: readonly (ReadonlyQuat | undefined)[]): Quat {
  const out: [number, number, number, number] = [0, 0, 0, 1];
  for (const turn of turns) if (turn) quat.multiply(out, out, turn);
  return out;
}

/** A root that is no joint of the clip's. */
export function addedRoot(name: string): RigNode {
  const rest = { translation: [0, 0, 0], rotation: NO_TURN, scale: UNSCALED } as const;
  return { name, parent: -1, jointIndex: -1, offset: rest.translation, slides: false, rest };
}

function stretchOf({ channels, firstColumn, tips }: Joint): RigNode['stretch'] {
  const channel = channels.findIndex(({ kind }) => kind === 'stretch');
  if (channel < 0 || tips.length === 0) return undefined;
  const [x, y, z] = vec3.normalize(position, tips[0]);
  return { column: firstColumn + channel, direction: [x, y, z] };
}

/** Position channels that never change become the node's offset and, except for a root, its place at rest. */
function createNode(clip: SkeletonClip, given: Omit<RigNode, 'slides' | 'rest'>): RigNode {
  const { joint, parent, stretch } = given;
  const rotation = product(joint?.before, joint?.after);
  const rest = { translation: given.offset, rotation, scale: joint?.scale ?? UNSCALED };
  const slides = clip.frameCount > 0 && !!(stretch ?? joint?.channels.some(isTranslation));
  const node = { ...given, rest, slides };
  if (!slides) return node;
  const [x, y, z] = nodeTranslation(clip, node, 0, position);
  const offset = [x, y, z] as const;
  for (let frameIndex = 1; frameIndex < clip.frameCount; frameIndex++) {
    if (!isSamePlace(offset, nodeTranslation(clip, node, frameIndex, position))) return node;
  }
  return { ...node, offset, slides: false, rest: parent < 0 ? rest : { ...rest, translation: offset } };
}

/**
 * The skeleton's joints, depth first, each followed by its tips. An ASF bone's far end gets no node where a
 * child always starts there. With `hasOneRoot`, several roots go under an added one.
 */
export function rigOf(clip: SkeletonClip, hasOneRoot = false): RigNode[] {
  const { joints, namedPoint } = clip.skeleton;
  const children = childrenOf(clip.skeleton);
  const roots = joints.flatMap(({ parent }, index) => (parent < 0 ? [index] : []));
  const nodes = hasOneRoot && roots.length > 1 ? [addedRoot('Root')] : [];
  const pending = roots.reverse().map((jointIndex) => ({ jointIndex, parent: nodes.length - 1 }));
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { jointIndex } = next;
    const joint = joints[jointIndex];
    const { name, offset, tips } = joint;
    const parent = nodes.length;
    const stretch = joint.parent < 0 ? undefined : stretchOf(joints[joint.parent]);
    nodes.push(createNode(clip, { ...next, name, joint, offset, stretch }));
    const isTipMarked =
      namedPoint === 'tip' &&
      children[jointIndex].some((child) => !joints[child].channels.some(isTranslation));
    for (const tip of isTipMarked ? [] : tips) {
      nodes.push(
        createNode(clip, { name: `${name}_end`, parent, jointIndex, offset: tip, stretch: stretchOf(joint) }),
      );
    }
    for (const child of children[jointIndex].toReversed()) pending.push({ jointIndex: child, parent });
  }
  return nodes;
}
