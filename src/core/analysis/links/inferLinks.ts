import type { Side } from '../../model/placement';
import type { Link } from './linkEdits';
import { steadyPairs, type Samples, type SteadyPair } from './steadyPairs';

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
export function inferLinks(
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
