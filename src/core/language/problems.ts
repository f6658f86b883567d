import { t } from '@vscode/l10n';
import type { QualityFinding } from '../analysis/quality/finding';
import { counted } from '../formats/text/phrases';
import type { Lines, SourceMap } from '../formats/text/textModel';
import type { Severity, TextProblem } from '../model/problem';
import { comparePositions } from '../model/textRange';

/** The severest first. */
const SEVERITIES: readonly Severity[] = ['error', 'warning', 'information', 'hint'];

/** Applies a user's choice of a severity, or `off`, for each code. Any other value leaves the code as it is. */
export function withSeverities<T extends { readonly code: string; readonly severity: Severity }>(
  problems: readonly T[],
  choices: Readonly<Record<string, unknown>>,
): T[] {
  return problems.flatMap((problem) => {
    const choice = choices[problem.code];
    if (choice === 'off') return [];
    const severity = SEVERITIES.find((known) => known === choice);
    return [severity ? { ...problem, severity } : problem];
  });
}

/** Places each finding on its joint's values in its first frame, or on that frame, and links its last frame. */
export function qualityProblems(
  findings: readonly QualityFinding[],
  sourceMap: SourceMap,
  lines: Lines,
): TextProblem[] {
  return findings.flatMap(({ code, severity, message, start, end, jointIndex }) => {
    const range = sourceMap.rangeOf(lines, { frameIndex: start, jointIndex });
    const last = end - start > 1 && sourceMap.rangeOf(lines, { frameIndex: end - 1, jointIndex });
    const related = last ? [{ range: last, message: t`It lasts until here.` }] : undefined;
    return range ? [{ code, severity, message, range, related }] : [];
  });
}

/** VS Code underlines 500 problems in a file and lists 1,000; within the lower cap each listed one shows. */
const MAX_LISTED_PROBLEMS = 500;

/** The problems that fit in the editor: the severest, and a last one that counts the rest. */
export function listedProblems(problems: readonly TextProblem[]): readonly TextProblem[] {
  if (problems.length <= MAX_LISTED_PROBLEMS) return problems;
  const ranked = problems.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  const listed = ranked.slice(0, MAX_LISTED_PROBLEMS - 1);
  listed.push({
    code: 'too-many-problems',
    severity: 'information',
    message: t`Not listed: ${counted(problems.length - listed.length, 'more problem')}. Fix some to see the rest.`,
    range: ranked[listed.length].range,
  });
  return listed.sort((a, b) => comparePositions(a.range.start, b.range.start));
}
