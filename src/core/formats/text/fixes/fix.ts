import { SharedSteps } from '../../../model/sharedSteps';
import { runAtOnce, type Steps } from '../../../model/slices';
import type { TextEdit } from '../../../model/textEdit';

export interface Fix {
  /** Names the way of fixing, among those for one problem code. Titles are translated, so nothing compares them. */
  readonly method: string;
  /** Tells apart the fixes that one method offers for one finding. */
  readonly choice?: string;
  /** Set if the fix is the same wherever the problem occurs. */
  readonly isWholeFile?: boolean;
  readonly title: string;
  /** The title for doing the same wherever the problem occurs. */
  readonly titleForAll: string;
  readonly edits: readonly TextEdit[];
  /** Why a person has to decide. A fix without it is unambiguous. Just the CLI shows it, so it is English. */
  readonly doubt?: string;
  /** What it loses or invents, in English too. A fix with neither this nor a doubt is safe. */
  readonly risk?: string;
  /** Present if `edits` can be long work, which reading it does at once. */
  readonly work?: { readonly lineCount: number; steps(): Steps<readonly TextEdit[]> };
}

export const INVENTS_VALUES = 'interpolation invents values';

/** Whether a fix may be applied unasked. */
export function isSafe({ doubt, risk }: Fix): boolean {
  return !doubt && !risk;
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

/** Describes a fix that deals with its problem throughout the file. */
export function wholeFile(method: string, title: string): Omit<Fix, 'edits'> {
  return { method, isWholeFile: true, title, titleForAll: title };
}
