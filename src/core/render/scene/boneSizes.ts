import type { Joint } from '../../model/skeleton';
import type { PosedFigure } from './posedFigure';
import { findHeads, type Head, measureBones, nodesInHeads } from './heads';

/** Radii, as shares of the body's size. */
const MAX_RADIUS = 0.027;
const MIN_RADIUS = 0.0035;
const FOOT = 0.017;
const FINGERLESS_HAND = 0.0125;
/** How much of their girth bones keep in front of a mesh. */
const SLIMNESS = 0.42;

/**
 * How thick to draw a posed skeleton, in metres. A bone's girth follows the length of the chain that it
 * carries, which makes thighs stout and fingers fine on any creature, whatever its joints are called.
 */
export class BoneSizes {
  readonly boneRadii: Float32Array;
  /** Per node: the radius of the ball there. */
  readonly nodeRadii: Float32Array;
  /** Per joint: the index of its longest bone, or -1. */
  readonly mainBones: Int32Array;
  readonly heads: readonly Head[];
  /** Per node: 1 where a head is drawn in place of it and of the bone that ends there. */
  readonly inHead: Uint8Array;
  /** Per node: its joint. */
  readonly nodeOwners: readonly number[];

  constructor(figure: PosedFigure, joints: readonly Joint[]) {
    const { bones, nodes } = figure;
    const measures = measureBones(figure, joints.length);
    const { lengths, reaches, bodyOf } = measures;
    const boneCounts = new Uint32Array(joints.length);
    this.mainBones = new Int32Array(joints.length).fill(-1);
    for (let bone = bones.length - 1; bone >= 0; bone--) {
      const { joint } = bones[bone];
      if (lengths[bone] > (lengths[this.mainBones[joint]] ?? 0)) this.mainBones[joint] = bone;
      if (lengths[bone] > 0) boneCounts[joint]++;
    }
    this.nodeOwners = [...joints.keys(), ...joints.flatMap(({ tips }, index) => tips.map(() => index))];
    this.heads = findHeads(figure, joints, measures);
    this.inHead = nodesInHeads(figure, measures, this.heads);

    this.boneRadii = new Float32Array(bones.length);
    this.nodeRadii = new Float32Array(nodes.length).fill(MIN_RADIUS * figure.nodesMetres);
    bones.forEach(({ joint, endNode }, bone) => {
      const { sizeMetres } = bodyOf[joint];
      const reach = (lengths[bone] + reaches[endNode]) / sizeMetres;
      const byReach = MAX_RADIUS * Math.min(1, reach / 0.5) ** 0.72;
      const radius = Math.max(byReach, minRadius(joints[joint].name, boneCounts[joint])) * sizeMetres;
      this.boneRadii[bone] = radius;
      this.nodeRadii[joint] = Math.max(this.nodeRadii[joint], radius * 0.9);
      this.nodeRadii[endNode] = Math.max(
        this.nodeRadii[endNode],
        radius * (endNode < joints.length ? 0.78 : 0.64),
      );
    });
  }
}

/** For bones that are drawn in front of a mesh: slim, and headless. */
export function slimSizes(sizes: BoneSizes): BoneSizes {
  return {
    ...sizes,
    boneRadii: sizes.boneRadii.map((radius) => radius * SLIMNESS),
    nodeRadii: sizes.nodeRadii.map((radius) => radius * SLIMNESS),
    heads: [],
    inHead: new Uint8Array(sizes.inHead.length),
  };
}

function minRadius(name: string, boneCount: number): number {
  if (/foot|ankle|toe(base|s)?(_?[lr])?$/i.test(name)) return FOOT;
  if (/neck/i.test(name)) return FINGERLESS_HAND;
  return boneCount === 1 && /(hand|wrist)([_.]?[lr])?$/i.test(name) ? FINGERLESS_HAND : MIN_RADIUS;
}
