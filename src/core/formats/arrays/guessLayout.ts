import { mean, median, sum } from '../../model/arithmetic';
import { type Layout, LAYOUTS } from './layouts';

/** A few frames, each joints × 3. */
export type Poses = readonly Float32Array[];

/** A noisy model output scores about 0.2; rotations, or joints in another order, 0.5 and more. */
const MAX_MISFIT = 0.35;
/** People's proportions differ, and so do the places where data sets put a joint. */
const PROPORTION_SLACK = 0.15;

/** A bone's median length and how far it strays from that on average; undefined if it is never whole. */
export function measureBone(
  poses: Poses,
  from: number,
  to: number,
): { length: number; stray: number } | undefined {
  const lengths = poses
    .map((pose) => Math.hypot(...[0, 1, 2].map((axis) => pose[from * 3 + axis] - pose[to * 3 + axis])))
    .filter(Number.isFinite);
  if (lengths.length === 0) return undefined;
  const length = median(lengths);
  return { length, stray: mean(lengths.map((each) => Math.abs(each - length))) };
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
  const change = sum(measured.map(({ stray }) => stray)) / total;
  const lopsided = measured.map(
    ({ key, length }) => length - (lengths.get(key.replaceAll('left', 'right')) ?? length),
  );
  const odd = sum(measured.map(({ length, usual }) => Math.abs(length / total - usual / usualTotal)));
  return change + (2 * sum(lopsided.map(Math.abs))) / total + Math.max(0, odd - PROPORTION_SLACK);
}

/** The usual layout whose bones behave most like bones in these poses, if any does. */
export function guessLayout(poses: Poses): { layout: Layout; misfit: number } | undefined {
  return LAYOUTS.filter(({ names }) => names.length * 3 === poses.at(0)?.length)
    .map((layout) => ({ layout, misfit: misfitOf(layout, poses) }))
    .filter(({ misfit }) => misfit <= MAX_MISFIT)
    .sort((one, other) => one.misfit - other.misfit)
    .at(0);
}
