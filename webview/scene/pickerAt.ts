import { Ray } from 'three';
import type { SceneFrame } from './layer';
import { Picker } from './picker';
import { isOrthographic } from './sceneCamera';

const PICK_SLACK_PIXELS = 7;

/** Picks along the line of sight through a place in the canvas, in CSS pixels. */
export function pickerAt(frame: SceneFrame, x: number, y: number): Picker {
  const { camera, width, height } = frame;
  const ray = new Ray();
  ray.origin.set((x / width) * 2 - 1, 1 - (y / height) * 2, -1);
  ray.direction.copy(ray.origin).setZ(0).unproject(camera).sub(ray.origin.unproject(camera)).normalize();
  if (isOrthographic(camera)) return new Picker(ray, PICK_SLACK_PIXELS * frame.metresPerPixel, 'metres');
  ray.origin.copy(camera.position);
  return new Picker(ray, (PICK_SLACK_PIXELS * camera.fov * Math.PI) / 180 / height, 'radians');
}
