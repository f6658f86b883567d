import type { TextRange } from './textRange';

export type Severity = 'error' | 'warning' | 'information' | 'hint';

interface ProblemBase {
  /** Stable and public; each is listed in docs/problems.md. */
  readonly code: string;
  readonly severity: Severity;
  /** What was found and what was expected, as plain text. */
  readonly message: string;
}

export interface TextProblem extends ProblemBase {
  readonly range: TextRange;
  /** Other places with the same cause; a long list is cut. */
  readonly related?: readonly { readonly range: TextRange; readonly message: string }[];
}

export interface BinaryProblem extends ProblemBase {
  /** Bytes from the start of the file. */
  readonly offset: number;
}

export type Problem = TextProblem | BinaryProblem;
