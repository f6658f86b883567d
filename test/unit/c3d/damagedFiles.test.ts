import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plateLoads } from '../../../src/core/model/plates/loads';
import { knownGaps } from '../../../src/core/analysis/gaps';
import { readC3d } from '../../../src/core/formats/c3d/readC3d';
import { writeC3d } from '../../../scripts/samples/writeC3d';
import { describeTrial } from '../../support/c3dTrial';

const parameters = [
  { key: 'ROTATION:USED', type: 'integer', value: 1 },
  { key: 'ROTATION:RATIO', type: 'integer', value: 1 },
  { key: 'ROTATION:DATA_START', type: 'integer', value: 6 },
];
const files = ['intel', 'dec', 'mips'].flatMap((processor) =>
  ['float', 'integer'].map((storage) =>
    writeC3d({ ...describeTrial(3, 20), processor, storage, parameters }),
  ),
);

function readEverything(bytes) {
  const { trial, file, problems } = readC3d(bytes);
  expect(problems.filter(({ offset }) => !(offset >= 0 && offset < Math.max(1, bytes.length)))).toEqual([]);
  if (!trial) return expect(problems).toHaveLength(1);
  const { frameCount, points, analog, rotations } = trial;
  expect(file.records.filter((record) => record.offset + record.bytes.length > bytes.length)).toEqual([]);
  expect(trial.frameRate.value > 0 && trial.frameRate.value < Infinity).toBe(true);
  expect(trial.readPositions(0, frameCount).length).toBeLessThan(bytes.length);
  expect(trial.readResiduals(0, frameCount)).toHaveLength(frameCount * points.length);
  expect(knownGaps(trial).missingFrameCounts).toHaveLength(points.length);
  if (analog.channels.length > 0) {
    expect(analog.read(analog.channels.length - 1)).toHaveLength(frameCount * analog.samplesPerFrame);
  }
  if (rotations) expect(rotations.read(0, 1).length).toBeLessThan(bytes.length);
  trial.forcePlates.forEach((_, index) => plateLoads(trial, index, { removeBaseline: true }));
}

test('a cut or scrambled file reads without throwing, and every offset lies inside it', () => {
  const place = fc.oneof(fc.nat(23), fc.integer({ min: 512, max: 2047 }), fc.nat(511));
  const edits = fc.array(fc.tuple(place, fc.oneof(fc.nat(255), fc.constantFrom(0, 127, 128, 255))), {
    maxLength: 6,
  });
  const damage = fc.tuple(
    fc.nat(files.length - 1),
    edits,
    fc.option(fc.nat(4000), { freq: 2, nil: undefined }),
  );
  fc.assert(
    fc.property(fc.noBias(damage), ([index, changes, length]) => {
      const bytes = files[index].slice();
      for (const [offset, value] of changes) bytes[offset] = value;
      readEverything(bytes.slice(0, length));
    }),
    { seed: 1987, numRuns: 600 },
  );
});
