import { t } from '@vscode/l10n';
import type { Finding } from '../findings';
import { counted } from '../phrases';
import { deleteLines } from '../spanEdits';
import { type Fix, type FixContext, wholeFile } from './fix';

export const UNKNOWN_LENGTH = 'the file is cut short, and nothing shows by how much';

/**
 * Why making a file of rows look whole would hide a loss. The count that its header has `promised`, or NaN, and its
 * broken last row are all that shows that a download or a recording stopped early. Undefined if no more than its last
 * row is missing.
 */
export function riskOfHidingCut(context: FixContext, promised: number): string | undefined {
  const { frameCount } = context.model.clip;
  if (promised > frameCount + 1)
    return `the file is cut short: it has ${frameCount} of ${counted(promised, 'row')}`;
  return context.has('incomplete-last-row') && !(promised >= frameCount) ? UNKNOWN_LENGTH : undefined;
}

export function doubtAboutRowCount(context: FixContext): string | undefined {
  if (context.model.clip.frameCount === 0) return 'the file has no whole row';
  const hasStrayText = context.findingsOf('unexpected-text').some((text) => context.frameIndexOf(text) >= 0);
  return hasStrayText || context.has('short-row', 'long-row')
    ? 'some lines may not be one frame each'
    : undefined;
}

export function dropLastRow(finding: Finding, context: FixContext, promised = NaN): Fix {
  return {
    ...wholeFile('dropLastRow', t`Remove the incomplete last row`),
    edits: [deleteLines(context.lines, finding.line)],
    doubt: doubtAboutRowCount(context),
    risk: riskOfHidingCut(context, promised),
  };
}
