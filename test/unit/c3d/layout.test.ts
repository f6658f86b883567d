import { describe, expect, test } from 'vitest';
import { readC3d } from '../../../src/core/formats/c3d/readC3d';
import { buildC3d, floats, ints, latin1, read, real, word } from '../../support/c3dBytes';

const data = [1, 2, 3, 0];

test('filler may lie between the sections, and block numbers are unsigned', () => {
  const { trial, codes } = read({ parameterBlock: 130, dataBlock: 188, data });
  expect([[...trial.readPositions(0, 1)], codes]).toEqual([[1, 2, 3], []]);
});

test.each([
  ['POINT:USED', ints(2), 'point-count-mismatch'],
  ['POINT:DATA_START', ints(0), 'bad-data-start'],
  ['POINT:FRAMES', ints(2), 'frame-count-mismatch'],
  ['POINT:SCALE', floats(1), 'scale-mismatch'],
  ['POINT:RATE', floats(60), 'rate-mismatch'],
  ['ANALOG:USED', ints(3), 'analog-count-mismatch'],
  ['POINT:RATE', undefined, 'missing-parameters'],
])('the header wins over %s %j', (key, value, code) => {
  const { trial, problems } = read({ data, parameters: { [key]: value } });
  expect(problems).toMatchObject([{ code, severity: 'warning', message: expect.stringContaining(key) }]);
  expect([trial.frameCount, trial.frameRate.value, ...trial.readPositions(0, 1)]).toEqual([1, 50, 1, 2, 3]);
});

test.each([
  ['data block', 16, word(0), 'bad-data-start'],
  ['scale', 12, real(0), 'scale-mismatch'],
  ['rate', 20, real(NaN), 'rate-mismatch'],
  ['samples a frame', 18, word(0), 'analog-count-mismatch'],
  ['last frame', 8, word(0), 'bad-frame-range'],
])('parameters stand in for an impossible %s in the header', (_, offset, patch, code) => {
  const parameters = { 'POINT:DATA_START': ints(5), 'POINT:FRAMES': ints(1) };
  const bytes = buildC3d({ channels: 1, samples: 2, dataBlock: 5, parameters, data: [...data, 8, 9] });
  bytes.set(patch, offset);
  const { trial, problems } = read(bytes);
  expect(problems).toMatchObject([{ code, offset }]);
  expect([trial.frameRate.value, ...trial.readPositions(0, 1), ...trial.analog.read(0)]).toEqual([
    50, 1, 2, 3, 8, 9,
  ]);
});

test('a rate that nothing states is marked as assumed', () => {
  expect(read({ rate: 0 }).trial.frameRate).toEqual({ value: 100, source: 'assumed' });
});

test('a rate reads as the decimal that was meant', () => {
  const { trial } = read({ rate: 59.94, channels: 1, samples: 15 });
  expect([trial.frameRate.value, trial.analog.rate]).toEqual([59.94, 899.1]);
});

test('a file without parameters is read from its header', () => {
  const { trial, codes } = read({ records: [], data });
  expect([codes, trial.unit, ...trial.readPositions(0, 1)]).toEqual([['no-parameters'], undefined, 1, 2, 3]);
});

test.each(['intel', 'dec', 'mips'] as const)('an unnamed %s processor is told from the header', (cpu) => {
  const bytes = buildC3d({ cpu, data });
  bytes[515] = 0;
  const { file, codes } = read(bytes);
  expect([file.processor, codes]).toEqual([cpu, ['unknown-processor']]);
});

test('analog values a frame may overflow their word', () => {
  const { trial, codes } = read({ points: 0, channels: 40, samples: 2000, scale: 1 });
  expect([trial.analog.channels.length, trial.analog.read(39).length, codes]).toEqual([40, 2000, []]);
});

describe('the frame count', () => {
  /** One 2-byte analog sample a frame. */
  const counted = (first, last, held, parameters = {}) => {
    const recipe = {
      points: 0,
      channels: 1,
      scale: 1,
      first,
      last,
      parameters,
      data: [],
      extraBytes: held * 2,
    };
    const { trial, codes } = read(recipe);
    return [trial.firstFrame, trial.frameCount, ...codes];
  };
  const fields = (start, end) => ({
    'TRIAL:ACTUAL_START_FIELD': ints(start),
    'TRIAL:ACTUAL_END_FIELD': ints(end),
  });

  test('is last − first + 1, unsigned, and padding adds nothing', () => {
    expect(counted(0, 9, 200)).toEqual([0, 10]);
    expect(counted(705, 40_704, 40_000, { 'POINT:FRAMES': ints(40_000) })).toEqual([705, 40_000]);
  });

  // 70,000 is 65,536 + 4,464.
  test.each([
    ['a float POINT:FRAMES', { 'POINT:FRAMES': floats(70_000) }],
    ['POINT:LONG_FRAMES', { 'POINT:FRAMES': ints(65_535), 'POINT:LONG_FRAMES': floats(70_000) }],
    ['the TRIAL fields', { 'POINT:FRAMES': ints(65_535), ...fields([1, 0], [4464, 1]) }],
  ])('goes past 65,535 by %s, under a capped or a wrapped header', (_, parameters) => {
    expect(counted(1, 65_535, 70_010, parameters)).toEqual([1, 70_000]);
    expect(counted(1, 4464, 70_010, parameters)).toEqual([1, 70_000]);
    expect(counted(1, 65_535, 68_000, parameters)).toEqual([1, 68_000, 'truncated-data']);
  });

  test('takes unsigned low words, and a first frame past the header', () => {
    expect(counted(65_535, 65_535, 10, fields([40_000, 1], [40_009, 1]))).toEqual([105_536, 10]);
  });

  test('passes over a stale convention that the bytes cannot back', () => {
    const parameters = { ...fields([1, 0], [0, 2]), 'POINT:LONG_FRAMES': floats(70_000) };
    expect(counted(1, 65_535, 70_000, parameters)).toEqual([1, 70_000]);
  });

  test('grows from the size of the file only where the header has no room for it', () => {
    expect(counted(1, 10, 1000)).toEqual([1, 10, 'uncounted-data']);
    expect(counted(1, 65_535, 70_000)).toEqual([1, 70_000, 'frame-count-mismatch']);
    expect(counted(1, 65_535, 65_536)).toEqual([1, 65_535]);
  });

  test('is not sized by a claim that no bytes back', () => {
    const parameters = { 'POINT:LONG_FRAMES': floats(2e9) };
    expect(counted(1, 65_535, 3, parameters)).toEqual([1, 3, 'truncated-data']);
    expect(read({ points: 0, last: 65_535, parameters }).trial.frameCount).toBe(0);
  });
});

test('a cut anywhere after the header is one problem', () => {
  const bytes = buildC3d({ last: 3 });
  for (let length = 512; length < bytes.length; length++) {
    const { trial, codes } = read(bytes.subarray(0, length));
    expect([trial.frameCount, codes]).toEqual([
      Math.max(0, Math.floor((length - 1024) / 16)),
      ['truncated-data'],
    ]);
  }
});

test.each([
  ['', 'has 0 bytes'],
  ['\x02P', 'has 2 bytes'],
  ['HIERARCHY'.padEnd(600), 'not a C3D file'],
  ['version https://git-lfs.github.com/spec/v1\n', 'Git LFS'],
])('other content gives no trial and says why (%#)', (text, reason) => {
  expect(readC3d(Uint8Array.from(latin1(text)))).toMatchObject({
    trial: undefined,
    file: undefined,
    problems: [{ code: 'not-c3d', severity: 'error', message: expect.stringContaining(reason) }],
  });
});
