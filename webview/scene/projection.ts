import type { Vector3 } from 'three';
import type { SceneFrame } from './layer';

/** Turns a scene point into CSS pixels from the canvas's top left, in place; false if it is out of view. */
export function toScreen(point: Vector3, { camera, width, height }: SceneFrame): boolean {
  const { x, y, z } = point.project(camera);
  point.set(((x + 1) / 2) * width, ((1 - y) / 2) * height, z);
  return Math.abs(x) <= 1 && Math.abs(y) <= 1 && Math.abs(z) <= 1;
}
