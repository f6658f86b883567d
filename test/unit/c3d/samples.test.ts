import { describe, expect, test } from 'vitest';
import { gapSpans, knownGaps } from '../../../src/core/analysis/gaps';
import { NumberView } from '../../../src/core/formats/c3d/numbers';
import { buildC3d, floats, ints, read, real, texts } from '../../support/c3dBytes';

const GAP = [NaN, NaN, NaN];

test.each([
  [[0x80, 0x40, 0, 0], 1],
  [[0x20, 0xc1, 0, 0], -2.5],
  [[0x80, 0x40, 1, 0], 1 + 2 ** -23],
  [[0x7f, 0x00, 0x34, 0x12], 0],
  [[0x80, 0x7f, 0, 0], 2 ** 126],
])('the DEC float %j is %d', (bytes, value) => {
  expect(new NumberView(Uint8Array.from(bytes), 'dec').float(0)).toBe(value);
});

test('MIPS numbers are big-endian', () => {
  const view = new NumberView(Uint8Array.of(0xc0, 0x20, 0, 0), 'mips');
  expect([view.float(0), view.uint16(0), view.int16(0)]).toEqual([-2.5, 49184, -16352]);
});

describe.each(['intel', 'dec', 'mips'] as const)('%s', (cpu) => {
  const recipe = {
    cpu,
    channels: 2,
    samples: 2,
    last: 2,
    parameters: {
      'ANALOG:OFFSET': ints([10, -2]),
      'ANALOG:SCALE': floats([2, 0.25]),
      'ANALOG:GEN_SCALE': floats(-2),
    },
    data: [...[2, -4, 6, 0x0503], ...[11, 2, 12, 6], ...[1, 1, 1, -1], ...[13, 10, -10, 14]],
  };

  test.each([
    ['integer', 0.5, [1, -2, 3]],
    ['float', -0.5, [2, -4, 6]],
  ])('%s storage', (storage, scale, position) => {
    const bytes = buildC3d({ ...recipe, scale });
    // A Node buffer can start at any byte of its memory.
    const unaligned = Uint8Array.from([0, ...bytes]).subarray(1);
    for (const { trial, file, codes } of [read(bytes), read(unaligned)]) {
      expect([file.processor, file.storage, codes]).toEqual([cpu, storage, []]);
      expect([...trial.readPositions(0, 2)]).toEqual([...position, ...GAP]);
      expect([...trial.readResiduals(0, 2)]).toEqual([1.5, NaN]);
      expect([...trial.readCameraMasks(0, 2)]).toEqual([5, 0]);
      expect([...trial.analog.read(0)]).toEqual([-4, -8, -12, 80]);
      expect([...trial.analog.read(1)]).toEqual([-2, -4, -6, -8]);
      expect(trial.analog.rate).toBe(100);
    }
  });
});

test('65535 and NaN are gaps, while a computed point is not', () => {
  const { trial } = read({ points: 4, data: [0, 0, 0, 65535, 1, NaN, 1, 0, 0, 0, 5, 0, 1, 2, Infinity, 0] });
  expect([...trial.readPositions(0, 1)]).toEqual([...GAP, ...GAP, 0, 0, 5, ...GAP]);
  expect([...trial.readResiduals(0, 1)]).toEqual([NaN, NaN, 0, NaN]);
});

test('frames outside the trial are gaps', () => {
  const { trial } = read({ data: [1, 2, 3, 0], extraBytes: 64 });
  expect([...trial.readPositions(-1, 3)]).toEqual([...GAP, 1, 2, 3, ...GAP]);
});

