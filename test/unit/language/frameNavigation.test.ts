import { describe, expect, it } from 'vitest';
import { findFrame, moveToFrame, stepFrame } from '../../../src/core/language/frameNavigation';
import { ARM_AMC, ARM_ASF, ARM_BVH } from '../../support/armFiles';
import { expmapText } from '../../support/expmapRows';
import { edited } from '../../support/legFiles';
import { readMarked } from '../../support/markedText';

describe('finding a frame', () => {
  const rate = { value: 100, source: 'assumed' } as const;
  const clip = { frameCount: 400_000, firstFrame: 1, frameRate: rate };

  it.each([
    ['212', 211],
    [' ２１２ ', 211],
    ['1.5s', 150],
    ['1,5 S', 150],
    ['.016 sec', 2],
    ['250ms', 25],
    ['0:03.2', 320],
    ['61:00', 366_000],
    ['1:01:01', 366_100],
    ['4000s', 399_999],
  ])('reads %j as index %i', (query, frameIndex) => {
    expect(findFrame(clip, rate, query).frameIndex).toBe(frameIndex);
  });

  it.each([
    ...['', '1.5', '-1s', '0:60', '1:60:00', '1,500ms', '1e3', 'end'].map((query) => [query, /^Expected/]),
    ['0', /numbered 1 to 400000/],
    ['400001', /numbered 1 to 400000/],
    ['4001s', /3999\.990 s \(100 fps, assumed\)/],
  ])('explains why %j is no frame', (query, message) => {
    expect(findFrame(clip, rate, query)).toEqual({ message: expect.stringMatching(message) });
  });

  it("goes by the file's own numbers, which may skip or repeat", () => {
    const numbered = { frameCount: 4, firstFrame: 7, frameRate: rate, frameNumbers: [7, 8, 8, 20] };
    expect(findFrame(numbered, rate, '8').frameIndex).toBe(1);
    expect(findFrame(numbered, rate, '19')).toEqual({
      frameIndex: 3,
      message: 'There is no frame 19. The nearest is frame 20, at 0.140 s (100 fps, assumed).',
    });
  });

  it('counts the time of the frames that the numbers skip, as the viewer does', () => {
    const numbered = { frameCount: 4, firstFrame: 1, frameRate: rate, frameNumbers: [1, 2, 51, 52] };
    const indices = ['0.01s', '0.3s', '0.5s', '0.52s', '0.6s'].map(
      (time) => findFrame(numbered, rate, time).frameIndex,
    );
    expect(indices).toEqual([1, 1, 2, 3, undefined]);
    expect(findFrame(numbered, rate, '51').message).toBe('Frame 51, at 0.500 s (100 fps, assumed).');
  });

  it('says when there are no frames', () => {
    expect(findFrame({ frameCount: 0, firstFrame: 1 }, rate, '0s')).toEqual({
      message: 'This file has no frames.',
    });
  });
});

/** The line that each step lands on, with the cursor marked. */
function walk(formatId: string, marked: string, ...steps: (1 | -1)[]) {
  const { model, lines, position } = readMarked(formatId, marked, formatId === 'amc' ? ARM_ASF : undefined);
  let place = model.sourceMap.locate(lines, position);
  return steps.map((step) => {
    const move = stepFrame(model, lines, place, step);
    if (!move) return undefined;
    place = move.place;
    const { line, character } = move.range.start;
    return `${lines.lineAt(line).slice(0, character)}‸${lines.lineAt(line).slice(character)}`;
  });
}

describe('moving between frames', () => {
  it('keeps the channel of a BVH and stops at both ends', () => {
    const visited = walk('bvh', edited(ARM_BVH, '12.5', '12‸.5'), -1, 1, 1, -1);
    expect(visited).toEqual([undefined, '1 2 3 90 ‸45', undefined, '0 0 0 0 ‸12.5']);
  });

  it('goes from a channel name to its first value', () => {
    expect(walk('bvh', edited(ARM_BVH, 'Zrotation', 'Zro‸tation'), 1)).toEqual(['0 0 0 ‸0 12.5']);
  });

  it('follows an AMC bone through reordered and incomplete frames', () => {
    const text = `${edited(ARM_AMC, 'upper 90', 'upper 9‸0')}9\nroot 0 0 0 0 0 0\n10\nupper 5\nroot 0 0 0 0 0 0\n`;
    expect(walk('amc', text, 1, 1)).toEqual(['‸9', 'upper ‸5']);
  });

  it('stays on a bone name or a frame number', () => {
    expect(walk('amc', edited(ARM_AMC, 'upper 10', 'up‸per 10'), 1)).toEqual(['‸upper 90']);
    expect(walk('amc', edited(ARM_AMC, '7', '7‸'), 1)).toEqual(['‸8']);
  });

  it('keeps the column of an exponential map', () => {
    const text = edited(expmapText(99, [{ 10: 1 }, { 0: -10 }, { 0: -10, 10: 2 }]), '1.0', '1.‸0');
    const { model, lines, position } = readMarked('expmap', text);
    const { range } = moveToFrame(model, lines, model.sourceMap.locate(lines, position), 2);
    expect(range).toEqual({ start: { line: 2, character: 102 }, end: { line: 2, character: 111 } });
  });
});
