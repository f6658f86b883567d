import { describe, expect, test } from 'vitest';
import { Parameters } from '../../../src/core/formats/c3d/parameters';
import { writeC3d } from '../../../scripts/samples/writeC3d';
import { read, real, word } from '../../support/c3dBytes';
import { describeTrial } from '../../support/c3dTrial';

const near = (values) => Array.from(values, (value: number) => expect.closeTo(value, 1));

describe.each(['intel', 'dec', 'mips'] as const)('%s', (processor) => {
  test.each(['float', 'integer'] as const)('%s storage reads back', (storage) => {
    const description = {
      ...describeTrial(2, 2),
      processor,
      storage,
      firstFrame: 705,
      residuals: [0.05, 0, 0, 0],
      cameraMasks: [5, 9, 0, 127],
    };
    const { trial, file, codes } = read(writeC3d(description));
    expect([file.processor, file.storage, file.bytes.length % 512, codes]).toEqual([
      processor,
      storage,
      0,
      [],
    ]);
    const { events, forcePlates, up } = description;
    expect(trial).toMatchObject({ firstFrame: 705, frameCount: 2, events, forcePlates, up: { value: up } });
    expect([...trial.readPositions(0, 2)]).toEqual([
      ...near([0, 1, 2]),
      NaN,
      NaN,
      NaN,
      ...near([6, 7, 8, 9, 10, 11]),
    ]);
    expect([...trial.readResiduals(0, 2)]).toEqual([expect.closeTo(0.05, 3), NaN, 0, 0]);
    expect([...trial.readCameraMasks(0, 2)]).toEqual([5, 0, 0, 127]);
    expect([...trial.analog.read(2)]).toEqual(near([-500, -500, -500, -500]));
  });

  test('the header and a gap have the bytes that the format defines', () => {
    const bytes = writeC3d({ ...describeTrial(2, 3), processor });
    expect([...bytes.subarray(0, 10)]).toEqual([
      2,
      0x50,
      ...[2, 12, 1, 3].flatMap((n) => word(n, processor)),
    ]);
    const { dataOffset } = read(bytes).file.layout;
    const stored = [0, 1, 2, 0, 0, 0, 0, -1, 10, -20].flatMap((value) => real(value, processor));
    expect([...bytes.subarray(dataOffset, dataOffset + 40)]).toEqual(stored);
  });
});

test('more than 255 points, channels and events continue in further lists', () => {
  const channels = Array.from({ length: 300 }, (_, i) => ({ name: `C${i}`, values: [i] }));
  const events = Array.from({ length: 300 }, (_, i) => ({ label: `E${i}`, context: '', time: i }));
  const analog = { samplesPerFrame: 1, channels };
  const { trial, file, codes } = read(
    writeC3d({ ...describeTrial(600, 1), storage: 'integer', analog, events }),
  );
  expect(Parameters.of(file).strings('POINT:LABELS3')[0]).toBe('P510');
  expect([trial.points[599].name, trial.analog.channels[299].name, codes]).toEqual(['P599', 'C299', []]);
  expect(trial.analog.read(299)[0]).toBeCloseTo(299);
  expect(trial.events).toMatchObject(events);
});

test('a long trial caps the header and gives its count in both conventions', () => {
  const { trial, file, codes } = read(writeC3d(describeTrial(2, 70_000)));
  const values = Parameters.of(file);
  expect([trial.frameCount, file.header.lastFrame, codes]).toEqual([70_000, 65_535, []]);
  expect([values.find('POINT:FRAMES').type, values.count('POINT:FRAMES')]).toEqual(['integer', 65_535]);
  expect([values.number('POINT:LONG_FRAMES'), values.numbers('TRIAL:ACTUAL_END_FIELD')]).toEqual([
    70_000,
    [4464, 1],
  ]);
  expect([...trial.readPositions(69_999, 1)]).toEqual([994, 995, 996, 997, 998, 999]);
});

test.each([
  [0, 65_536],
  [1, 65_535],
  [65_530, 10],
  [100_000, 1],
  [100_000, 10],
  [1, 0],
])('frames from %d, %d of them, keep their numbers', (firstFrame, frameCount) => {
  const { trial, codes } = read(writeC3d({ ...describeTrial(1, frameCount), firstFrame }));
  expect([trial.firstFrame, trial.frameCount, codes]).toEqual([firstFrame, frameCount, []]);
});

test('outputs, subjects, names beyond ASCII and extra parameters are kept', () => {
  const points = [{ name: '李:左膝' }, { name: '李:Knee', kind: 'angle', unit: 'deg' }];
  const subjects = [{ name: '李', labelPrefix: '李:' }];
  const parameters = [{ key: 'Lab:Mass', type: 'float', value: 70.5, description: 'kg', locked: true }];
  const { trial, file } = read(writeC3d({ ...describeTrial(2, 1), points, subjects, parameters }));
  expect(trial).toMatchObject({ points, subjects });
  expect(Parameters.of(file).find('LAB:MASS')).toMatchObject({ description: 'kg', locked: true });
  expect(Parameters.of(file).number('LAB:MASS')).toBe(70.5);
});

test.each([
  [{ frameCount: 3 }, 'positions has 3 values; expected 9'],
  [{ frameRate: 0 }, 'frame rate'],
  [{ points: [{ name: 'x'.repeat(256) }] }, 'POINT:LABELS'],
  [{ parameters: [{ key: 'A:B', type: 'integer', value: 70_000 }] }, 'A:B is 70000'],
  [{ parameters: [{ key: 'POINT:USED', type: 'integer', value: 9 }] }, 'POINT:USED is locked'],
  [{ storage: 'integer', analog: { samplesPerFrame: 1, channels: [{ name: 'a', values: [NaN] }] } }, 'NaN'],
])('what does not fit is refused, not wrapped (%#)', (change, message) => {
  expect(() => writeC3d({ ...describeTrial(1, 1), ...change })).toThrow(message);
});
