import { t } from '@vscode/l10n';
import type { QualityFinding } from '../analysis/quality/finding';
import type { Lines, SourceMap } from '../formats/text/textModel';
import type { TextProblem } from '../model/problem';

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
