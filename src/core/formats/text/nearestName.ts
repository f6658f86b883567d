import { distance } from 'fastest-levenshtein';

const LONGEST_COMPARED = 64;

export interface NearestName {
  /** Into the candidates. */
  readonly index: number;
  /** Near enough to be a slip of the keyboard. */
  readonly isClose: boolean;
  /** Another candidate is just as near. */
  readonly isTied: boolean;
}

/** The candidate with the fewest edits from `name`, ignoring case. */
export function nearestName(name: string, candidates: readonly string[]): NearestName | undefined {
  const fold = (text: string): string => text.slice(0, LONGEST_COMPARED).toLowerCase();
  const folded = fold(name);
  const distances = candidates.map((candidate) => distance(folded, fold(candidate)));
  const least = distances.reduce((a, b) => Math.min(a, b), Infinity);
  const index = distances.indexOf(least);
  if (index < 0) return undefined;
  const allowed = folded.length <= 3 ? 1 : Math.max(2, Math.floor(folded.length / 4));
  return { index, isClose: least <= allowed, isTied: distances.lastIndexOf(least) !== index };
}
