import { setChannelRotation } from '../../src/core/model/euler';
import type { Axis, Channel, Quat, Skeleton, Vec3 } from '../../src/core/model/skeleton';
import { compose, inverse } from './geometry';

/** Channels from their names, in BVH's spelling (`Zrotation`) or Acclaim's (`rz`). */
export function channelsNamed(names: string): Channel[] {
  return (names.match(/\S+/g) ?? []).map((name) => ({
    name,
    kind: /position|^t/i.test(name) ? 'translation' : 'rotation',
    axis: 'xyz'.indexOf(name.toLowerCase().replace(/[^xyz]/g, '')) as Axis,
  }));
}

/** The values of a frame that has the root at `position`, and each joint turned as given in the world. */
export function frameValues(
  skeleton: Skeleton,
  position: Vec3,
  rotations: readonly Quat[],
  previous: readonly number[] = Array<number>(skeleton.columnCount).fill(0),
): number[] {
  const values = [...previous];
  skeleton.joints.forEach((joint, index) => {
    const { name, parent, before, after, channels, firstColumn } = joint;
    let turn = parent < 0 ? rotations[index] : compose(inverse(rotations[parent]), rotations[index]);
    if (before && after) turn = compose(inverse(before), turn, inverse(after));
    const missed = setChannelRotation(skeleton, joint, turn, values, 0);
    if (!(missed < 1e-5)) throw new Error(`The channels of ${name} miss its rotation by ${missed} rad.`);
    channels.forEach(({ kind, axis }, i) => {
      if (kind === 'translation') values[firstColumn + i] = position[axis];
    });
  });
  return values;
}

/** Numbers with a space between, and no minus sign on a zero. */
export function formatNumbers(values: readonly number[], decimals: number): string {
  return values.map((value) => Number(value.toFixed(decimals)).toFixed(decimals)).join(' ');
}
