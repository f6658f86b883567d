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
  return {
    paint(context, { camera, palette, height }, { space }) {
      const arms = AXES.map((axis, index) => {
        const arm = new Vector3().setComponent(index, 1).applyQuaternion(space.rotation);
        return { ...axis, arm: arm.transformDirection(camera.matrixWorldInverse) };
      });
      context.font = palette.font;
      context.textAlign = 'center';
      context.textBaseline = 'middle';
      context.lineWidth = 2;
      for (const { letter, role, arm } of arms.sort((a, b) => a.arm.z - b.arm.z)) {
        const x = Math.round(INSET_PIXELS + arm.x * ARM_PIXELS);
        const y = Math.round(height - INSET_PIXELS - arm.y * ARM_PIXELS);
        context.strokeStyle = context.fillStyle = palette.css[role];
        context.beginPath();
        context.moveTo(INSET_PIXELS, height - INSET_PIXELS);
        context.lineTo(x, y);
        context.stroke();
        context.beginPath();
        context.arc(x, y, CAP_PIXELS, 0, Math.PI * 2);
        context.fill();
        context.fillStyle = palette.css.background;
        context.fillText(letter, x, y);
      }
    },
  };
}
