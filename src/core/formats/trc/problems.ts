import type { Severity } from '../../model/problem';
import { FirstProblems } from '../text/firstProblems';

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

export class TrcProblems extends FirstProblems<keyof typeof TRC_PROBLEMS> {
  constructor() {
    super(TRC_PROBLEMS);
  }
}
