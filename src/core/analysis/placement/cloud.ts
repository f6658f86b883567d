import { median } from '../../model/arithmetic';
import type { UpAxis } from '../../model/clipBase';
import { AXES, type Vec3 } from '../../model/skeleton';
import type { BodyPart } from './bodyParts';

/** One frame's points: by joint or point index, then a skeleton's tips. Undefined where there is none. */
export type Cloud = readonly (Vec3 | undefined)[];

export function pointsOf(cloud: Cloud): Vec3[] {
  return cloud.filter((point) => point !== undefined);
}

/** The points that are named for a part. `parts` is by joint or point index. */
export function pointsOfPart(cloud: Cloud, parts: readonly (BodyPart | undefined)[], part: BodyPart): Vec3[] {
  return pointsOf(cloud.filter((_, index) => parts[index] === part));
}

/** The least and greatest coordinates of a cloud. */
export interface Box {
  readonly least: Vec3;
  readonly most: Vec3;
}

export function boxOf(cloud: Cloud): Box {
  const least: [number, number, number] = [Infinity, Infinity, Infinity];
  const most: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const point of cloud) {
    for (let axis = 0; point && axis < 3; axis++) {
      least[axis] = Math.min(least[axis], point[axis]);
      most[axis] = Math.max(most[axis], point[axis]);
    }
  }
  return { least, most };
}

/** The height of a box's underside. */
export function bottomOf({ least, most }: Box, { axis, sign }: UpAxis): number {
  return sign > 0 ? least[axis] : -most[axis];
}

/** The sides of the box around a cloud that has points. */
export function extentsOf(cloud: Cloud): number[] {
  const { least, most } = boxOf(cloud);
  return AXES.map((axis) => most[axis] - least[axis]);
}

/** The usual largest extent of one frame. */
export function sizeOf(clouds: readonly Cloud[]): number {
  return median(clouds.map((cloud) => Math.max(0, ...extentsOf(cloud))));
}
