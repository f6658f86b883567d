import type { TextEdit } from '../../../model/textEdit';
import { deleteLines, insertAt, lineChange } from '../spanEdits';
import { withoutComment } from '../words';
import { FrameWriter } from './frameWriter';
import { refuseFindings, type RewriteJob } from './rewriteJob';

/** Blank lines and an AMC's `:begin` and `:end` come with every frame; other lines between frames are comments. */
const SEPARATOR_LINE = /^\s*(?::?(?:begin|end)\s*)?$/i;

/**
 * Edits for the frames, in text order. A frame is written over its source where the order allows; others are copies of their
 * source's lines, put after the frame before them. Sources that none is written over are removed.
 */
export function* frameEdits(job: RewriteJob): Generator<TextEdit> {
  const { model, lines, clip, frameSources } = job;
  if (clip.frameCount === 0) return;
  const writer = new FrameWriter(job);
  const { sourceMap } = model;
  const separator = frameSeparatorOf(job);
  let lastKept = -1;
  let copies: string[] = [];

  function* insertCopies(): Generator<TextEdit> {
    if (copies.length === 0) return;
    const [, line] = sourceMap.frameLines(lastKept);
    const { length } = lines.lineAt(line);
    yield insertAt(line, length, separator + copies.join(separator));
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
function frameSeparatorOf({ model: { sourceMap, clip }, lines }: RewriteJob): string {
  if (clip.frameCount < 2) return '\n';
  const [, last] = sourceMap.frameLines(0);
  const [next] = sourceMap.frameLines(1);
  const between = Array.from({ length: Math.min(next - last - 1, 8) }, (_, i) => lines.lineAt(last + 1 + i));
  return between.every((text) => SEPARATOR_LINE.test(text)) ? ['', ...between, ''].join('\n') : '\n';
}

/** A comment is about the frame that it stands in, so a copy has none. */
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

/** Removes the frames from `start` up to the one that is `next`, but not the comments just above that. */
function innerRemoval({ model: { sourceMap }, lines }: RewriteJob, start: number, next: number): TextEdit {
  const [, lastLine] = sourceMap.frameLines(next - 1);
  const [nextLine] = sourceMap.frameLines(next);
  let end = lastLine + 1;
  while (end < nextLine && SEPARATOR_LINE.test(lines.lineAt(end))) end++;
  return deleteLines(lines, sourceMap.frameLines(start)[0], end - 1);
}
