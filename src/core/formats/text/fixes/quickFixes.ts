import { t } from '@vscode/l10n';
import type { Steps } from '../../../model/slices';
import type { TextEdit } from '../../../model/textEdit';
import { comparePositions, type TextRange } from '../../../model/textRange';
import type { Finding } from '../findings';
import { counted } from '../phrases';
import { rangeOfSpan } from '../words';
import { fixesFor } from './findFixes';
import { type Fix, type FixContext, isSafe, mergeSteps } from './fix';

/** A selection over many faults gets the fixes of the first few. */
const MAX_FINDINGS_OFFERED = 5;

export interface QuickFix {
  readonly title: string;
  readonly finding: Finding;
  /** The likeliest fix of its finding, and safe there: Auto Fix applies it unseen. */
  readonly isPreferred: boolean;
  /** About how many findings or lines `edits` has to work through. */
  readonly placeCount: number;
  edits(): Steps<readonly TextEdit[]>;
}

/** The findings that a range touches or, failing that, those on its lines. */
function findingsAt({ model }: FixContext, { start, end }: TextRange): Finding[] {
  const onLines = model.findings.filter(({ line }) => start.line <= line && line <= end.line);
  const touched = onLines.filter((finding) => {
    const range = rangeOfSpan(finding.line, finding);
    return comparePositions(range.start, end) <= 0 && comparePositions(start, range.end) <= 0;
  });
  return (touched.length > 0 ? touched : onLines).slice(0, MAX_FINDINGS_OFFERED);
}

/** What to offer at a cursor or selection: the fixes of each problem there, then those for all of its kind. */
export function quickFixesAt(context: FixContext, range: TextRange): QuickFix[] {
  const here: QuickFix[] = [];
  const everywhere = new Map<string, QuickFix>();
  const covered = new Set<Finding>();
  for (const finding of findingsAt(context, range)) {
    if (covered.has(finding)) continue;
    const run = runAround(finding, context);
    for (const member of run) covered.add(member);
    const all = context.findingsOf(finding.code);
    for (const [rank, fix] of fixesFor(finding, context).entries()) {
      const over = (findings: readonly Finding[], title: string, isExact: boolean): QuickFix => {
        const first = all.indexOf(findings[0]);
        const key = ['edits', finding.code, first, fix.method, fix.choice, isExact].join(' ');
        return {
          title,
          finding,
          isPreferred: isExact && rank === 0 && isSafe(fix),
          placeCount: findings.length * (fix.work?.lineCount ?? 1),
          *edits() {
            const known = context.once<{ edits?: readonly TextEdit[] }>(key, () => ({}));
            return (known.edits ??= yield* extendFix(fix, findings, context, isExact));
          },
        };
      };
      const isWholeFile = fix.titleForAll === undefined;
      const reach = run.length > 1 && !isWholeFile ? ` (${counted(run.length, 'place')})` : '';
      here.push(over(isWholeFile ? [finding] : run, fix.title + reach, true));
      const key = `${finding.code} ${fix.method}`;
      if (fix.titleForAll && all.length > run.length && !everywhere.has(key))
        everywhere.set(key, over(all, t`${fix.titleForAll} in this file`, false));
    }
  }
  return [...here, ...everywhere.values()];
}

/** The findings with the same cause in an unbroken run of frames: what the user sees as one problem. */
function runAround(finding: Finding, context: FixContext): Finding[] {
  if (context.frameIndexOf(finding) < 0) return [finding];
  const alike = context.findingsOf(finding.code).filter(({ cause }) => cause === finding.cause);
  const joinsNext = (index: number): boolean => {
    const frameIndex = context.frameIndexOf(alike[index]);
    return frameIndex >= 0 && context.frameIndexOf(alike[index + 1]) - frameIndex <= 1;
  };
  let first = alike.indexOf(finding);
  let last = first;
  while (first > 0 && joinsNext(first - 1)) first--;
  while (last + 1 < alike.length && joinsNext(last)) last++;
  return alike.slice(first, last + 1);
}

/**
 * Applies one fix's method to many places. With `isExact`, a choice among names holds for all of them;
 * otherwise each takes its likeliest.
 */
function* extendFix(
  fix: Fix,
  findings: readonly Finding[],
  context: FixContext,
  isExact: boolean,
): Steps<readonly TextEdit[]> {
  const chosen: Fix[] = [];
  for (const finding of findings) {
    const alike = fixesFor(finding, context).filter(({ method }) => method === fix.method);
    const match = (isExact ? alike.find(({ choice }) => choice === fix.choice) : undefined) ?? alike.at(0);
    if (match) chosen.push(match);
    if (match?.work) yield* match.work.steps();
    yield;
  }
  return (yield* mergeSteps(chosen)).edits;
}
