import { describe, expect, test } from 'vitest';
import { linesOf } from '../../../src/core/formats/text/readText';
import { edited, LEG_BVH, marksOf, positionOf, readBvh, textIn } from '../../support/legFiles';

describe('kinematics', () => {
  const model = readBvh(LEG_BVH);

  test('a sound file has no problems', () => expect(model.problems).toEqual([]));

  test('position channels replace the offset', () =>
    expect(positionOf(model, 'Hips', 0)).toEqual([0, 8.5, 0]));

  test('rotations multiply as listed', () => {
    // Rx(90) takes (0, -4, 0) to (0, 0, -4), which Rz(90) leaves alone.
    expect(positionOf(model, 'Shin', 1)).toEqual([2, 8.5, -4]);
    // Ry(90) takes the thigh's offset (1, 0, 0) to (0, 0, -1).
    expect(positionOf(model, 'Thigh', 2)).toEqual([2, 8.5, -1]);
  });

  test.each([
    ['0 -5 0', [0, -5, 0]],
    ['0.1 0 0', [0.1, -4, 0]],
  ])('a child with position channels %s stands at %j', (values, expected) => {
    const text = `HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nJOINT b\n{\nOFFSET 0 -4 0
      CHANNELS 3 Xposition Yposition Zposition\n}\n}\nMOTION\nFrames: 1\nFrame Time: 1\n${values}`;
    expect(positionOf(readBvh(text), 'b', 0)).toEqual(expected);
  });

  test.each([
    ['0.008333', 120],
    ['.0083333', 120],
    ['0.0333', 30],
    ['8.333333e-003', 120],
    ['0.008401', 1 / 0.008401],
    ['0.033367', 1 / 0.033367],
    ['2', 0.5],
  ])('Frame Time %s is %d fps', (time, rate) => {
    expect(readBvh(LEG_BVH.replace('0.008333', time)).clip.frameRate).toEqual({
      value: rate,
      source: 'stated',
    });
  });
});

describe('one fault gives one problem at its place', () => {
  const lastRow = '3.0 8.5 0.0 0.0 0.0 0.0 90.0 0.0 0.0 30.0';
  test.each([
    ['10.0\n', '1.2.3\n', 'not-a-number', 30, '1.2.3'],
    ['10.0\n', '0.0-7.5\n', 'not-a-number', 30, '0.0-7.5'],
    ['0.0 10.0', '0.0-7.5', 'fused-numbers', 30, '0.0-7.5'],
    ['0.0 10.0', '0.010.0', 'not-a-number', 30, '0.010.0'],
    ['10.0\n', 'nan\n', 'non-finite-value', 30, 'nan'],
    ['10.0\n', '-1.#IND00\n', 'non-finite-value', 30, '-1.#IND00'],
    ['10.0\n', '1e39\n', 'non-finite-value', 30, '1e39'],
    [' 0.0 10.0', '', 'short-row', 30, '1.0 8.5 0.0 0.0 0.0 0.0 90.0 90.0'],
    ['10.0\n', '10.0 5 6\n', 'long-row', 30, '5 6'],
    [lastRow, '3.0 8.5 -', 'incomplete-last-row', 32, '3.0 8.5 -'],
    [lastRow, `${lastRow}\nThe end`, 'unexpected-text', 33, 'The end'],
    ['Frames: 4', 'Frames: 2000000000', 'frame-count-mismatch', 27, '2000000000'],
    ['0.008333', '0', 'bad-frame-time', 28, '0'],
    ['Frame Time: 0.008333\n', '', 'missing-field', 26, 'MOTION'],
    ['CHANNELS 3', 'CHANNELS 6', 'channel-count-mismatch', 9, '6'],
    ['3 Zrotation Xrotation Yrotation', '3 Zrotation Xrotation', 'channel-count-mismatch', 9, '3'],
    ['1 Xrotation', '1 Xrotaton', 'bad-channel', 13, 'Xrotaton'],
    ['1 Xrotation', '1 Twist', 'bad-channel', 13, 'Twist'],
    ['OFFSET 1 0 0', 'OFSET 1 0 0', 'unknown-keyword', 8, 'OFSET'],
    ['OFFSET 1 0 0', 'OFFSET 1 0', 'bad-vector', 8, '1 0'],
    ['    OFFSET 1 0 0\n', '', 'missing-field', 6, 'JOINT'],
    ['JOINT Tail', 'JOINT Shin', 'duplicate-name', 20, 'Shin'],
    ['JOINT Tail', 'JOINT', 'missing-name', 20, 'JOINT'],
    ['JOINT Tail', 'JOINT Ta\uFFFDl', 'undecodable-name', 20, 'Ta\uFFFDl'],
    [/MOTION.*/s, '', 'no-motion', 25, '}'],
  ])('%j → %j', (from, to, ...mark) => {
    const text = edited(LEG_BVH, from, to);
    expect(marksOf(readBvh(text), text)).toEqual([mark]);
  });

  test.each([
    ['}\nMOTION', 'MOTION', 2, 'ROOT'],
    ['      }\n    }\n', '      }\n', 10, 'JOINT'],
    ['      }\n', '', 14, 'End Site'],
    ['  }\n  JOINT Tail', '  JOINT Tail', 6, 'JOINT'],
    ['Shin\n    {', 'Shin', 10, 'JOINT'],
    ['      }\n', '      }\n      }\n', 18, '}'],
    ['}\nMOTION', '}\n}\nMOTION', 26, '}'],
  ])('brace %j → %j keeps the tree', (from, to, line, marked) => {
    const text = edited(LEG_BVH, from, to);
    const model = readBvh(text);
    expect(marksOf(model, text)).toEqual([['unbalanced-braces', line, marked]]);
    expect(model.clip.skeleton.joints.map(({ parent }) => parent)).toEqual([-1, 0, 1, 0]);
  });

  test('a fault on every row is one problem', () => {
    const text = edited(LEG_BVH, / \d+\.0$/gm, '');
    const { problems, clip } = readBvh(text);
    expect(problems.map(({ message }) => message)).toEqual([
      'Found 9 values in this row; expected 10, one for each channel. Likewise in 3 more places, up to frame 4.',
    ]);
    expect(clip.frameCount).toBe(4);
  });
});

test('a bad value holds the previous one and is marked', () => {
  const { clip } = readBvh(LEG_BVH.replace('20.0\n', 'nan\n').replace('30.0\n', 'x\n'));
  expect([9, 19, 29, 39].map((i) => [clip.values[i], clip.held[i]])).toEqual([
    [0, 0],
    [10, 0],
    [10, 1],
    [10, 1],
  ]);
});

test('the source map answers in both directions', () => {
  const { sourceMap } = readBvh(LEG_BVH);
  const lines = linesOf(LEG_BVH);
  const place = { frameIndex: 1, jointIndex: 2, channelIndex: 0 };
  const range = sourceMap.rangeOf(lines, place);
  expect(textIn(LEG_BVH, range)).toBe('10.0');
  expect(sourceMap.locate(lines, range.start)).toEqual({ ...place, token: { kind: 'value', range } });
  expect(textIn(LEG_BVH, sourceMap.rangeOf(lines, { frameIndex: 1, jointIndex: 1 }))).toBe('90.0 90.0 0.0');
  expect(textIn(LEG_BVH, sourceMap.rangeOf(lines, { jointIndex: 3 }))).toBe('Tail');
  expect(sourceMap.locate(lines, { line: 15, character: 0 })).toEqual({ jointIndex: 2 });
  expect(sourceMap.locate(lines, { line: 18, character: 0 })).toEqual({ jointIndex: 1 });
});
