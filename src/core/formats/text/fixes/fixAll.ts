import { formatById } from '../..';
import type { Finding } from '../findings';
import type { Lines, TextModel } from '../textModel';
import { groupBy } from '../../../model/groupBy';
import type { TextEdit } from '../../../model/textEdit';
import { EditedText } from './editedText';
import { fixesFor } from './findFixes';
import { type Fix, isSafe } from './fix';
import { FixContext } from './fixContext';
import { mergeFixes } from './mergeFixes';

/** A fix can uncover another problem, as a joined row hides a wrong count. Real chains are short. */
const MAX_ROUNDS = 12;

export interface FixAllResult {
  /** To the text as it was given. */
  readonly edits: readonly TextEdit[];
  readonly applied: readonly { readonly code: string; readonly fix: Fix }[];
  /** How many problems are gone, counted as they are listed: one may cover many places. */
  readonly fixedCount: number;
  /** The text after the edits, with the problems that remain. */
  readonly context: FixContext;
}

/** By code, so that a problem which a fix uncovers does not cancel the one that it mended. */
function countMended(before: TextModel, after: TextModel): number {
  const left = groupBy(after.problems, ({ code }) => code);
  let count = 0;
  for (const [code, problems] of groupBy(before.problems, ({ code }) => code))
    count += Math.max(0, problems.length - (left.get(code)?.length ?? 0));
  return Math.max(1, count);
}

function sureFixes(context: FixContext): Map<Fix, Finding> {
  const sure = new Map<Fix, Finding>();
  for (const finding of context.model.findings) {
    const fix = fixesFor(finding, context).at(0);
    if (fix && !fix.doubt) sure.set(fix, finding);
  }
  return sure;
}

/**
 * Applies the safe fixes until none is left; with `unsafe`, also the unambiguous ones that lose or invent something.
 * `read` gives undefined to cancel, and so does this.
 */
export async function fixAll(
  model: TextModel,
  lines: Lines,
  read: (lines: Lines) => Promise<TextModel | undefined>,
  { unsafe = false } = {},
): Promise<FixAllResult | undefined> {
  const rules = (await formatById(model.clip.format)?.language?.load())?.fixing;
  let context = new FixContext(model, lines, rules);
  let text: EditedText | undefined;
  const applied: { code: string; fix: Fix }[] = [];
  let fixedCount = 0;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const sure = sureFixes(context);
    // Safe fixes come first, so that nothing is interpolated across values that are there but misread.
    const safe = [...sure.keys()].filter(isSafe);
    const { taken, edits } = mergeFixes(safe.length > 0 || !unsafe ? safe : [...sure.keys()]);
    if (edits.length === 0) break;
    for (const fix of taken) applied.push({ code: sure.get(fix)?.code ?? '', fix });
    text ??= new EditedText(lines);
    text.apply(edits);
    const next = await read(text.lines);
    if (!next) return undefined;
    fixedCount += countMended(context.model, next);
    context = new FixContext(next, text.lines, rules);
  }
  return { edits: text?.edits() ?? [], applied, fixedCount, context };
}
