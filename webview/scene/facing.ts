import { Vector3 } from 'three';
import { bodyPartOf, type BodyPart } from '../../src/core/analysis/placement/bodyParts';
import { itemNameOf } from '../figure/clipFacts';
import type { Figure } from '../figure/figure';
import { markerFacts } from '../markers/markerFacts';

/** Limbs swing too far to say where a body faces. */
const TRUNK: readonly (BodyPart | undefined)[] = ['pelvis', 'shoulder'];
const QUARTER_TURN = Math.PI / 2;
/** A walker's trunk twists by less than this, so their side view is the same in every frame. */
const SWAY_RADIANS = Math.PI / 9;

/** Where the figure faces in this frame, in radians about Y from +Z; without sides, where it does at the start. */
export function facingOf(figure: Figure): number {
  const { clip, space, nodes } = figure;
  const { ofPoint } = markerFacts(clip).subjects;
  const [left, right] = (['left', 'right'] as const).map((side) => {
    const trunk = [...clip.placement.sides.keys()].filter((index) => {
      if (clip.placement.sides[index] !== side || !figure.isFramed(index) || ofPoint[index] > 0) return false;
      const part = bodyPartOf(itemNameOf(clip, index));
      // A joint named for the thigh sits at the hip.
      return TRUNK.includes(part) || (part === 'thigh' && clip.figure.kind === 'skeleton');
    });
    return trunk.reduce((sum, index) => sum.add(nodes[index]), new Vector3()).divideScalar(trunk.length);
  });
  const { x, z } = left.sub(right);
  if (!(Math.hypot(x, z) > 0.01 * figure.sizeMetres)) return space.heading;
  const facing = Math.atan2(-z, x);
  // A lab's walkway usually runs along one of the file's axes.
  const alongGrid = Math.round(facing / QUARTER_TURN) * QUARTER_TURN;
  if (Math.abs(facing - alongGrid) < SWAY_RADIANS) return alongGrid;
  return Math.cos(facing - space.heading) > Math.cos(SWAY_RADIANS) ? space.heading : facing;
}
