import { t } from '@vscode/l10n';
import type { Severity } from '../../model/problem';
import { FirstProblems } from '../text/firstProblems';
import { nameList } from '../text/phrases';
import { type Line, wholeLine } from './line';

export const TABLE_PROBLEMS = {
  'table-header': 'error',
  'table-value': 'error',
  'table-long-row': 'error',
  'table-short-row': 'warning',
  'table-stray-line': 'warning',
  'table-frame-count': 'warning',
  'table-frame-number': 'warning',
  'table-rate': 'warning',
  'table-unit': 'warning',
  'table-encoding': 'warning',
  'table-left-out': 'information',
  'zero-positions': 'warning',
  'limit-exceeded': 'error',
} as const satisfies Record<string, Severity>;

type TableCode = keyof typeof TABLE_PROBLEMS;

export class TableProblems extends FirstProblems<TableCode> {
  constructor() {
    super(TABLE_PROBLEMS);
  }

  addAt(line: Line, code: TableCode, message: string): void {
    this.add(code, () => [wholeLine(line), message]);
  }

  /** Names the columns or sections that the clip lacks. */
  addLeftOut(line: Line, parts: Iterable<string>): void {
    const names = [...new Set(parts)].filter(Boolean);
    if (names.length > 0) this.addAt(line, 'table-left-out', t`Not read: ${nameList(names)}.`);
  }
}
