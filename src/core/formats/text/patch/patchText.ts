// How a text is saved: by the least edits that make it hold a changed clip.
import { t } from '@vscode/l10n';
import { formatById, storesOf } from '../..';
import type { Change } from '../../../model/change';
import { columnsOf } from '../../../model/channels';
import type { SkeletonClip } from '../../../model/clip';
import { Refusal } from '../../../model/refusal';
import type { Joint } from '../../../model/skeleton';
import { sortEdits, type TextEdit } from '../../../model/textEdit';
import type { TextPosition } from '../../../model/textRange';
import type { Patchable, ReadContext } from '../../format';
import { decodeInto } from '../encoding';
import type { LanguageSupport } from '../language';
import { deleteLines, insertAt, lineChange } from '../spanEdits';
import type { Lines, TextFormat, TextModel } from '../textModel';
import { withoutComment } from '../words';
import { FrameWriter } from './frameWriter';
import { refuseFindings, refuseFormat, type RewriteJob } from './rewriteJob';
import { SavedText } from './savedText';

/** Blank lines and an AMC's `:begin` and `:end` come with every frame; other lines between frames are remarks. */
const PARTS_FRAMES = /^\s*(?::?(?:begin|end)\s*)?$/i;

/**
 * Edits for the frames, in text order. A frame is written over its source where the order allows; others are copies of their
 * source's lines, put after the frame before them. Sources that none is written over are removed.
 */
function* frameEdits(job: RewriteJob): Generator<TextEdit> {
  const { model, lines, clip, frameSources } = job;
  if (clip.frameCount === 0) return;
  const writer = new FrameWriter(job);
  const { sourceMap } = model;
  const parting = partingOf(job);
  let lastKept = -1;
  let copies: string[] = [];

  function* insertCopies(): Generator<TextEdit> {
    if (copies.length === 0) return;
    const [, line] = sourceMap.frameLines(lastKept);
    const { length } = lines.lineAt(line);
    yield insertAt(line, length, parting + copies.join(parting));
    copies = [];
  }
  for (let start = 0, end = 1; start < clip.frameCount; start = end++) {
    const source = frameSources[start];
    while (end < clip.frameCount && frameSources[end] === source) end++;
    // Of several frames from one source, the one that equals it takes its lines.
    let kept = start;
    while (start > 0 && kept < end && end - start > 1 && !writer.isCopy(kept)) kept++;
    if (kept === end) kept = start;
    for (let frameIndex = start; frameIndex < end; frameIndex++) {
      const changed = writer.linesOf(frameIndex);
      if (frameIndex !== kept || source <= lastKept) {
        copies.push(copyOf(job, source, changed));
        continue;
      }
      yield* insertCopies();
      if (source > lastKept + 1) yield innerRemoval(job, lastKept + 1, source);
      for (const [line, text] of changed) yield* lineChange(line, lines.lineAt(line), text);
      lastKept = source;
    }
  }
  yield* insertCopies();

  const lastFrame = model.clip.frameCount - 1;
  if (lastKept < lastFrame) {
    const cutRow = model.findings.find(({ code }) => code === 'incomplete-last-row');
    const lastLine = cutRow?.line ?? sourceMap.frameLines(lastFrame)[1];
    yield deleteLines(lines, sourceMap.frameLines(lastKept)[1] + 1, lastLine);
  } else if (writer.isReshaped) {
    // Among shorter rows it could pass for a whole one.
    refuseFindings(model, ['incomplete-last-row']);
  }
}

/** What stands between one frame's text and the next. */
function partingOf({ model: { sourceMap, clip }, lines }: RewriteJob): string {
  if (clip.frameCount < 2) return '\n';
  const [, last] = sourceMap.frameLines(0);
  const [next] = sourceMap.frameLines(1);
  const between = Array.from({ length: Math.min(next - last - 1, 8) }, (_, i) => lines.lineAt(last + 1 + i));
  return between.every((text) => PARTS_FRAMES.test(text)) ? ['', ...between, ''].join('\n') : '\n';
}

/** A remark is about the frame that it stands in, so a copy has none. */
function copyOf({ model, lines }: RewriteJob, source: number, changed: ReadonlyMap<number, string>): string {
  const [first, last] = model.sourceMap.frameLines(source);
  const copied: string[] = [];
  for (let line = first; line <= last; line++) {
    const text = changed.get(line) ?? lines.lineAt(line);
    const content = withoutComment(text);
    if (content === text) copied.push(text);
    else if (content.trim() !== '') copied.push(content.trimEnd());
  }
  return copied.join('\n');
}

/** Removes the frames from `start` up to the one that is `next`, but not the remarks just above that. */
function innerRemoval({ model: { sourceMap }, lines }: RewriteJob, start: number, next: number): TextEdit {
  const [, lastLine] = sourceMap.frameLines(next - 1);
  const [nextLine] = sourceMap.frameLines(next);
  let end = lastLine + 1;
  while (end < nextLine && PARTS_FRAMES.test(lines.lineAt(end))) end++;
  return deleteLines(lines, sourceMap.frameLines(start)[0], end - 1);
}

/** Up to this many edits stay as they are; VS Code itself applies more than that as one. */
const MAX_KEPT_APART = 1000;
/** About what an edit's range and address take in a message. */
const MAX_GAP_CHARACTERS = 300;
/** V8 leaves a string this long in place, where its collector would copy each shorter one in a pause. */
const MAX_JOINED_CHARACTERS = 1 << 19;

/** Fewer edits with the same result: close neighbours become one. `edits` are in text order. */
export function joinEdits(edits: readonly TextEdit[], lines: Lines): readonly TextEdit[] {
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
    const isHomeless = (joint: Joint, index: number): boolean =>
      columnsOf(joint).filter((column) => !clip.held?.[start + column]).length >
      placeCounts[jointSources?.[index] ?? index];
    if (clip.skeleton.joints.some(isHomeless)) return true;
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
  { name, encoding, sidecar }: ReadContext & { readonly name: string },
): Promise<Patchable> {
  const skeletonClip = sidecar?.kind === 'skeleton' ? sidecar : undefined;
  // Numbers that get written back need all the digits that the text has.
  const reader = format.createReader({
    fileName: name,
    skeletonClip,
    sizeHint: bytes.length,
    precision: 'double',
  });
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
