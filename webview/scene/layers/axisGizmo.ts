import { Vector3 } from 'three';
import type { Layer } from '../layer';

const ARM_PIXELS = 22;
const CAP_PIXELS = 7;
const INSET_PIXELS = 38;
const AXES = [
  { letter: 'X', role: 'x' },
  { letter: 'Y', role: 'y' },
  { letter: 'Z', role: 'z' },
] as const;

/** The file's own axes, in the bottom left corner. */
export function axisGizmoLayer(): Layer {
  const arms = AXES.map(() => new Vector3());
  return {
    paint(context, { camera, palette, height }, { space }) {
      for (let axis = 0; axis < 3; axis++) {
        arms[axis].setScalar(0).setComponent(axis, 1).applyQuaternion(space.rotation);
        arms[axis].transformDirection(camera.matrixWorldInverse);
      }
      context.font = palette.font;
      context.textAlign = 'center';
      context.textBaseline = 'middle';
      context.lineWidth = 2;
      for (let drawn = 0; drawn < 3; drawn++) {
        let furthest = 0;
        for (let axis = 1; axis < 3; axis++) if (arms[axis].z < arms[furthest].z) furthest = axis;
        // In whole pixels, as a fraction that is passed to `fillText` is boxed.
        const x = Math.round(INSET_PIXELS + arms[furthest].x * ARM_PIXELS);
        const y = Math.round(height - INSET_PIXELS - arms[furthest].y * ARM_PIXELS);
        arms[furthest].z = Infinity;
        context.strokeStyle = context.fillStyle = palette.css[AXES[furthest].role];
        context.beginPath();
        context.moveTo(INSET_PIXELS, height - INSET_PIXELS);
        context.lineTo(x, y);
        context.stroke();
        context.beginPath();
        context.arc(x, y, CAP_PIXELS, 0, Math.PI * 2);
        context.fill();
        context.fillStyle = palette.css.background;
        context.fillText(AXES[furthest].letter, x, y);
      }
    },
  };
}
