import { quat, vec3 } from 'gl-matrix';
import type { UpAxis } from '../../model/clip';

/** The least turn that takes `up` to +Y. For +Z that is the one Blender undoes; for −Y, half a turn about X. */
export function turnToYUp({ axis, sign }: UpAxis): quat {
  if (axis === 1) return sign > 0 ? [0, 0, 0, 1] : [1, 0, 0, 0];
  const sine = sign * Math.SQRT1_2;
  return axis === 0 ? [0, 0, sine, Math.SQRT1_2] : [-sine, 0, 0, Math.SQRT1_2];
}

/** Such as `(x, z, −y)`. */
export function turnText(turn: quat): string {
  const back = quat.conjugate([0, 0, 0, 1], turn);
  const parts = [0, 1, 2].map((axis) => {
    const source = Array.from(vec3.transformQuat([0, 0, 0], [0, 0, 0].with(axis, 1), back), Math.round);
    const index = source.findIndex((part) => part !== 0);
    return (source[index] < 0 ? '−' : '') + 'xyz'[index];
  });
  return `(${parts.join(', ')})`;
}
