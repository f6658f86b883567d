import type { Figure } from './figure';

/** A person's height, as a share of the longest way through their bones, from a toe to a finger. */
const HEIGHT_PER_SPAN = 0.75;

/** Joints that bones connect. A file can hold several. */
export interface Body {
  /** Parents come first. */
  readonly joints: number[];
  sizeMetres: number;
}

/** A posed skeleton's lengths, in metres. */
export interface Measures {
  /** Per bone. */
  readonly lengths: readonly number[];
  /** Per node: the length of the longest chain that hangs from it. */
  readonly reaches: Float32Array;
  /** Per joint: the indices of its bones. */
  readonly bonesFrom: readonly (readonly number[])[];
  /** Per joint that has a bone or ends one. */
  readonly bodyOf: readonly Body[];
  readonly bodies: readonly Body[];
}

export function measureBodies({ bones, nodes, sizeMetres }: Figure, jointCount: number): Measures {
  const bodies: Body[] = [];
  const bodyOf: Body[] = [];
  const bonesFrom = Array.from({ length: jointCount }, (): number[] => []);
  bones.forEach(({ joint, endNode }, bone) => {
    if (!bodyOf[joint]) bodies.push((bodyOf[joint] = { joints: [joint], sizeMetres: 0 }));
    if (endNode < jointCount) (bodyOf[endNode] = bodyOf[joint]).joints.push(endNode);
    bonesFrom[joint].push(bone);
  });

  const lengths = bones.map(({ joint, endNode }) => nodes[joint].distanceTo(nodes[endNode]));
  const reaches = new Float32Array(nodes.length);
  for (let bone = bones.length - 1; bone >= 0; bone--) {
    const { joint, endNode } = bones[bone];
    const reach = lengths[bone] + reaches[endNode];
    const body = bodyOf[joint];
    body.sizeMetres = Math.max(body.sizeMetres, (reach + reaches[joint]) * HEIGHT_PER_SPAN);
    reaches[joint] = Math.max(reaches[joint], reach);
  }
  // The figure's size spans all of its bodies and the room between them.
  for (const body of bodies) {
    body.sizeMetres = bodies.length > 1 ? Math.min(body.sizeMetres || sizeMetres, sizeMetres) : sizeMetres;
  }
  return { lengths, reaches, bonesFrom, bodyOf, bodies };
}
