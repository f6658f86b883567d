import { t } from '@vscode/l10n';
import { counted } from '../formats/text/phrases';
import type { Severity, TextProblem } from '../model/problem';
import { comparePositions } from '../model/textRange';

/** VS Code underlines 500 problems in a file and lists 1,000; within the lower cap each listed one shows. */
export const MAX_LISTED_PROBLEMS = 500;

const RANKS: Record<Severity, number> = { error: 0, warning: 1, information: 2, hint: 3 };

/** The problems that fit in the editor: the severest, and a last one that counts the rest. */
export function listedProblems(problems: readonly TextProblem[]): readonly TextProblem[] {
  if (problems.length <= MAX_LISTED_PROBLEMS) return problems;
  const ranked = problems.toSorted((a, b) => RANKS[a.severity] - RANKS[b.severity]);
  const listed = ranked.slice(0, MAX_LISTED_PROBLEMS - 1);
  listed.push({
    code: 'too-many-problems',
    severity: 'information',
    message: t`Not listed: ${counted(problems.length - listed.length, 'more problem')}. Fix some to see the rest.`,
    range: ranked[listed.length].range,
  });
  return listed.sort((a, b) => comparePositions(a.range.start, b.range.start));
}
