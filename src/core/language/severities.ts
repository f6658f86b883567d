import type { Severity } from '../model/problem';

const SEVERITIES: readonly Severity[] = ['error', 'warning', 'information', 'hint'];

/** Applies a user's choice of a severity, or `off`, for each code. Any other value leaves the code as it is. */
export function withSeverities<T extends { readonly code: string; readonly severity: Severity }>(
  problems: readonly T[],
  choices: Readonly<Record<string, unknown>>,
): T[] {
  return problems.flatMap((problem) => {
    const choice = choices[problem.code];
    if (choice === 'off') return [];
    const severity = SEVERITIES.find((known) => known === choice);
    return [severity ? { ...problem, severity } : problem];
  });
}
