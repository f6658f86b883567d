import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { plateLoads } from '../../src/core/model/plates/loads';
import { knownGaps } from '../../src/core/analysis/gaps';
import { read } from '../support/c3dBytes';

const SUFFIX = '.expected.json';
const folder = join(process.env.MOCAP_CORPUS, 'c3d');
const names = readdirSync(folder)
  .filter((name) => name.endsWith(SUFFIX))
  .map((name) => name.slice(0, -SUFFIX.length));

function expectNear(what, actual, expected, tolerance) {
  const error = Math.max(...expected.map((value, i) => Math.abs(actual[i] - value)));
  expect(error, `${what}: ${[...actual]} against ${expected}`).toBeLessThanOrEqual(tolerance);
}

/** The answers' code page may differ from ours. */
const plainNames = (list) => list.map((name) => name.replace(/[^ -~]+/g, '?'));

function comparePoints(trial, expected) {
  if (expected.names) {
    expect(plainNames(trial.points.map(({ name }) => name))).toEqual(plainNames(expected.names));
  }
  expect(knownGaps(trial).missingFrameCounts.reduce((sum, count) => sum + count, 0)).toBe(
    expected.invalidSamples,
  );
  for (const [frame, pose] of Object.entries(expected.positions)) {
    const positions = trial.readPositions(Number(frame), 1);
    pose.forEach((want, point) => {
      const got = positions.subarray(point * 3, point * 3 + 3);
      if (want) expectNear(`point ${point} in frame ${frame}`, got, want, Math.hypot(...want) * 1e-5);
      else expect([...got]).toEqual([NaN, NaN, NaN]);
    });
  }
}

function compareAnalog({ analog }, expected) {
  if (expected.names) {
    expect(plainNames(analog.channels.map(({ name }) => name))).toEqual(plainNames(expected.names));
  }
  if (expected.rate) expectNear('analog rate', [analog.rate], [expected.rate], expected.rate * 1e-5);
  const channels = analog.channels.map((_, channel) => analog.read(channel));
  for (const [sample, values] of Object.entries(expected.samples ?? {})) {
    values.forEach((want, i) => {
      if (want !== null)
        expectNear(`channel ${i}`, [channels[i][sample]], [want], Math.abs(want) * 1e-5 + 1e-6);
    });
  }
}

function comparePlates(trial, expected) {
  expect(trial.forcePlates.map(({ type }) => type)).toEqual(expected.map(({ type }) => type));
  expected.forEach(({ peak }, index) => {
    const loads = plateLoads(trial, index);
    for (const field of ['force', 'centreOfPressure'].filter((name) => peak?.[name])) {
      const got = loads[field].subarray(peak.sample * 3, peak.sample * 3 + 3);
      expectNear(`${field} of plate ${index + 1}`, got, peak[field], Math.hypot(...peak[field]) * 1e-4);
    }
  });
}

test('the corpus has C3D files', () => {
  expect(names.length).toBeGreaterThan(0);
});

test.each(names)('%s', (name) => {
  const expected = JSON.parse(readFileSync(join(folder, name + SUFFIX), 'utf8'));
  const { trial, file, problems } = read(readFileSync(join(folder, name)));
  expect([trial.frameCount, trial.firstFrame]).toEqual([expected.frameCount, expected.firstFrame]);
  expectNear('frame rate', [trial.frameRate.value], [expected.frameRate], expected.frameRate * 1e-5);
  if (expected.units) expect(trial.unit.value.name).toBe(expected.units);
  comparePoints(trial, expected);
  compareAnalog(trial, expected.analog);
  comparePlates(trial, expected.forcePlates ?? []);

  const events = (expected.events ?? []).map((event) => ({ ...event, time: expect.closeTo(event.time, 4) }));
  expect(trial.events).toHaveLength(events.length);
  expect(trial.events).toEqual(expect.arrayContaining(events.map((event) => expect.objectContaining(event))));

  const severities = problems.map(({ severity }) => severity);
  if (expected.defects?.length) expect(severities.some((s) => s === 'error' || s === 'warning')).toBe(true);
  else expect(severities).not.toContain('error');

  // The records tile the section, so a save can copy the ones it does not change.
  const { offset, endOffset } = file.parameterSection;
  const joined = Buffer.concat(file.records.map(({ bytes }) => bytes));
  expect(joined.equals(file.bytes.subarray(offset + 4, endOffset))).toBe(true);
});
