import { unitProblems } from '../core/analysis/placement/unitProblems';
import type { Severity } from '../core/model/problem';
import { isArrayName, type LoadedFile } from '../platform/clipLoader';
import { reasonOf } from '../platform/reasonOf';

/** A problem as `check --json` prints it. Lines and columns count from 1; a C3D has a byte offset instead. */
export type FileProblem = {
  readonly file: string;
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
} & ({ readonly line: number; readonly column: number } | { readonly offset: number });

/** The place of a finding that has none of its own. */
export function startOf(file: string): { offset: number } | { line: number; column: number } {
  return /\.c3d$/i.test(file) || isArrayName(file) ? { offset: 0 } : { line: 1, column: 1 };
}

/** A file's own problems, without its skeleton's. */
export function findingsOf({ file, clip, problems, failure }: LoadedFile<string>): FileProblem[] {
  if (failure) {
    const message = `Cannot be read: ${reasonOf(failure)}.`;
    return [{ file, severity: 'error', code: 'unreadable-file', message, ...startOf(file) }];
  }
  return [...problems, ...unitProblems(clip)].map((problem) => {
    const { severity, code, message } = problem;
    if ('offset' in problem) return { file, severity, code, message, offset: problem.offset };
    const { line, character } = problem.range.start;
    return { file, severity, code, message, line: line + 1, column: character + 1 };
  });
}

export function findingLine(finding: FileProblem): string {
  const place = 'offset' in finding ? `@${finding.offset}` : `${finding.line}:${finding.column}`;
  return `${finding.file}:${place}: ${finding.severity} ${finding.code}: ${finding.message}`;
}

export function countOf(findings: readonly FileProblem[], severity: Severity): number {
  return findings.filter((finding) => finding.severity === severity).length;
}

/** A file's skeleton, if it has one apart, and then the file. */
export function withSkeleton(loaded: LoadedFile<string>): LoadedFile<string>[] {
  return loaded.skeleton ? [loaded.skeleton, loaded] : [loaded];
}

export function findingsWithSkeleton(loaded: LoadedFile<string>): FileProblem[] {
  return withSkeleton(loaded).flatMap(findingsOf);
}
