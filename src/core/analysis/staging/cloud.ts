import type { UpAxis } from '../../model/clip';
import type { Vec3 } from '../../model/skeleton';

/** One frame's points: by joint or point index, then a skeleton's tips. Undefined where there is none. */
export type Cloud = readonly (Vec3 | undefined)[];

export const AXES = [0, 1, 2] as const;

export function pointsOf(cloud: Cloud): Vec3[] {
  return cloud.filter((point) => point !== undefined);
}

export function directionOf({ axis, sign }: UpAxis): [number, number, number] {
  const direction: [number, number, number] = [0, 0, 0];
  direction[axis] = sign;
  return direction;
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
}

/** The value that `share` of the others lie below; 0 if there are none. */
export function quantile(values: readonly number[], share: number): number {
  return Float64Array.from(values).sort()[Math.round((values.length - 1) * share)] ?? 0;
}

export function centreOf(points: readonly Vec3[]): Vec3 {
  const [x, y, z] = AXES.map((axis) => mean(points.map((point) => point[axis])));
  return [x, y, z];
}

export function lowestOf(cloud: Cloud, { axis, sign }: UpAxis): number {
  return cloud.reduce((lowest, point) => (point ? Math.min(lowest, point[axis] * sign) : lowest), Infinity);
}

/** The sides of the box around a cloud that has points. */
export function extentsOf(cloud: Cloud): number[] {
  return AXES.map((axis) => -lowestOf(cloud, { axis, sign: -1 }) - lowestOf(cloud, { axis, sign: 1 }));
}

/** The usual largest extent of one frame. */
export function sizeOf(clouds: readonly Cloud[]): number {
  return quantile(
    clouds.map((cloud) => Math.max(0, ...extentsOf(cloud))),
    0.5,
  );
}
