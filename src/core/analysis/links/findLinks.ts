import { spreadIndices } from '../../model/frames';
import type { MarkerTrial } from '../../model/markerTrial';
import type { Side } from '../../model/placement';
import { withSource } from '../../model/wording';
import { derivedPoints } from './derivedPoints';
import { type Link, linkOf } from './linkEdits';
import { presetLinks } from './presetLinks';
import { subjectsOf } from './subjects';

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
function steadyPairs(samples: Samples, members: readonly number[]): SteadyPair[] {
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

/** A link costs its spread plus this share of its length, so that of two rigid ones the shorter wins. */
const LENGTH_COST = 0.05;
/** In a standing trial the knees keep their distance too. */
const CROSSING_FACTOR = 3;
const RIGID_METRES = 0.003;
const RIGID_SHARE = 0.04;
/** A marker with this many links gets no brace. */
const MAX_BRACED_LINKS = 3;

/**
 * Links to add to `given`: the cheapest forest of steady pairs, then braces that close a rigid triangle or
 * quadrilateral, so that a cluster reads as a plate. No link joins two markers that `given` already covers.
 */
function inferLinks(
  samples: Samples,
  members: readonly number[],
  sides: readonly Side[],
  given: readonly Link[] = [],
): Link[] {
  const covered = new Set(given.flat());
  if (members.every((point) => covered.has(point))) return [];
  const neighbours = new Map(members.map((point): [number, number[]] => [point, []]));
  const neighboursOf = (point: number): number[] => neighbours.get(point) ?? [];
  const parents = new Map<number, number>();
  const rootOf = (point: number): number => {
    let root = point;
    for (let above = parents.get(root); above !== undefined; above = parents.get(root)) root = above;
    if (root !== point) parents.set(point, root);
    return root;
  };
  const join = ([one, other]: Link): void => {
    neighboursOf(one).push(other);
    neighboursOf(other).push(one);
    if (rootOf(one) !== rootOf(other)) parents.set(rootOf(one), rootOf(other));
  };
  given.forEach(join);

  const costOf = ({ link: [one, other], lengthMetres, spreadMetres }: SteadyPair): number => {
    const crosses = sides[one] !== sides[other] && sides[one] !== 'centre' && sides[other] !== 'centre';
    return (spreadMetres + LENGTH_COST * lengthMetres) * (crosses ? CROSSING_FACTOR : 1);
  };
  const pairs = steadyPairs(samples, members)
    .filter(({ link }) => !link.every((point) => covered.has(point)))
    .sort((one, other) => costOf(one) - costOf(other));

  const links: Link[] = [];
  const add = (link: Link): void => {
    join(link);
    links.push(link);
  };
  for (const { link } of pairs) if (rootOf(link[0]) !== rootOf(link[1])) add(link);

  const rigid = pairs.filter((pair) => pair.spreadMetres <= RIGID_METRES + RIGID_SHARE * pair.lengthMetres);
  for (const { link } of rigid) {
    const [near, far] = link.map(neighboursOf);
    const hasRoom = link.every(
      (point) => covered.has(point) || neighboursOf(point).length < MAX_BRACED_LINKS,
    );
    if (!hasRoom || near.includes(link[1]) || (near.length > 1 && far.length > 1)) continue;
    if (near.some((next) => far.some((last) => last === next || neighboursOf(next).includes(last))))
      add(link);
  }
  return links;
}

const SAMPLED_FRAMES = 48;
/** The search for neighbours is quadratic, so a trial with more markers gets presets alone. */
const MAX_INFERRED_MARKERS = 5000;

export interface FoundLinks {
  readonly links: readonly Link[];
  /** The marker sets that were recognised. */
  readonly presets: readonly string[];
  /** How many of the links come from distances. */
  readonly inferredCount: number;
}

/** Links within each subject: a preset's where the labels fit one, and inferred ones for the other markers. */
export function findLinks(trial: MarkerTrial, sides: readonly Side[], metresPerUnit: number): FoundLinks {
  const { points, body } = trial;
  if (body) {
    const links = body.bones.map(({ from, to }) => linkOf(from, to));
    return { links, presets: [withSource(body.layout.value, body.layout)], inferredCount: 0 };
  }
  const { names, ofPoint } = subjectsOf(trial);
  const derived = derivedPoints(points);
  const subjects = names.map(() => new Map<number, string>());
  points.forEach(({ name }, index) => derived[index] || subjects[ofPoint[index]]?.set(index, name));
  const markerCount = subjects.reduce((count, { size }) => count + size, 0);
  const samples = markerCount <= MAX_INFERRED_MARKERS ? sample(trial, metresPerUnit) : [];

  const presets = new Set<string>();
  const [given, inferred]: (readonly Link[])[][] = [[], []];
  for (const labels of subjects) {
    const matches = presetLinks(labels).sort((one, other) => other.prefix.length - one.prefix.length);
    // Prefixes such as `Anna_` and `Ben_` tell apart bodies that the file lists as one subject.
    const bodies = new Map<number, number[]>();
    for (const [index, label] of labels) {
      const owner = matches.length > 1 ? matches.findIndex(({ prefix }) => label.startsWith(prefix)) : 0;
      if (!bodies.get(owner)?.push(index)) bodies.set(owner, [index]);
    }
    for (const [owner, members] of bodies) {
      inferred.push(inferLinks(samples, members, sides, matches[owner]?.links));
    }
    for (const { name, links } of matches) {
      presets.add(name);
      given.push(links);
    }
  }
  return {
    links: [...given, ...inferred].flat(),
    presets: [...presets],
    inferredCount: inferred.flat().length,
  };
}

function sample(trial: MarkerTrial, metresPerUnit: number): Samples {
  return spreadIndices(trial.frameCount, SAMPLED_FRAMES).map((frameIndex) => {
    const frame = trial.readPositions(frameIndex, 1).map((value) => value * metresPerUnit);
    for (let at = 0; at < frame.length; at += 3) {
      // Some writers put a point that they lack at the origin.
      const size = Math.abs(frame[at]) + Math.abs(frame[at + 1]) + Math.abs(frame[at + 2]);
      if (!(size > 0 && size < Infinity)) frame.fill(NaN, at, at + 3);
    }
    return frame;
  });
}
