import { formatById, storesOf } from '../../formats';
import type { Clip } from '../../model/clip';
import type { Problem, Severity } from '../../model/problem';
import type { Placement } from '../../model/placement';
import { placeClip } from './placeClip';

export const UNIT_PROBLEMS = { 'implausible-unit': 'warning' } as const satisfies Record<string, Severity>;

/** Front ends list a file's problems several times over. */
const placements = new WeakMap<Clip, Placement>();

/** A warning, at the start of the file, if the unit that it states cannot be right. */
export function unitProblems(clip: Clip | undefined, given?: Placement): Problem[] {
  // A character may be made at any size, and its reader notes an odd one.
  if (clip?.unit?.source !== 'stated' || storesOf(clip).skin) return [];
  const placement = given ?? placements.get(clip) ?? placeClip(clip);
  if (!given) placements.set(clip, placement);
  if (!placement.unitDoubt) return [];
  const start = { line: 0, character: 0 };
  const isText = formatById(clip.format)?.reading?.encoded === 'text';
  const place = isText ? { range: { start, end: start } } : { offset: 0 };
  const code = 'implausible-unit';
  return [{ code, severity: UNIT_PROBLEMS[code], message: placement.unitDoubt, ...place }];
}
