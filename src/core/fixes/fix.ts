import { SharedSteps } from '../analysis/sharedSteps';
import type { Finding } from '../formats/text/findings';
import type { TextProblemCode } from '../formats/text/problemCodes';
import { runAtOnce, type Steps } from '../model/slices';
import type { TextEdit } from '../model/textEdit';
import type { FixContext } from './fixContext';

export interface Fix {
  readonly title: string;
  /** The title for doing the same wherever the problem occurs. Fixes that share it are one method. */
  readonly titleForAll: string;
  readonly edits: readonly TextEdit[];
  /** Why a person has to decide. A fix without it is unambiguous. */
  readonly doubt?: string;
  /** Present if `edits` can be long work, which reading it does at once. */
  readonly work?: { readonly lineCount: number; steps(): Steps<readonly TextEdit[]> };
}

/** A fix that writes up to `lineCount` lines. Offering it costs nothing: its edits are made when first wanted. */
export function lengthyFix(
  description: Omit<Fix, 'edits' | 'work'>,
  lineCount: number,
  makeEdits: () => Steps<readonly TextEdit[]>,
): Fix {
  const shared = new SharedSteps(makeEdits);
  return {
    ...description,
    work: { lineCount, steps: () => shared.result() },
    get edits() {
      return runAtOnce(shared.result());
    },
  };
}

/** The fixes for one finding, the likeliest first. Just the first is ever applied unasked. */
export type Fixer = (finding: Finding, context: FixContext) => Fix[];

export type Fixers = Partial<Record<TextProblemCode, Fixer>>;
