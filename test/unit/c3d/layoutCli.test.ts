import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { buildC3d, ints, record, word } from '../../support/c3dBytes';
import { useCli } from '../../support/cli';

const { at, copy, mocap, read, save } = useCli();

function clipOf(name: string, flags = '') {
  const { status, stderr } = mocap(`convert ${name} out.json --force ${flags}`.trim());
  expect(status, stderr).toBe(0);
  return { ...JSON.parse(read('out.json')), stderr };
}

describe('a header that disagrees with the parameters', () => {
  const NAME = 'header-counts-channels.c3d';
  const SECOND_FRAME = [
    [101, 200, 900],
    [301, 400, 1000],
  ];

  test('counts channels in place of channels × samples', () => {
    copy(`test/fixtures/cases/${NAME}`);
    const { positions, analog, stderr } = clipOf(NAME);
    expect([positions[1], analog.rate, analog.names.length]).toEqual([SECOND_FRAME, 300, 4]);
    expect(analog.values[1].slice(0, 4)).toEqual([0.5, 2.5, 4.5, 6.5]);
    expect(stderr.match(/warning \S+/g)).toEqual(['warning analog-count-mismatch:']);
  });

  test('is edited in the layout that is read', () => {
    copy(`test/fixtures/cases/${NAME}`);
    expect(mocap(`convert ${NAME} cut.c3d --frames 1:3`).status).toBe(0);
    const { frameCount, positions, analog } = clipOf('cut.c3d');
    expect([frameCount, positions[0]]).toEqual([2, SECOND_FRAME]);
    expect(analog.values[0]).toEqual([6, 8, 10, 12, 14, 16]);
  });

  test.each([2048, 2400])('keeps its layout when cut to %d bytes, and cannot be edited', (length) => {
    save({ 'in.c3d': readFileSync(`test/fixtures/cases/${NAME}`).subarray(0, length) });
    mocap('convert in.c3d out.json');
    expect(JSON.parse(read('out.json')).positions[1]).toEqual(SECOND_FRAME);
    expect(mocap('convert in.c3d cut.c3d --frames 0:2').status).toBe(1);
    expect(existsSync(at('cut.c3d'))).toBe(false);
  });

  // Two points and four channels of two samples; every value of frame i is i + 1.
  test.each([
    ['channels that its samples divide', 4, 4],
    ['no analog values', 4, 0],
    ['too many analog values', 4, 16],
    ['too few points', 2, 1],
    ['too many points', 2, 3],
  ])('counts %s', (_, offset, value) => {
    const data = Array.from({ length: 100 * 16 }, (_, i) => Math.floor(i / 16) + 1);
    const bytes = buildC3d({ points: 2, channels: 4, samples: 2, last: 100, data, extraBytes: 256 });
    bytes.set(word(value), offset);
    save({ 'in.c3d': bytes });
    const { positions, analog } = clipOf('in.c3d');
    expect([positions[99].flat(), analog.values[3].at(-1)]).toEqual([Array(6).fill(100), 100]);
  });
});

describe('a count that overflows the header', () => {
  /** One integer point whose x counts the frames up to 1,000, padded to a whole block. */
  function longTrial(frames: number, last: number, parameters = {}) {
    const data = Array.from({ length: frames * 4 }, (_, i) => (i % 4 === 0 ? ((i / 4) % 1000) + 1 : 0));
    return buildC3d({ scale: 1, last, data, parameters, extraBytes: -(frames * 8) & 511 });
  }

  test.each([
    ['stops at 65,535', 65_600, 65_535, 600],
    ['stops just short of the end', 65_540, 65_535, 540],
    ['is exactly 65,535', 65_535, 65_535, 535],
    ['stops at 32,767', 40_001, 32_767, 1],
    ['wraps', 65_600, 64, 600],
  ])('%s', (_, frames, last, x) => {
    save({ 'in.c3d': longTrial(frames, last, { 'POINT:FRAMES': ints(last) }) });
    const { frameCount, positions } = clipOf('in.c3d');
    expect([frameCount, positions.at(-1)]).toEqual([frames, [[x, 0, 0]]]);
  });

  test('ends where another section begins', () => {
    // The frames start at block 3, and 65,536 of them fill 1,024 blocks.
    save({ 'in.c3d': longTrial(66_000, 65_535, { 'VENDOR:DATA_START': ints(1027) }) });
    expect(clipOf('in.c3d').frameCount).toBe(65_536);
  });

  test('can be cropped past the cap', () => {
    save({ 'in.c3d': longTrial(65_600, 65_535) });
    expect(mocap('convert in.c3d cut.c3d --frames 65590:65600').status).toBe(0);
    const { firstFrame, frameCount, positions } = clipOf('cut.c3d');
    expect([firstFrame, frameCount, positions[0]]).toEqual([65_591, 10, [[591, 0, 0]]]);
  });
});

describe('a last record whose link leads astray', () => {
  const NAME = 'last-link-swapped.c3d';

  test('is no damage when it is whole and zeros follow', () => {
    copy(`test/fixtures/cases/${NAME}`);
    expect(mocap(`check ${NAME}`)).toMatchObject({ status: 0, stdout: '' });
    expect(mocap(`convert ${NAME} cut.c3d --frames 1:3`).status).toBe(0);
    expect(clipOf('cut.c3d')).toMatchObject({ frameCount: 2, stderr: '' });
  });

  test('may lead into the record itself', () => {
    save({ 'in.c3d': buildC3d({ points: 0, records: record(-1, 'POINT', [2, 65, 66], { link: 1 }) }) });
    expect(mocap('check in.c3d').stdout).toBe('');
  });

  test('is damage when more follows', () => {
    copy(`test/fixtures/cases/${NAME}`);
    save({ 'more.c3d': readFileSync(at(NAME)).fill(7, 900, 910) });
    expect(mocap('check more.c3d').stdout).toContain('damaged-parameters');
  });
});
