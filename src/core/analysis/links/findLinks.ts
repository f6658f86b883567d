import { t } from '@vscode/l10n';
import { spreadIndices } from '../../model/frames';
import type { MarkerTrial } from '../../model/markerTrial';
import type { Side } from '../../model/placement';
import { derivedPoints } from './derivedPoints';
import { type Link, linkOf } from './linkEdits';
import { presetLinks } from './presetLinks';
import { type Samples, type SteadyPair, steadyPairs } from './steadyPairs';
import { subjectsOf } from './subjects';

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
    const { value, source } = body.layout;
    const links = body.bones.map(({ from, to }) => linkOf(from, to));
    return { links, presets: [source === 'assumed' ? t`${value}, assumed` : value], inferredCount: 0 };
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
  const frames: Float32Array[] = [];
  for (const frameIndex of spreadIndices(trial.frameCount, SAMPLED_FRAMES)) {
    const frame = trial.readPositions(frameIndex, 1).map((value) => value * metresPerUnit);
    for (let at = 0; at < frame.length; at += 3) {
      // Some writers put a point that they lack at the origin.
      const size = Math.abs(frame[at]) + Math.abs(frame[at + 1]) + Math.abs(frame[at + 2]);
      if (!(size > 0 && size < Infinity)) frame.fill(NaN, at, at + 3);
    }
    frames.push(frame);
  }
  return frames;
}
