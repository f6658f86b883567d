import { t } from '@vscode/l10n';
import type { Finding } from '../findings';
import { counted } from '../phrases';
import { rangeOfSpan } from '../words';
import type { Steps } from '../../../model/slices';
import type { TextEdit } from '../../../model/textEdit';
import { comparePositions, type TextRange } from '../../../model/textRange';
import { extendFix, fixesFor, runAround } from './findFixes';
import { isSafe } from './fix';
import type { FixContext } from './fixContext';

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
      const { isWholeFile } = fix;
      const reach = run.length > 1 && !isWholeFile ? ` (${counted(run.length, 'place')})` : '';
      here.push(over(isWholeFile ? [finding] : run, fix.title + reach, true));
      const key = `${finding.code} ${fix.method}`;
      if (all.length > run.length && !isWholeFile && !everywhere.has(key))
        everywhere.set(key, over(all, t`${fix.titleForAll} in this file`, false));
    }
  }
  return [...here, ...everywhere.values()];
}
