import { t } from '@vscode/l10n';
import { quat, vec3 } from 'gl-matrix';
import { isTranslation } from '../../model/channels';
import type { SkeletonClip } from '../../model/clip';
import { localTranslation } from '../../model/kinematics';
import { Refusal } from '../../model/refusal';
import { childrenOf, hasScale, type Joint, type Vec3 } from '../../model/skeleton';
import { localRotation } from '../../model/localPose';

/** A joint or a tip as other programs know them: a translation and a rotation in the parent's frame. */
export interface RigNode {
  /** May repeat or be empty. */
  readonly name: string;
  /** An index below the node's own, or -1. */
  readonly parent: number;
  /** The index of the joint that the node is, or is a tip of; -1 for a root that was added. */
  readonly jointIndex: number;
  /** Undefined for a tip and for an added root. */
  readonly joint?: Joint;
  /** The translation at rest. Unless the node `slides`, it is that of every frame too. */
  readonly offset: Vec3;
  readonly slides: boolean;
  /** The column that lengthens the parent's bone, and the unit vector along that bone. */
  readonly stretch?: { readonly column: number; readonly direction: Vec3 };
}

const position = new Float64Array(3);

export function nodeTranslation(clip: SkeletonClip, node: RigNode, frameIndex: number, out: vec3): vec3 {
  const { joint, offset, slides, stretch } = node;
  if (!slides) return vec3.copy(out, offset);
  const start = frameIndex * clip.skeleton.columnCount;
  if (joint) localTranslation(joint, clip.values, start, out);
  else vec3.copy(out, offset);
  return stretch ? vec3.scaleAndAdd(out, out, stretch.direction, clip.values[start + stretch.column]) : out;
}

export function nodeRotation(clip: SkeletonClip, { joint }: RigNode, frameIndex: number, out: quat): quat {
  return joint ? localRotation(clip, joint, frameIndex * clip.skeleton.columnCount, out) : quat.identity(out);
}

function stretchOf({ channels, firstColumn, tips }: Joint): RigNode['stretch'] {
  const channel = channels.findIndex(({ kind }) => kind === 'stretch');
  if (channel < 0 || tips.length === 0) return undefined;
  const [x, y, z] = vec3.normalize(position, tips[0]);
  return { column: firstColumn + channel, direction: [x, y, z] };
}

/** Position channels that never change become the node's offset. */
function settled(clip: SkeletonClip, node: Omit<RigNode, 'slides'>): RigNode {
  if (clip.frameCount === 0 || !(node.stretch || node.joint?.channels.some(isTranslation)))
    return { ...node, slides: false };
  const sliding = { ...node, slides: true };
  const [x, y, z] = nodeTranslation(clip, sliding, 0, position);
  const offset = [x, y, z] as const;
  for (let frameIndex = 1; frameIndex < clip.frameCount; frameIndex++) {
    if (!vec3.exactEquals(offset, nodeTranslation(clip, sliding, frameIndex, position))) return sliding;
  }
  return { ...node, offset, slides: false };
}

/**
 * The skeleton's joints, depth first, each followed by its tips. An ASF bone's far end gets no node where a
 * child always starts there. With `hasOneRoot`, several roots go under an added one.
 */
export function rigOf(clip: SkeletonClip, hasOneRoot = false): RigNode[] {
  if (hasScale(clip.skeleton))
    throw new Refusal('export', t`Scaled joints cannot be written as a rig. Try .c3d or .npz.`);
  const { joints, namedPoint } = clip.skeleton;
  const children = childrenOf(clip.skeleton);
  const roots = joints.flatMap(({ parent }, index) => (parent < 0 ? [index] : []));
  const nodes: RigNode[] = [];
  if (hasOneRoot && roots.length > 1)
    nodes.push({ name: 'Root', parent: -1, jointIndex: -1, offset: [0, 0, 0], slides: false });
  const pending = roots.reverse().map((jointIndex) => ({ jointIndex, parent: nodes.length - 1 }));
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { jointIndex } = next;
    const joint = joints[jointIndex];
    const { name, offset, tips } = joint;
    const parent = nodes.length;
    const stretch = joint.parent < 0 ? undefined : stretchOf(joints[joint.parent]);
    nodes.push(settled(clip, { ...next, name, joint, offset, stretch }));
    const isTipMarked =
      namedPoint === 'tip' &&
      children[jointIndex].some((child) => !joints[child].channels.some(isTranslation));
    for (const tip of isTipMarked ? [] : tips) {
      nodes.push(
        settled(clip, { name: `${name}_end`, parent, jointIndex, offset: tip, stretch: stretchOf(joint) }),
      );
    }
    for (const child of children[jointIndex].toReversed()) pending.push({ jointIndex: child, parent });
  }
  return nodes;
}
