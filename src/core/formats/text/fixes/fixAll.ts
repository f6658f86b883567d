import { groupBy } from '../../../model/groupBy';
import { runAtOnce } from '../../../model/slices';
import { sortEdits, type TextEdit } from '../../../model/textEdit';
import type { TextPosition } from '../../../model/textRange';
import type { Finding } from '../findings';
import type { LanguageSupport } from '../language';
import { linesOf } from '../readText';
import type { Lines, TextModel } from '../textModel';
import { fixesFor } from './findFixes';
import { type Fix, FixContext, isSafe, mergeSteps } from './fix';

/** A stretch of the current text. `origin` is its offset in the first text, unless an edit wrote it. */
interface Chunk {
  readonly text: string;
  readonly origin?: number;
}

function lineStartsOf(lines: Lines): number[] {
  const starts = [0];
  for (let line = 0; line < lines.lineCount; line++)
    starts.push(starts[line] + lines.lineAt(line).length + 1);
  return starts;
}

/** Takes rounds of edits, each to the result of the last, and gives them back as edits to the first text. */
export class EditedText {
  private chunks: Chunk[];
  private readonly firstStarts: number[];

  constructor(public lines: Lines) {
    const text = Array.from({ length: lines.lineCount }, (_, line) => lines.lineAt(line)).join('\n');
    this.chunks = [{ text, origin: 0 }];
    this.firstStarts = lineStartsOf(lines);
  }

  apply(edits: readonly TextEdit[]): void {
    const starts = lineStartsOf(this.lines);
    const chunks: Chunk[] = [];
    let [index, chunkStart, at] = [0, 0, 0];
    const advance = (to: number, keeps: boolean): void => {
      while (at < to && index < this.chunks.length) {
        const { text, origin } = this.chunks[index];
        const [from, end] = [at - chunkStart, Math.min(text.length, to - chunkStart)];
        if (keeps)
          chunks.push({ text: text.slice(from, end), origin: origin === undefined ? origin : origin + from });
        at = chunkStart + end;
        if (end === text.length) [index, chunkStart] = [index + 1, at];
      }
    };
    for (const { range, text } of sortEdits(edits)) {
      advance(starts[range.start.line] + range.start.character, true);
      chunks.push({ text });
      advance(starts[range.end.line] + range.end.character, false);
    }
    advance(Infinity, true);
    this.chunks = chunks;
    this.lines = linesOf(chunks.map(({ text }) => text).join(''));
  }

  edits(): TextEdit[] {
    const starts = this.firstStarts;
    const edits: TextEdit[] = [];
    let [line, copied, written] = [0, 0, ''];
    const positionOf = (offset: number): TextPosition => {
      while (starts[line + 1] <= offset) line++;
      return { line, character: offset - starts[line] };
    };
    for (const { text, origin } of [...this.chunks, { text: '', origin: starts[starts.length - 1] - 1 }]) {
      if (origin === undefined) {
        written += text;
        continue;
      }
      if (origin > copied || written !== '')
        edits.push({ range: { start: positionOf(copied), end: positionOf(origin) }, text: written });
      [copied, written] = [origin + text.length, ''];
    }
    return edits;
  }
}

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

/** By code, so that a problem which a fix uncovers does not cancel the one that it fixed. */
function countFixed(before: TextModel, after: TextModel): number {
  const left = groupBy(after.problems, ({ code }) => code);
  let count = 0;
  for (const [code, problems] of groupBy(before.problems, ({ code }) => code))
    count += Math.max(0, problems.length - (left.get(code)?.length ?? 0));
  return Math.max(1, count);
}

function unambiguousFixes(context: FixContext): Map<Fix, Finding> {
  const unambiguous = new Map<Fix, Finding>();
  for (const finding of context.model.findings) {
    const fix = fixesFor(finding, context).at(0);
    if (fix && !fix.doubt) unambiguous.set(fix, finding);
  }
  return unambiguous;
}

/** Applies the safe fixes until none is left; with `unsafe`, also the unambiguous ones that lose or invent something. */
export function fixAll(
  { fixing }: LanguageSupport,
  lines: Lines,
  read: (lines: Lines) => TextModel,
  { unsafe = false } = {},
): FixAllResult {
  let context = new FixContext(read(lines), lines, fixing);
  let text: EditedText | undefined;
  const applied: { code: string; fix: Fix }[] = [];
  let fixedCount = 0;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const unambiguous = unambiguousFixes(context);
    // Safe fixes come first, so that nothing is interpolated across values that are there but misread.
    const safe = [...unambiguous.keys()].filter(isSafe);
    const { taken, edits } = runAtOnce(
      mergeSteps(safe.length > 0 || !unsafe ? safe : [...unambiguous.keys()]),
    );
    if (edits.length === 0) break;
    for (const fix of taken) applied.push({ code: unambiguous.get(fix)?.code ?? '', fix });
    text ??= new EditedText(lines);
    text.apply(edits);
    const next = read(text.lines);
    fixedCount += countFixed(context.model, next);
    context = new FixContext(next, text.lines, fixing);
  }
  return { edits: text?.edits() ?? [], applied, fixedCount, context };
}
