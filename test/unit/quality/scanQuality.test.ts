import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findQuality } from '../../../src/core/analysis/quality/scanQuality';
import { placeClip } from '../../../src/core/analysis/placement/placeClip';
import { bvhFormat } from '../../../src/core/formats/bvh/header';
import { readText } from '../../../src/core/formats/text/readText';
import { withSeverities } from '../../../src/core/language/problems';
import { FlawedWalk } from '../../support/flawedWalk';
import { turnClip, TURNS } from '../placement/turnClip';

const walk = () => new FlawedWalk(readFileSync('samples/walk.bvh', 'utf8'));
const clipOf = ({ text }) => readText(bvhFormat, text).clip;
const scan = (clip) =>
  findQuality(clip, placeClip(clip)).map(({ code, start, end, jointIndex }) =>
    [code, start, end, clip.skeleton.joints[jointIndex]?.name].filter((part) => part !== undefined),
  );
const found = (flawed) => scan(clipOf(flawed));

describe('a flaw put into the walk is found once, at its frames', () => {
  it.each([1, 2, 100, 261, 262])('a pop at index %i', (at) => {
    expect(found(walk().pop(at))).toEqual([['sudden-pop', at, at + 1, 'LeftArm']]);
  });

  it('a cut, after which the figure goes on elsewhere', () => {
    const cut = walk().change(120, 263, (row) => (row[0] += 40));
    expect(found(cut)).toEqual([['sudden-pop', 120, 121, 'Hips']]);
  });

  it.each([
    [1, 30],
    [100, 130],
    [240, 263],
  ])('a freeze from %i to %i, without the jump that ends it', (start, end) => {
    expect(found(walk().freeze(start, end))).toEqual([['frozen-motion', start, end]]);
  });

  it('a frozen arm', () => {
    const flawed = walk();
    const [from, to] = [flawed.columnOf('LeftArm'), flawed.columnOf('RightShoulder')];
    flawed.change(100, 160, (row) => row.splice(from, to - from, ...flawed.rows[99].slice(from, to)));
    expect(found(flawed)).toEqual([['frozen-motion', 100, 160, 'LeftArm']]);
  });

  it.each([
    [0, 1],
    [0, 30],
    [100, 101],
    [100, 120],
    [262, 263],
  ])('a T-pose from %i to %i, which is neither a pop nor a freeze', (start, end) => {
    expect(found(walk().tPose(start, end))).toEqual([['inserted-t-pose', start, end]]);
  });

  it('a T-pose that is not the rest pose', () => {
    const flawed = walk()
      .tPose(0, 1)
      .change(0, 1, (row) => row.fill(1, 3));
    const clip = clipOf(flawed);
    expect(findQuality(clip, placeClip(clip))).toMatchObject([
      { message: expect.stringMatching(/^A T-pose is inserted in frame 1:/) },
    ]);
  });

  it('feet 20 cm through the floor', () => {
    const [[code, start, end, joint], ...others] = found(walk().sink(100, 160, 20));
    expect([code, joint, others]).toEqual(['foot-below-floor', expect.stringMatching(/Foot|Toe/), []]);
    // 20 sin² passes the 7 cm that are allowed 12 frames from either end.
    expect(Math.abs(start - 112)).toBeLessThanOrEqual(3);
    expect(Math.abs(end - 148)).toBeLessThanOrEqual(3);
  });

  it('feet through a raised floor', () => {
    const raised = walk()
      .change(0, 263, (row) => (row[1] += 100))
      .sink(100, 180, 30);
    expect(found(raised).map(([code]) => code)).toEqual(['foot-below-floor']);
  });

  it.each(TURNS)('all four, in metres and turned by $degrees', ({ degrees }) => {
    const clip = clipOf(walk().tPose(0, 1).pop(40).freeze(80, 100).sink(160, 220, 20));
    expect(scan(turnClip(clip, degrees, 0.01)).map(([code, start]) => [code, start])).toEqual([
      ['inserted-t-pose', 0],
      ['sudden-pop', 40],
      ['frozen-motion', 80],
      ['foot-below-floor', expect.closeTo(172, -1)],
    ]);
  });
});

describe('nothing is found in', () => {
  it.each([
    ['the walk', () => walk()],
    ['an angle that wraps', () => walk().change(100, 263, (row) => (row[5] += 360))],
    ['a dropped frame', () => walk().freeze(100, 101)],
    ['a pose that is held throughout', () => walk().freeze(1, 263)],
    ['a walk wholly below zero', () => walk().change(0, 263, (row) => (row[1] -= 50))],
    ['a walk up a slope', () => walk().change(0, 263, (row, i) => (row[1] += i / 2))],
    ['a jump', () => walk().sink(100, 140, -40)],
    ['values that the reader reports as missing', () => walk().change(100, 130, (row) => row.fill(NaN))],
  ])('%s', (_, make) => expect(found(make())).toEqual([]));

  it.each([0, 1, 2, 3, 4])('%i frames', (count) => {
    const short = walk();
    short.rows.length = count;
    expect(found(short)).toEqual(count > 0 && count < 4 ? [['not-scanned', 0, 0]] : []);
  });
});

it('changes and drops severities by code, and ignores other values', () => {
  const problems = ['a', 'b', 'c', 'constructor'].map((code) => ({ code, severity: 'warning' as const }));
  expect(withSeverities(problems, { a: 'error', b: 'off', c: 'loud' })).toEqual([
    { code: 'a', severity: 'error' },
    problems[2],
    problems[3],
  ]);
});
