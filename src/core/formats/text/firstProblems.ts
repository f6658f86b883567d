// The problems of a TRC or of a table of markers. These have no fixes, so one place for each code is enough.
import { t } from '@vscode/l10n';
import type { Severity, TextProblem } from '../../model/problem';
import { comparePositions, type TextRange } from '../../model/textRange';
import { counted, quoted } from './phrases';

/** Keeps one problem for each code: the first, with a count of the rest. */
export class FirstProblems<Code extends string> {
  private readonly found = new Map<Code, { range: TextRange; message: string; more: number }>();

  constructor(private readonly severities: Readonly<Record<Code, Severity>>) {}

  has(code: Code): boolean {
    return this.found.has(code);
  }

  /** `describe` runs for the first alone, as finding a column takes a pass over the line. */
  add(code: Code, describe: () => [TextRange, string]): void {
    const first = this.found.get(code);
    if (first) return void first.more++;
    const [range, message] = describe();
    this.found.set(code, { range, message, more: 0 });
  }

  list(): TextProblem[] {
    return Array.from(this.found, ([code, { range, message, more }]) => ({
      code,
      severity: this.severities[code],
      range,
      message: more > 0 ? t`${message} Likewise in ${counted(more, 'more place')}.` : message,
    })).sort((a, b) => comparePositions(a.range.start, b.range.start));
  }
}

/** Of a table whose frame numbers do not rise by one. */
export function frameJumpText(number: number, expected: number, hasGaps: boolean): string {
  return hasGaps
    ? t`Found frame ${number}; expected ${expected}. The frames without a row are gaps.`
    : t`Found frame ${number}; expected ${expected}. Rows play one after the other, at an even rate.`;
}

export function undecodedNameText(name: string): string {
  return t`The name ${quoted(name)} did not decode. Save the file as UTF-8, or give --encoding on the command line.`;
}
