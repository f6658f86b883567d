import { vec3 } from 'gl-matrix';
import type { SkeletonClip } from '../../model/clip';
import type { Axis, Vec3 } from '../../model/skeleton';
import { float32Text } from '../writing/float32Text';
import { nodeTranslation, type RigNode } from '../writing/rig';

/** A node as a block of the hierarchy. */
export interface Block {
  readonly node: RigNode;
  readonly name: string;
  readonly hasPosition: boolean;
  /** The rotation channels; none for an End Site. */
  readonly axes: readonly Axis[];
}

/** Deeper blocks are indented no further, or a long chain's text would grow with its square. */
const DEEPEST_INDENT = 64;

function offsetOf(clip: SkeletonClip, node: RigNode): Vec3 {
  if (clip.frameCount === 0) return node.offset;
  // Some readers add the root's position to its OFFSET, and others replace it.
  if (node.parent < 0) return [0, 0, 0];
  // A position far shorter than the OFFSET would be taken for a displacement: see `holdsDisplacements`.
  const [x, y, z] = nodeTranslation(clip, node, 0, new Float64Array(3));
  return Math.hypot(x, y, z) < vec3.length(node.offset) / 5 ? [x, y, z] : node.offset;
}

export function hierarchyText(clip: SkeletonClip, blocks: readonly Block[]): string {
  let text = 'HIERARCHY\n';
  const open: number[] = [];
  const write = (line: string): void => {
    text += `${'\t'.repeat(Math.min(open.length, DEEPEST_INDENT))}${line}\n`;
  };
  const closeTo = (parent: number): void => {
    while ((open.at(-1) ?? -1) !== parent) {
      open.pop();
      write('}');
    }
  };
  blocks.forEach(({ node, name, hasPosition, axes }, index) => {
    closeTo(node.parent);
    write(axes.length === 0 ? 'End Site' : `${node.parent < 0 ? 'ROOT' : 'JOINT'} ${name}`);
    write('{');
    open.push(index);
    write(`OFFSET ${offsetOf(clip, node).map(float32Text).join(' ')}`);
    const rotations = axes.map((axis) => `${'XYZ'[axis]}rotation`).join(' ');
    if (axes.length > 0)
      write(`CHANNELS ${hasPosition ? '6 Xposition Yposition Zposition' : '3'} ${rotations}`);
  });
  closeTo(-1);
  return text;
}
