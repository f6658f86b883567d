import { Box3, Vector3, type PerspectiveCamera } from 'three';
import type { Subject } from './layer';
import { isOrthographic } from './sceneCamera';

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
  box.makeEmpty();
  for (let node = 0; node < figure.nodes.length; node++) {
    if (figure.isFramed(node)) box.expandByPoint(figure.nodes[node]);
  }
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
export function retreatToFit(
  figure: Subject,
  camera: PerspectiveCamera,
  share: number,
  portion = 1,
): boolean {
  const slopeY = Math.tan((camera.fov * Math.PI) / 360) * share;
  const slopeX = slopeY * camera.aspect;
  const padding = PADDING * figure.sizeMetres;
  const headroom = headroomOf(figure);
  const footroom = footroomOf(figure);
  let retreat = -Infinity;
  camera.updateMatrixWorld();
  for (let node = 0; node < figure.nodes.length; node++) {
    if (!figure.isFramed(node)) continue;
    const { x, y, z } = point.copy(figure.nodes[node]).applyMatrix4(camera.matrixWorldInverse);
    const height = Math.max(footroom - y, y + headroom);
    // Without perspective, every node is drawn at the scale of the target.
    const depth = isOrthographic(camera) ? camera.targetDistance : -z;
    retreat = Math.max(
      retreat,
      (Math.abs(x) + padding) / slopeX - depth,
      (height + padding) / slopeY - depth,
    );
  }
  if (retreat > 0) camera.translateZ(retreat * portion);
  return retreat > 0;
}

export function isAnyInView(figure: Subject, camera: PerspectiveCamera): boolean {
  camera.updateMatrixWorld();
  for (let node = 0; node < figure.nodes.length; node++) {
    if (!figure.isFramed(node)) continue;
    const { x, y, z } = point.copy(figure.nodes[node]).project(camera);
    if (Math.abs(x) < 0.9 && Math.abs(y) < 0.9 && Math.abs(z) < 1) return true;
  }
  return false;
}
