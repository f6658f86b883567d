// How a text is saved: by the least edits that make it hold a changed clip.
import { t } from '@vscode/l10n';
import type { Change } from '../../../model/change';
import { columnsOf } from '../../../model/channels';
import type { SkeletonClip } from '../../../model/clip';
import { Refusal } from '../../../model/refusal';
import type { Joint } from '../../../model/skeleton';
import { sortEdits, type TextEdit } from '../../../model/textEdit';
import { formatById, storesOf } from '../..';
import type { Patchable } from '../../format';
import { decodeInto } from '../encoding';
import type { LanguageSupport } from '../language';
import type { Lines, ReadOptions, TextFormat, TextModel } from '../textModel';
import { frameEdits } from './frameEdits';
import { refuseFindings, refuseFormat, type RewriteJob } from './rewriteJob';
import { SavedText } from './savedText';

type Rules = Pick<LanguageSupport, 'headerEdits'>;

/** The least edits that make a text hold a repaired clip. Throws `Refusal` if its format cannot. */
export function repairEdits(
  model: TextModel,
  lines: Lines,
  repaired: Change<SkeletonClip>,
  rules: Rules,
): TextEdit[] {
  if (lacksPlaces(model, lines, repaired))
    throw new Refusal('needs-other-format', t`The text has no place for some of the filled values.`);
  const edits = [...eachRepairEdit(model, lines, repaired, rules)];
  const hasNewRate = repaired.clip.frameRate.value !== model.clip.frameRate.value;
  if (edits.length === 0 && hasNewRate && !storesOf(model.clip).rate)
    throw new Refusal(
      'needs-other-format',
      t`This text has no place for a frame rate. Resample it, or convert it to BVH.`,
    );
  return edits;
}

/** Whether values were filled in where the text has no word to replace, as in a short row or for a bone without a line. */
function lacksPlaces(model: TextModel, lines: Lines, change: Change<SkeletonClip>): boolean {
  const { held, skeleton } = model.clip;
  if (!change.fillsGaps || !held) return false;
  const { clip, frameSources, jointSources } = change;
  for (let frame = 0; frame < clip.frameCount; frame++) {
    const source = frameSources?.[frame] ?? frame;
    if (!held.subarray(source * skeleton.columnCount, (source + 1) * skeleton.columnCount).includes(1))
      continue;
    const placeCounts = skeleton.joints.map(() => 0);
    for (const { jointIndex } of model.sourceMap.valuesOf(lines, source)) placeCounts[jointIndex]++;
    const start = frame * clip.skeleton.columnCount;
    const lacksCells = (joint: Joint, index: number): boolean =>
      columnsOf(joint).filter((column) => !clip.held?.[start + column]).length >
      placeCounts[jointSources?.[index] ?? index];
    if (clip.skeleton.joints.some(lacksCells)) return true;
  }
  return false;
}

/** The same one by one, in text order: the edits of millions of frames would not fit in the heap together. */
function* eachRepairEdit(
  model: TextModel,
  lines: Lines,
  repaired: Change<SkeletonClip>,
  { headerEdits }: Rules,
): Generator<TextEdit> {
  const { clip } = repaired;
  if (clip === model.clip) return;
  refuseFindings(model, ['limit-exceeded', 'not-text', 'no-joints', 'no-skeleton']);
  const { frameCount, skeleton } = model.clip;
  if (clip.skeleton.joints.length === 0) throw new Refusal('operation', t`This repair would leave no joint.`);
  if (frameCount > 0 && (clip.frameCount === 0 || clip.skeleton.columnCount === 0))
    throw new Refusal('operation', t`This repair would leave no motion.`);
  const job: RewriteJob = {
    model,
    lines,
    clip,
    fillsGaps: repaired.fillsGaps,
    jointSources: repaired.jointSources ?? skeleton.joints.map((_, index) => index),
    frameSources: repaired.frameSources ?? Int32Array.from({ length: frameCount }, (_, index) => index),
  };
  if (!headerEdits) refuseFormat(t`This change cannot be patched into the file's bytes.`);
  yield* sortEdits(headerEdits(job));
  yield* frameEdits(job);
}

export async function openTextToPatch(
  format: TextFormat,
  bytes: Uint8Array,
  options: ReadOptions,
  encoding: string | undefined,
): Promise<Patchable> {
  // Numbers that get written back need all the digits that the text has.
  const reader = format.createReader({ ...options, precision: 'double' });
  decodeInto(reader, bytes, encoding);
  const model = reader.finish();
  const rules = (await formatById(model.clip.format)?.language?.load()) ?? {};
  return {
    clip: model.clip,
    patch({ clip, ...rest }) {
      if (clip.kind !== 'skeleton') return undefined;
      const [change, text] = [{ ...rest, clip }, new SavedText(bytes, encoding)];
      if (lacksPlaces(model, text, change)) return undefined;
      return { bytes: text.patchedInOrder(eachRepairEdit(model, text, change, rules)) };
    },
  };
}
