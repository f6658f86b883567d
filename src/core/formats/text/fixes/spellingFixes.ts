import { t } from '@vscode/l10n';
import type { Finding } from '../findings';
import { nearestName } from '../nearestName';
import { quoted } from '../phrases';
import { replaceSpan } from '../spanEdits';
import type { Fix, FixContext } from './fix';

const MAX_SUGGESTIONS = 3;
/** Each wrong name is compared with each candidate. Where a file would take more pairs, no name is suggested. */
const MAX_COMPARED_PAIRS = 5_000_000;

export function changeTo(finding: Finding, text: string, doubt?: string): Fix {
  return {
    method: 'respell',
    choice: text,
    title: t`Change to ${quoted(text)}`,
    titleForAll: t`Correct all such names`,
    edits: [replaceSpan(finding.line, finding, text)],
    doubt,
  };
}

/** The nearest candidate, and any others that are close. It is unambiguous if it is close and has no equal. */
export function respell(finding: Finding, context: FixContext, candidates: readonly string[]): Fix[] {
  if (context.findingsOf(finding.code).length * candidates.length > MAX_COMPARED_PAIRS) return [];
  const written = context.textOf(finding);
  const rest = [...new Set(candidates)];
  const fixes: Fix[] = [];
  while (fixes.length < MAX_SUGGESTIONS) {
    const nearest = nearestName(written, rest);
    if (!nearest || (fixes.length > 0 && !nearest.isClose)) break;
    let doubt = nearest.isClose ? undefined : 'the names are not much alike';
    if (nearest.isTied || fixes.length > 0) doubt = 'another name is as likely';
    fixes.push(changeTo(finding, rest.splice(nearest.index, 1)[0], doubt));
  }
  return fixes;
}
