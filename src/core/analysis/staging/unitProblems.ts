import type { Clip } from '../../model/clip';
import type { Problem, Severity } from '../../model/problem';
import type { Stage } from '../../model/stage';
import { stageClip } from './stageClip';

export const UNIT_PROBLEMS = { 'implausible-unit': 'warning' } as const satisfies Record<string, Severity>;

/** Front ends list a file's problems several times over. */
const stages = new WeakMap<Clip, Stage>();

/** A warning, at the start of the file, if the unit that it states cannot be right. */
export function unitProblems(clip: Clip | undefined, given?: Stage): Problem[] {
  if (clip?.unit?.source !== 'stated') return [];
  const stage = given ?? stages.get(clip) ?? stageClip(clip);
  if (!given) stages.set(clip, stage);
  if (!stage.unitDoubt) return [];
  const start = { line: 0, character: 0 };
  const isText = clip.kind === 'skeleton' || clip.format === 'trc';
  const place = isText ? { range: { start, end: start } } : { offset: 0 };
  const code = 'implausible-unit';
  return [{ code, severity: UNIT_PROBLEMS[code], message: stage.unitDoubt, ...place }];
}
