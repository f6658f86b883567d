import { describe, expect, it } from 'vitest';
import {
  frameHints,
  highlightRanges,
  isSameSplit,
  placeStatus,
  splitVisibleFrames,
  tintRanges,
} from '../../../src/core/language/rowOverlays';
import { runAtOnce } from '../../../src/core/model/slices';
import { ARM_AMC, ARM_ASF, ARM_BVH } from '../../support/armFiles';
import { expmapText } from '../../support/expmapRows';
import { edited, LEG_BVH, textIn } from '../../support/legFiles';
import { readMarked } from '../../support/markedText';

const read = (formatId: string, marked: string) =>
  readMarked(formatId, marked, formatId === 'amc' ? ARM_ASF : undefined);
const LONG_BVH = ARM_BVH + '0 0 0 0 0\n'.repeat(1998);

describe('marks', () => {
  function marks(formatId: string, marked: string) {
    const { model, lines, position } = read(formatId, marked);
    const frames = runAtOnce(splitVisibleFrames(model, lines, [[0, lines.lineCount - 1]]));
    const { joint, channel } = highlightRanges(frames, model.sourceMap.locate(lines, position));
    const texts = (ranges) => ranges.map((range) => textIn(marked.replace('‸', ''), range));
    return { tints: texts(tintRanges(frames)), joint: texts(joint), channel: texts(channel) };
  }

  it("cover the cursor's joint and channel in every row", () => {
    expect(marks('bvh', edited(ARM_BVH, '90', '9‸0'))).toEqual({
      tints: ['12.5', '45'],
      joint: ['0 0 0 0', '1 2 3 90'],
      channel: ['0', '90'],
    });
  });

  it('follow a joint in the header, and an AMC bone', () => {
    expect(marks('bvh', edited(ARM_BVH, 'Arm', 'A‸rm'))).toMatchObject({
      joint: ['12.5', '45'],
      channel: [],
    });
    expect(marks('amc', edited(ARM_AMC, 'upper', 'up‸per')).joint).toEqual(['10', '90']);
  });

  it('alternate past a joint without channels', () => {
    const text = edited(LEG_BVH, 'CHANNELS 3 Zrotation Xrotation Yrotation', 'CHANNELS 0');
    expect(marks('bvh', text.replace(/( \S+){3}( \d+\.0)$/gm, '$2')).tints).toEqual([
      '0.0',
      '10.0',
      '20.0',
      '30.0',
    ]);
  });

  it('read just the lines around the view, and skip a fold', () => {
    const { model, lines } = read('bvh', LONG_BVH);
    const seen = new Set<number>();
    const watched = { ...lines, lineAt: (line: number) => (seen.add(line), lines.lineAt(line)) };
    runAtOnce(
      splitVisibleFrames(model, watched, [
        [500, 509],
        [900, 909],
      ]),
    );
    expect([Math.min(...seen), Math.max(...seen), seen.size]).toEqual([488, 921, 44]);
  });

  it('split again just the row that changed', () => {
    const { model, lines } = read('bvh', ARM_BVH);
    const before = runAtOnce(splitVisibleFrames(model, lines, [[0, 20]]));
    expect(isSameSplit(before, runAtOnce(splitVisibleFrames(model, lines, [[0, 20]], before)))).toBe(true);
    const typed = read('bvh', edited(ARM_BVH, '90', '90.5')).lines;
    model.applyEdit({ firstLine: 19, removed: 1, inserted: 1 }, typed);
    const after = runAtOnce(splitVisibleFrames(model, typed, [[0, 20]], before));
    expect(after.get(0)).toBe(before.get(0));
    expect(isSameSplit(before, after)).toBe(false);
    expect(tintRanges(after)[1].start).toEqual({ line: 19, character: 11 });
  });

  it('keep to 10,000 tints on 600 columns, with some on every row', () => {
    const joint = 'JOINT J\n{\nOFFSET 0 1 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n}\n';
    const header = `HIERARCHY\nROOT R\n{\nOFFSET 0 0 0\nCHANNELS 0\n${joint.repeat(200)}}\nMOTION\nFrames: 125\nFrame Time: 1\n`;
    const { model, lines } = read('bvh', header + `${'0 '.repeat(600)}\n`.repeat(125));
    const tints = tintRanges(runAtOnce(splitVisibleFrames(model, lines, [[0, lines.lineCount - 1]])));
    expect([tints.length, new Set(tints.map(({ start }) => start.line)).size]).toEqual([10_000, 125]);
  });
});

describe('hints', () => {
  function hints(formatId: string, text: string, first: number, last: number) {
    const { model, lines } = read(formatId, text);
    return frameHints(model, lines, [first, last], model.clip.frameRate).map(({ position, label }) => [
      position.line,
      position.character,
      label.replaceAll('\u00a0', '_'),
    ]);
  }

  it('number the rows at one width, and skip blank lines', () => {
    expect(hints('bvh', edited(LONG_BVH, '12.5', '12.5\n'), 0, 20)).toEqual([
      [18, 0, '___1_'],
      [20, 0, '___2_'],
    ]);
    expect(hints('bvh', LONG_BVH, 0, 17)).toEqual([]);
    expect(hints('bvh', LONG_BVH, 0, 3000)).toHaveLength(1500);
  });

  it('give the time after an AMC frame number', () => {
    expect(hints('amc', ARM_AMC, 3, 7)).toEqual([[5, 1, '_0.008 s at 120 fps, assumed']]);
  });
});

it.each([
  ['bvh', edited(ARM_BVH, '45', '4‸5'), 'Frame 2 · 0.040 s · Arm · Xrotation'],
  ['bvh', edited(ARM_BVH, 'Arm', 'A‸rm'), '2 frames · 0.080 s · Arm'],
  ['amc', edited(ARM_AMC, '90', '‸90'), 'Frame 8 · 0.008 s (120 fps, assumed) · upper · rz'],
  ['amc', edited(ARM_AMC, '7', '‸7'), 'Frame 7 · 0.000 s (120 fps, assumed)'],
  ['expmap', `${expmapText(99, [{}])}‸${expmapText(99, [{}])}`, 'Frame 2 · 0.020 s (50 fps, assumed) · Hips'],
])('the status names a place in %s (%#)', (formatId, marked, expected) => {
  const { model, lines, position } = read(formatId, marked);
  const status = placeStatus(model.clip, model.sourceMap.locate(lines, position), model.clip.frameRate);
  expect(formatId === 'expmap' ? status.split(' · ', 3).join(' · ') : status).toBe(expected);
});
