// Which usual order of joints some poses have, by how well its bones fit them.
import { vec3 } from 'gl-matrix';
import { mean, median, sum } from '../../../model/arithmetic';
import { cross, minus } from '../../../model/geometry';
import { type Layout, LAYOUTS } from './layouts';

/** A few frames, each joints × 3. */
export type Poses = readonly Float32Array[];

/** A noisy model output scores about 0.2; rotations, or joints in another order, 0.5 and more. */
const MAX_MISFIT = 0.35;
/** People's proportions differ, and so do the places where data sets put a joint. */
const PROPORTION_SLACK = 0.15;

/** A bone's median length and its mean deviation from that; undefined if it is never whole. */
export function measureBone(
  poses: Poses,
  from: number,
  to: number,
): { length: number; deviation: number } | undefined {
  const lengths = poses
    .map((pose) => Math.hypot(...[0, 1, 2].map((axis) => pose[from * 3 + axis] - pose[to * 3 + axis])))
    .filter(Number.isFinite);
  if (lengths.length === 0) return undefined;
  const length = median(lengths);
  return { length, deviation: mean(lengths.map((each) => Math.abs(each - length))) };
}

/** How much the bones change in length, differ between the sides and depart from a person's, as shares of their sum. */
function misfitOf({ names, bones }: Layout, poses: Poses): number {
  const measured = bones.flatMap(([from, to, usual]) => {
    const bone = measureBone(poses, from, to);
    return bone ? [{ ...bone, usual, key: `${names[from]} ${names[to]}` }] : [];
  });
  if (measured.length < bones.length / 2) return Infinity;
  const total = sum(measured.map(({ length }) => length));
  const usualTotal = sum(measured.map(({ usual }) => usual));
  const lengths = new Map(measured.map(({ key, length }) => [key, length]));
  const change = sum(measured.map(({ deviation }) => deviation)) / total;
  const asymmetries = measured.map(
    ({ key, length }) => length - (lengths.get(key.replaceAll('left', 'right')) ?? length),
  );
  const disproportion = sum(
    measured.map(({ length, usual }) => Math.abs(length / total - usual / usualTotal)),
  );
  return (
    change + (2 * sum(asymmetries.map(Math.abs))) / total + Math.max(0, disproportion - PROPORTION_SLACK)
  );
}

/** Whether what a layout calls the left hip is on the right of a figure that faces the way of its feet. */
function hasSidesSwapped({ names }: Layout, poses: Poses): boolean {
  const turns = poses.map((pose) => {
    const at = (name: string): Float32Array => pose.subarray(names.indexOf(name) * 3);
    const between = (from: string, to: string): vec3 => minus(at(to), at(from));
    const left = cross(between('pelvis', 'neck'), between('left_ankle', 'left_toe'));
    return Math.sign(vec3.dot(left, between('right_hip', 'left_hip'))) || 0;
  });
  return sum(turns) < 0;
}

/** The usual layout whose bones behave most like bones in these poses, if any does. */
export function guessLayout(poses: Poses): { layout: Layout; misfit: number } | undefined {
  return LAYOUTS.filter(({ names }) => names.length * 3 === poses.at(0)?.length)
    .map((layout) => ({ layout, misfit: misfitOf(layout, poses) }))
    .filter(({ misfit }) => misfit <= MAX_MISFIT)
    .sort((one, other) =>
      // Two layouts fit alike where they differ in their sides alone.
      Math.abs(one.misfit - other.misfit) > 1e-9
        ? one.misfit - other.misfit
        : Number(hasSidesSwapped(one.layout, poses)) - Number(hasSidesSwapped(other.layout, poses)),
    )
    .at(0);
}