describe('analog', () => {
  const channel = (parameters, scale = 1) =>
    read({ points: 0, channels: 1, scale, parameters, data: [40000] });

  test('has offset 0 and scales 1 by default, and is signed', () => {
    expect(channel({}).trial.analog.read(0)[0]).toBe(40000 - 65536);
  });

  test('is unsigned when declared, offsets too', () => {
    const { trial, codes } = channel({ 'ANALOG:FORMAT': texts('UNSIGNED'), 'ANALOG:OFFSET': ints([33000]) });
    expect([trial.analog.read(0)[0], codes]).toEqual([7000, []]);
  });

  test.each([1, -1])('is unsigned when centred on 32768 without a format (scale %d)', (scale) => {
    const { trial, codes } = channel({ 'ANALOG:OFFSET': ints([-32768]) }, scale);
    expect([trial.analog.read(0)[0], codes]).toEqual([7232, ['assumed-unsigned-analog']]);
  });

  test('stays signed when declared so', () => {
    const { trial } = channel({ 'ANALOG:FORMAT': texts('SIGNED'), 'ANALOG:OFFSET': ints([-32_000]) }, -1);
    expect(trial.analog.read(0)[0]).toBe(72_000);
  });

  test('takes an offset stored as a float', () => {
    expect(channel({ 'ANALOG:OFFSET': floats([0.5]) }, -1).trial.analog.read(0)[0]).toBe(39999.5);
  });

  test('continues its lists past 255 channels', () => {
    const parameters = {
      'ANALOG:SCALE': floats(new Array(255).fill(1)),
      'ANALOG:SCALE2': floats([3]),
      'ANALOG:OFFSET': ints(new Array(255).fill(0)),
      'ANALOG:OFFSET2': ints([2]),
      'ANALOG:UNITS': { type: -1, dimensions: [0, 255], values: [] },
      'ANALOG:UNITS2': texts('V'),
    };
    const { analog } = read({ points: 0, channels: 256, parameters, data: new Array(256).fill(7) }).trial;
    expect([analog.read(254)[0], analog.read(255)[0], analog.channels[255].unit]).toEqual([7, 15, 'V']);
  });

  test('is absent where only the samples a frame are given', () => {
    const { trial, codes } = read({ samples: 4 });
    expect([trial.analog.channels, trial.analog.rate, codes]).toEqual([[], 0, []]);
  });
});

describe('rotations', () => {
  const matrix = Array.from({ length: 16 }, (_, i) => i);
  const bytes = buildC3d({
    points: 0,
    last: 2,
    extraBytes: 512 + 2 * 68,
    parameters: {
      'ROTATION:USED': ints(1),
      'ROTATION:RATIO': ints(1),
      'ROTATION:DATA_START': ints(4),
      'ROTATION:LABELS': texts('pelvis'),
    },
  });
  bytes.set(
    [...matrix, -1, ...matrix, 1].flatMap((value) => real(value)),
    3 * 512,
  );

  test('come from their own section, and a negative reliability is a gap', () => {
    const { trial, codes } = read(bytes);
    expect([trial.frameCount, trial.rotations.names, codes]).toEqual([2, ['pelvis'], []]);
    expect([...trial.rotations.read(0, 2)]).toEqual([...matrix.map(() => NaN), ...matrix]);
    expect([...trial.rotations.read(1, 1)]).toEqual(matrix);
  });

  test('can be cut short, or away', () => {
    const { trial, codes } = read(bytes.subarray(0, -1));
    expect([trial.frameCount, codes]).toEqual([1, ['truncated-data']]);
    expect(read(bytes.subarray(0, 3 * 512)).codes).toEqual(['bad-rotations']);
  });
});

test('gaps are found at both ends and across the blocks they are read in', () => {
  const isMissing = (frame) => frame < 2 || (frame >= 32_760 && frame < 32_780) || frame === 39_999;
  const data = Array.from({ length: 40_000 }, (_, frame) => [1, 0, 0, 0, 1, 0, 0, isMissing(frame) ? -1 : 0]);
  const { trial } = read({ points: 2, last: 40_000, scale: 1, data: data.flat() });
  expect(knownGaps(trial).missingFrameCounts).toEqual([0, 23]);
  expect(gapSpans(trial)).toEqual([
    [],
    [
      { firstIndex: 0, frameCount: 2 },
      { firstIndex: 32_760, frameCount: 20 },
      { firstIndex: 39_999, frameCount: 1 },
    ],
  ]);
});

test('offsets of 32768 over float samples are unsigned, though the format says SIGNED', () => {
  const parameters = { 'ANALOG:FORMAT': texts('SIGNED'), 'ANALOG:OFFSET': ints([32_768]) };
  expect([...read({ points: 0, channels: 1, data: [32_770], parameters }).trial.analog.read(0)]).toEqual([2]);
});

test('a unit may be cut to four letters', () => {
  expect(read({ parameters: { 'POINT:UNITS': texts('mete') } }).trial.unit.value.name).toBe('m');
});
