import { Raycaster, Vector2 } from 'three';
import type { SceneFrame } from './layer';
import { Picker } from './picker';

const PICK_SLACK_PIXELS = 7;

/** Picks along the line of sight through a place in the canvas, in CSS pixels. */
export function pickerAt({ camera, width, height }: SceneFrame, x: number, y: number): Picker {
  const caster = new Raycaster();
  caster.setFromCamera(new Vector2((x / width) * 2 - 1, 1 - (y / height) * 2), camera);
  return new Picker(caster.ray, (PICK_SLACK_PIXELS * camera.fov * Math.PI) / 180 / height);
}
