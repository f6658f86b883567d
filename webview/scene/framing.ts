import { Box3, Vector3 } from 'three';
import { type BodyPart, bodyPartOf } from '../../src/core/analysis/placement/bodyParts';
import { itemNameOf } from '../figure/clipFacts';
import type { Figure } from '../figure/figure';
import { markerFacts } from '../figure/markerFacts';
import type { Subject } from './layer';
import type { SceneCamera } from './sceneCamera';

/** Room around the nodes for what is drawn on them, as a share of the figure's size. */
const PADDING = 0.05;
/** The further room above them, as a head rises over its joint or its segment's origin. */
const HEADROOM = 0.07;
/** The further room below them, for the plates that a walker steps on. */
const FOOTROOM = 0.1;

const box = new Box3();
const point = new Vector3();

function headroomOf({ clip: { figure, placement }, sizeMetres }: Subject): number {
  if (placement.body) return 2 * HEADROOM * sizeMetres;
  return figure.kind === 'skeleton' || figure.counts.segments > 0 ? HEADROOM * sizeMetres : 0;
}

function footroomOf({ clip: { figure }, sizeMetres }: Subject): number {
  return figure.kind === 'markers' && figure.counts.plates > 0 ? FOOTROOM * sizeMetres : 0;
}

/** The middle of the figure's pose, with the floor under it if that is near. */
export function middleOf(figure: Subject, out: Vector3): Vector3 {
  box.setFromPoints(figure.framed);
  if (box.isEmpty()) return out.copy(figure.centre);
  if (box.min.y > 0 && box.min.y < figure.sizeMetres * 0.3) box.min.y = 0;
  box.max.y += headroomOf(figure);
  box.min.y -= footroomOf(figure);
  return box.getCenter(out);
}

/**
 * Backs the camera off along its line of sight, by `portion` of the way to where the pose fills `share` of the
 * view. False if the pose fits already.
 */
export function retreatToFit(figure: Subject, camera: SceneCamera, share: number, portion = 1): boolean {
  const slopeY = Math.tan((camera.fov * Math.PI) / 360) * share;
  const slopeX = slopeY * camera.aspect;
  const padding = PADDING * figure.sizeMetres;
  const headroom = headroomOf(figure);
  const footroom = footroomOf(figure);
  let retreat = -Infinity;
  camera.updateMatrixWorld();
  for (const framed of figure.framed) {
    const { x, y, z } = point.copy(framed).applyMatrix4(camera.matrixWorldInverse);
    const height = Math.max(footroom - y, y + headroom);
    // Without perspective, every node is drawn at the scale of the target.
    const depth = camera.orthographic ? camera.targetDistance : -z;
    retreat = Math.max(
      retreat,
      (Math.abs(x) + padding) / slopeX - depth,
      (height + padding) / slopeY - depth,
    );
  }
  if (retreat > 0) camera.translateZ(retreat * portion);
  return retreat > 0;
}

export function isAnyInView(figure: Subject, camera: SceneCamera): boolean {
  camera.updateMatrixWorld();
  return figure.framed.some((framed) => {
    const { x, y, z } = point.copy(framed).project(camera);
    return Math.abs(x) < 0.9 && Math.abs(y) < 0.9 && Math.abs(z) < 1;
  });
}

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
