import { t } from '@vscode/l10n';
import { formatById } from '../formats';
import { FixContext } from '../formats/text/fixes/fix';
import { fixAll } from '../formats/text/fixes/fixAll';
import { quickFixesAt } from '../formats/text/fixes/quickFixes';
import type { LanguageSupport } from '../formats/text/language';
import { repairEdits } from '../formats/text/patch/patchText';
import {
  isTextModel,
  type Lines,
  type ParsedText,
  type ReadOptions,
  type TextModel,
} from '../formats/text/textModel';
import type { Change } from '../model/change';
import type { Overrides } from '../model/clipBase';
import { withOverrides } from '../model/overrides';
import { Refusal } from '../model/refusal';
import { runAtOnce } from '../model/slices';
import type { TextEdit } from '../model/textEdit';
import type { TextPosition, TextRange } from '../model/textRange';
import { applyOperations, operationById, type OperationRequest } from '../operations';
import { readAtOnce, roughLengthOf } from './slicedRead';

export type RewriteTask =
  | { readonly kind: 'fixAll' }
  /** `index` counts among the fixes that `quickFixesAt` offers at `range`. */
  | { readonly kind: 'quickFix'; readonly range: TextRange; readonly index: number }
  | { readonly kind: 'operation'; readonly request: OperationRequest; readonly overrides: Overrides };

/** Work on a whole text, as plain data that can cross to another thread. */
export interface RewriteOrder extends Pick<ReadOptions, 'fileName' | 'skeletonClip'> {
  readonly formatId: string;
  readonly task: RewriteTask;
}

export interface Rewritten {
  readonly edits: readonly TextEdit[];
  readonly notes: readonly string[];
  /** How many problems Fix All mends. */
  readonly fixedCount?: number;
  /** The rate, unit and up axis after an operation, where they are known. */
  readonly facts?: Overrides;
}

/** Throws `Refusal` if an operation cannot apply, or the text cannot hold its result. */
export async function rewriteText(
  { formatId, task, ...options }: RewriteOrder,
  lines: Lines,
): Promise<Rewritten> {
  const language = await formatById(formatId)?.language?.load();
  if (!language) throw new Error(`No language is named ${formatId}.`);
  const read = (text: Lines, precision?: ReadOptions['precision']): ParsedText =>
    readAtOnce(language.createReader({ ...options, precision, sizeHint: roughLengthOf(text) }), text);
  // Numbers that get written back need all the digits that the text has.
  if (task.kind === 'operation') return operate(language, read(lines, 'double'), lines, task);

  // Fixes are offered for a `TextModel` alone.
  const readModel = (text: Lines): TextModel => read(text) as TextModel;
  if (task.kind === 'fixAll') {
    const { edits, fixedCount } = fixAll(language, lines, readModel);
    return { edits: joinEdits(edits, lines), notes: [], fixedCount };
  }
  const fix = quickFixesAt(new FixContext(readModel(lines), lines, language.fixing), task.range)[task.index];
  return { edits: joinEdits(runAtOnce(fix.edits()), lines), notes: [] };
}

function operate(
  language: LanguageSupport,
  model: ParsedText,
  lines: Lines,
  { request, overrides }: Extract<RewriteTask, { kind: 'operation' }>,
): Rewritten {
  const stated = withOverrides(model.clip, overrides);
  const change = applyOperations(stated, [request]);
  const { clip, notes = [] } = change;
  if (clip === stated) return { edits: [], notes };
  // What the user has said of the file is not written into it, unless the operation changes that fact.
  const { frameRate, unit, up } = model.clip;
  const sets = operationById(request.kind)?.sets;
  const written = { ...clip, frameRate, unit, up, ...(sets && { [sets]: clip[sets] }) };
  const edits = editsFor(language, model, lines, { ...change, clip: written });
  const facts = { frameRate: clip.frameRate.value, unit: clip.unit?.value, up: clip.up?.value };
  return { edits: joinEdits(edits, lines), notes, facts };
}

function editsFor(language: LanguageSupport, model: ParsedText, lines: Lines, change: Change): TextEdit[] {
  const { clip } = change;
  if (model.editsFor) return model.editsFor(lines, change);
  if (isTextModel(model) && clip.kind === 'skeleton')
    return repairEdits(model, lines, { ...change, clip }, language);
  throw new Refusal('needs-other-format', t`This change cannot be patched into the file's bytes.`);
}

/** Up to this many edits stay as they are; VS Code itself applies more than that as one. */
const MAX_KEPT_APART = 1000;
/** About what an edit's range and address take in a message. */
const MAX_GAP_CHARACTERS = 300;
/** V8 leaves a string this long in place, where its collector would copy each shorter one in a pause. */
const MAX_JOINED_CHARACTERS = 1 << 19;

/** Fewer edits with the same result: close neighbours become one. `edits` are in text order. */
function joinEdits(edits: readonly TextEdit[], lines: Lines): readonly TextEdit[] {
  if (edits.length <= MAX_KEPT_APART) return edits;
  const joined: TextEdit[] = [];
  for (const edit of edits) {
    const last = joined.at(-1);
    const hasRoom = last && last.text.length < MAX_JOINED_CHARACTERS;
    const gap = hasRoom ? shortTextBetween(lines, last.range.end, edit.range.start) : undefined;
    if (!last || gap === undefined) joined.push(edit);
    else
      joined[joined.length - 1] = {
        range: { start: last.range.start, end: edit.range.end },
        text: last.text + gap + edit.text,
      };
  }
  return joined;
}

function shortTextBetween(lines: Lines, from: TextPosition, to: TextPosition): string | undefined {
  let text = '';
  for (let { line } = from; line <= to.line; line++) {
    const whole = lines.lineAt(line);
    const start = line === from.line ? from.character : 0;
    text += line === to.line ? whole.slice(start, to.character) : `${whole.slice(start)}\n`;
    if (text.length > MAX_GAP_CHARACTERS) return undefined;
  }
  return text;
}
