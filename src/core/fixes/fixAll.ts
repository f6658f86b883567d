import type { Finding } from '../formats/text/findings';
import type { Lines, TextModel } from '../formats/text/textModel';
import type { TextEdit } from '../model/textEdit';
import { EditedText } from './editedText';
import { fixesFor } from './findFixes';
import type { Fix } from './fix';
import { FixContext } from './fixContext';
import { mergeFixes } from './mergeFixes';

/** A fix can uncover another problem, as a joined row hides a wrong count. Real chains are short. */
const MOST_ROUNDS = 12;
const INTERPOLATED: readonly Finding['code'][] = ['non-finite-value', 'missing-bone', 'missing-frames'];

export interface FixAllResult {
  /** To the text as it was given. */
  readonly edits: readonly TextEdit[];
  readonly applied: readonly { readonly code: string; readonly fix: Fix }[];
  /** The text after the edits, with the problems that remain. */
  readonly context: FixContext;
}

function sureFixes(context: FixContext): Map<Fix, Finding> {
  const sure = new Map<Fix, Finding>();
  for (const finding of context.model.findings) {
    const fix = fixesFor(finding, context).at(0);
    if (fix && !fix.doubt) sure.set(fix, finding);
  }
  return sure;
}

/** Applies the unambiguous fixes until none is left. `read` gives undefined to cancel, and so does this. */
export async function fixAll(
  model: TextModel,
  lines: Lines,
  read: (lines: Lines) => Promise<TextModel | undefined>,
): Promise<FixAllResult | undefined> {
  let context = new FixContext(model, lines);
  let text: EditedText | undefined;
  const applied: { code: string; fix: Fix }[] = [];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const sure = sureFixes(context);
    // Values that are there but misread come first, so that nothing is interpolated across them.
    const exact = [...sure].filter(([, { code }]) => !INTERPOLATED.includes(code));
    const { taken, edits } = mergeFixes(exact.length > 0 ? exact.map(([fix]) => fix) : [...sure.keys()]);
    if (edits.length === 0) break;
    for (const fix of taken) applied.push({ code: sure.get(fix)?.code ?? '', fix });
    text ??= new EditedText(lines);
    text.apply(edits);
    const next = await read(text.lines);
    if (!next) return undefined;
    context = new FixContext(next, text.lines);
  }
  return { edits: text?.edits() ?? [], applied, context };
}
