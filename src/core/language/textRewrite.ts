import { fixAll } from '../formats/text/fixes/fixAll';
import { FixContext } from '../formats/text/fixes/fixContext';
import { quickFixesAt } from '../formats/text/fixes/quickFixes';
import { formatById } from '../formats';
import { textFormatById } from '../formats/registry';
import type { Lines, ReadOptions, TextModel } from '../formats/text/textModel';
import { Refusal } from '../model/refusal';
import { readAtOnce, roughLengthOf } from './slicedRead';
import type { Overrides } from '../model/clip';
import { runAtOnce } from '../model/slices';
import type { TextEdit } from '../model/textEdit';
import type { TextRange } from '../model/textRange';
import { applyRepairs } from '../operations/applyRepairs';
import type { RepairRequest } from '../operations/repairRequest';
import { joinEdits } from '../formats/text/patch/joinEdits';
import { repairEdits } from '../formats/text/patch/repairEdits';

export type RewriteTask =
  | { readonly kind: 'fixAll' }
  /** `index` counts among the fixes that `quickFixesAt` offers at `range`. */
  | { readonly kind: 'quickFix'; readonly range: TextRange; readonly index: number }
  | { readonly kind: 'repair'; readonly request: RepairRequest; readonly overrides: Overrides };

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
  /** Why a repair cannot apply. It is data, as an error loses its class between threads. */
  readonly refusal?: string;
}

export async function rewriteText(order: RewriteOrder, lines: Lines): Promise<Rewritten> {
  const { task } = order;
  if (task.kind === 'fixAll') {
    const result = await fixAll(read(order, lines), lines, (edited) => Promise.resolve(read(order, edited)));
    return { edits: joinEdits(result?.edits ?? [], lines), notes: [], fixedCount: result?.fixedCount };
  }
  if (task.kind === 'quickFix') {
    const language = await formatById(order.formatId)?.language?.load();
    const fix = quickFixesAt(new FixContext(read(order, lines), lines, language?.fixing), task.range)[
      task.index
    ];
    return { edits: joinEdits(runAtOnce(fix.edits()), lines), notes: [] };
  }
  // Numbers that get written back need all the digits that the text has.
  const model = read(order, lines, 'double');
  try {
    const repaired = applyRepairs(model.clip, [task.request], task.overrides);
    return { edits: joinEdits(repairEdits(model, lines, repaired), lines), notes: repaired.notes ?? [] };
  } catch (error) {
    if (error instanceof Refusal) return { edits: [], notes: [], refusal: error.message };
    throw error;
  }
}

function read(
  { formatId, fileName, skeletonClip }: RewriteOrder,
  lines: Lines,
  precision?: ReadOptions['precision'],
): TextModel {
  const format = textFormatById(formatId);
  if (!format) throw new Error(`No text format is named ${formatId}.`);
  const reader = format.createReader({ fileName, skeletonClip, precision, sizeHint: roughLengthOf(lines) });
  return readAtOnce(reader, lines);
}
