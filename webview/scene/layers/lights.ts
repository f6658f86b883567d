import { DirectionalLight, Group, HemisphereLight } from 'three';
import type { Layer } from '../layer';

/** Radians from where the figure faces: the sun is on the far side from the camera, so the shadow shows. */
const SUN_AZIMUTH = -0.55;
const SUN_ELEVATION = 1.02;

/** A sun that travels with the figure and casts its shadow, a sky, and a fill light at the camera. */
export function lightsLayer(): Layer {
  const sun = new DirectionalLight(0xfff6ea, 1.9);
  sun.castShadow = true;
  sun.shadow.mapSize.set(1024, 1024);
  sun.shadow.radius = 4;
  const fill = new DirectionalLight(0xeaf2ff, 0.75);
  const sky = new HemisphereLight(0xffffff, 0x55555e, 1.15);

  return {
    object: new Group().add(sun, sun.target, fill, fill.target, sky),
    update({ camera, target }, { centre, sizeMetres, space }) {
      const distance = sizeMetres * 3;
      sun.target.position.copy(centre);
      sun.position
        .setFromSphericalCoords(distance, Math.PI / 2 - SUN_ELEVATION, space.heading + SUN_AZIMUTH)
        .add(centre);
      const box = sun.shadow.camera;
      box.right = box.top = sizeMetres * 1.25;
      box.left = box.bottom = -box.right;
      box.near = sizeMetres;
      box.far = 2 * (distance + Math.abs(centre.y));
      box.updateProjectionMatrix();
      fill.position.copy(camera.position);
      fill.target.position.copy(target);
    },
  };
}
