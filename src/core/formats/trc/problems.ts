import { t } from '@vscode/l10n';
import type { Severity, TextProblem } from '../../model/problem';
import { comparePositions, type TextRange } from '../../model/textRange';
import { counted } from '../text/phrases';

export const TRC_PROBLEMS = {
  'trc-header': 'error',
  'trc-value': 'error',
  'trc-unplaced-values': 'error',
  'trc-row-length': 'warning',
  'trc-stray-line': 'warning',
  'trc-frame-count': 'warning',
  'trc-marker-count': 'warning',
  'trc-frame-number': 'warning',
  'trc-rate': 'warning',
  'zero-positions': 'warning',
  'trc-unit': 'warning',
  'trc-encoding': 'warning',
  'limit-exceeded': 'error',
} as const satisfies Record<string, Severity>;

type TrcCode = keyof typeof TRC_PROBLEMS;

/** Keeps one problem for each code: the first, with a count of the rest. */
export class TrcProblems {
  private readonly found = new Map<TrcCode, { range: TextRange; message: string; more: number }>();

  /** `describe` runs for the first alone, as finding a column takes a pass over the line. */
  add(code: TrcCode, describe: () => [TextRange, string]): void {
    const first = this.found.get(code);
    if (first) return void first.more++;
    const [range, message] = describe();
    this.found.set(code, { range, message, more: 0 });
  }

  list(): TextProblem[] {
    return Array.from(this.found, ([code, { range, message, more }]) => ({
      code,
      severity: TRC_PROBLEMS[code],
      range,
      message: more > 0 ? t`${message} Likewise in ${counted(more, 'more place')}.` : message,
    })).sort((a, b) => comparePositions(a.range.start, b.range.start));
  }
}
