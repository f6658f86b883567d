import type { Finding } from '../formats/text/findings';
import type { TextProblemCode } from '../formats/text/problemCodes';
import type { TextEdit } from '../model/textEdit';
import type { FixContext } from './fixContext';

export interface Fix {
  readonly title: string;
  /** The title for doing the same wherever the problem occurs. Fixes that share it are one method. */
  readonly titleForAll: string;
  readonly edits: readonly TextEdit[];
  /** Why a person has to decide. A fix without it is unambiguous. */
  readonly doubt?: string;
}

/** The fixes for one finding, the likeliest first. Just the first is ever applied unasked. */
export type Fixer = (finding: Finding, context: FixContext) => Fix[];

export type Fixers = Partial<Record<TextProblemCode, Fixer>>;
