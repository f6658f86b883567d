import { linkOf, type Link } from './linkEdits';

/** Frames of x, y, z for each point, in metres; NaN in gaps. */
export type Samples = readonly Float32Array[];

export interface SteadyPair {
  readonly link: Link;
  readonly lengthMetres: number;
  /** How far the length ranges, the extreme tenths aside. */
  readonly spreadMetres: number;
}

/** Measuring just each marker's nearest keeps the work in step with the marker count. */
const NEIGHBOURS = 24;
/** A little more than a tall person's thigh or trunk. */
const LONGEST_METRES = 0.65;
/** Skin slides, and a marker near a joint swings round it. */
const SLACK_METRES = 0.012;
const SLACK_SHARE = 0.12;
const MIN_SHARED_SAMPLES = 3;

function squaredDistance(frame: Float32Array, one: number, other: number): number {
  const x = frame[one * 3] - frame[other * 3];
  const y = frame[one * 3 + 1] - frame[other * 3 + 1];
  const z = frame[one * 3 + 2] - frame[other * 3 + 2];
  return x * x + y * y + z * z;
}

function nearest(frame: Float32Array, members: readonly number[], position: number): number[] {
  const found: number[] = [];
  const squares: number[] = [];
  let reach = LONGEST_METRES ** 2;
  // Markers listed together tend to lie together, so starting there shortens the reach soonest.
  for (let step = 1; step < members.length; step++) {
    const offset = step % 2 === 1 ? (step + 1) >> 1 : members.length - (step >> 1);
    const other = members[(position + offset) % members.length];
    const squared = squaredDistance(frame, members[position], other);
    if (!(squared < reach)) continue;
    let at = Math.min(found.length, NEIGHBOURS - 1);
    for (; at > 0 && squares[at - 1] > squared; at--) {
      found[at] = found[at - 1];
      squares[at] = squares[at - 1];
    }
    found[at] = other;
    squares[at] = squared;
    if (found.length === NEIGHBOURS) reach = squares[NEIGHBOURS - 1];
  }
  return found;
}

/** The pairs of nearby markers whose distance changes little. */
export function steadyPairs(samples: Samples, members: readonly number[]): SteadyPair[] {
  const fullestFirst = samples
    .map((frame) => ({ frame, count: members.filter((point) => !Number.isNaN(frame[point * 3])).length }))
    .sort((one, other) => other.count - one.count);
  const lengths = new Float32Array(samples.length);
  const tried = new Set<number>();
  const pairs: SteadyPair[] = [];
  for (const [position, point] of members.entries()) {
    const seen = fullestFirst.find(({ frame }) => !Number.isNaN(frame[point * 3]))?.frame;
    if (!seen) continue;
    for (const other of nearest(seen, members, position)) {
      const link = linkOf(point, other);
      const key = link[0] * seen.length + link[1];
      if (tried.has(key)) continue;
      tried.add(key);
      let count = 0;
      for (const frame of samples) {
        const squared = squaredDistance(frame, point, other);
        if (!Number.isNaN(squared)) lengths[count++] = Math.sqrt(squared);
      }
      if (count < Math.min(MIN_SHARED_SAMPLES, samples.length)) continue;
      lengths.subarray(0, count).sort();
      const tenth = Math.floor(count / 10);
      const lengthMetres = lengths[count >> 1];
      const spreadMetres = lengths[count - 1 - tenth] - lengths[tenth];
      if (spreadMetres <= SLACK_METRES + SLACK_SHARE * lengthMetres) {
        pairs.push({ link, lengthMetres, spreadMetres });
      }
    }
  }
  return pairs;
}
