import { describe, expect, it } from 'vitest';
import { amcText, asfText } from '../../../scripts/samples/acclaimSample';
import { createWalk } from '../../../scripts/samples/walk';
import { asfFormat } from '../../../src/core/formats/acclaim/asfFormat';
import { bvhFormat } from '../../../src/core/formats/bvh/header';
import { linesOf, readText } from '../../../src/core/formats/text/readText';
import { partialParseAt } from '../../../src/core/language/partialParse';
import { indexLines } from '../../../src/core/language/slicedRead';
import { frameNumberOf } from '../../../src/core/model/clip';
import { runAtOnce } from '../../../src/core/model/slices';
import { rewriteText } from '../../../src/core/language/textRewrite';
import { applyEdits } from '../../support/applyEdits';
import { LANGUAGE } from '../../support/markedText';

/** Nine lines of header, then rows whose first value is the frame's index times `step`. */
function counting(frameCount: number, step = 1): string {
  const rows = Array.from({ length: frameCount }, (_, index) => `${index * step} 0 0\n`);
  const root = 'ROOT a\n{\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\n}';
  return `HIERARCHY\n${root}\nMOTION\nFrames: ${frameCount}\nFrame Time: 0.01\n${rows.join('')}`;
}

describe('a partialParse', () => {
  const lines = linesOf(counting(20_000));
  it.each([
    [2, 0],
    [15_009, 15_000],
    [20_009, 19_999],
  ])('at line %i begins with frame index %i', (line, frameIndex) => {
    const { clip } = runAtOnce(partialParseAt(LANGUAGE.bvh, {}, lines, line));
    expect(clip.values[0]).toBe(frameIndex);
    expect(frameNumberOf(clip, 0)).toBe(readText(bvhFormat, counting(1)).clip.firstFrame + frameIndex);
    expect(clip.frameCount).toBeLessThan(5000);
  });

  it('of an AMC begins with the whole frame that the cursor is in', () => {
    const text = amcText(createWalk(), 10, 120);
    const skeletonClip = readText(asfFormat, asfText()).clip;
    const line = text.split('\n').indexOf('7') + 5;
    const { clip } = runAtOnce(partialParseAt(LANGUAGE.amc, { skeletonClip }, linesOf(text), line));
    expect([frameNumberOf(clip, 0), clip.frameCount, clip.held]).toEqual([7, 4, undefined]);
  });
});

it.each(['', 'a\r\n\nb\r\rc\n', 'x\n'.repeat(5000)])('indexes lines as splitting does (%#)', (text) => {
  const lines = runAtOnce(indexLines(text));
  expect(Array.from({ length: lines.lineCount }, (_, line) => lines.lineAt(line))).toEqual(
    text.split(/\r\n|\r|\n/),
  );
});

it('joins the edits of a long repair, with the same result', async () => {
  const text = counting(3000);
  const task = { kind: 'operation', request: { kind: 'scale', factor: 2 }, overrides: {} } as const;
  const { edits } = await rewriteText({ formatId: 'bvh', task }, linesOf(text));
  expect(edits.length).toBeLessThan(10);
  expect(applyEdits(text, edits)).toBe(counting(3000, 2));
});
