// The floor, gait with gaps, motion quality and stated units, on real captures.
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { findGait } from '../../src/core/analysis/gait/findGait';
import { placeClip } from '../../src/core/analysis/placement/placeClip';
import { readC3d } from '../../src/core/formats/c3d/readC3d';
import { median } from '../../src/core/model/arithmetic';
import { groupBy } from '../../src/core/model/groupBy';
import { useCli } from '../support/cli';

const corpus = resolve(process.env.MOCAP_CORPUS);
const { copy, mocap, read } = useCli();

it('puts the planted feet of a CMU walk on the floor, although its first step is 10 cm lower', () => {
  copy(join(corpus, 'acclaim/cmu-08-walk'));
  mocap('convert cmu-08-walk/08_04.amc a.amc --floor');
  mocap('convert a.amc a.json');
  const metres = 0.0254 / 0.45;
  const lows = JSON.parse(read('a.json')).positions.map((frame) =>
    Math.min(...frame.map(([, y]) => y * metres)),
  );
  expect(Math.abs(median(lows))).toBeLessThan(0.01);
});

it('keeps an AMC, a cut of it and its BVH on one side of the split', () => {
  copy(join(corpus, 'acclaim/cmu-08-walk'));
  // Frame 42 of 120 a second lies halfway between two frames of 30.
  mocap('convert cmu-08-walk/08_04.amc cmu-08-walk/cut.amc --frames 42:400');
  mocap('convert cmu-08-walk/08_04.amc cmu-08-walk/same.bvh');
  expect(mocap('dataset cmu-08-walk --out a.npz').stderr).toMatch(/08_04.amc, .*cut.amc, .*same.bvh share/);
});

it.each([
  ...['qualisys-gait', 'vicon-332-points', 'vicon-residual-65535', 'bts-type1'].map(
    (name) => `c3d/${name}.c3d`,
  ),
  ...readdirSync(join(corpus, 'gaitlab')).flatMap((name) =>
    /^(nexus|emg).*walk.c3d$/.test(name) ? `gaitlab/${name}` : [],
  ),
])('invents no event in %s and keeps its measures, wherever it is blanked', (file) => {
  const { trial } = readC3d(readFileSync(join(corpus, file)));
  const [placement, { frameCount }, stride] = [placeClip(trial), trial, 3 * trial.points.length];
  const [whole] = findGait(trial, placement).subjects;
  const rate = placement.frameRate.value;
  const blanks = [1, 2, 3, 4, 5, 6, 7, 8].flatMap((i) => [
    (frame) => Math.min(frame, frameCount - frame) < 0.03 * i * frameCount,
    ...[0.25, 1].map((seconds) => (frame) => Math.abs(frame - (i * frameCount) / 9) < (seconds * rate) / 2),
  ]);
  const all = trial.readPositions(0, frameCount);
  let measured = 0;
  for (const isBlank of blanks) {
    const values = all.slice();
    for (let i = 0; i < frameCount; i++) if (isBlank(i)) values.fill(NaN, i * stride, (i + 1) * stride);
    const readPositions = (first, count) => values.slice(first * stride, (first + count) * stride);
    const [{ events, measures }] = findGait({ ...trial, readPositions }, placement).subjects;
    for (const { side, kind, frame } of events) {
      const same = whole.events.filter((event) => event.side === side && event.kind === kind);
      expect(Math.min(...same.map((event) => Math.abs(event.frame - frame))) / rate).toBeLessThan(0.03);
    }
    if (measures.strideCount === 0) continue;
    measured++;
    for (const key of ['cadence', 'speed'])
      expect(Math.abs(measures[key] / whole.measures[key] - 1)).toBeLessThan(0.04);
  }
  expect(measured).toBeGreaterThan(4);
});

it('gives no marker trial more than two quality findings, and doubts no unit', () => {
  const folders = ['c3d', 'gaitlab', 'opensim', 'acclaim'].map((folder) => join(corpus, folder));
  const findings = JSON.parse(mocap('check --quality --json', ...folders).stdout);
  expect(findings.filter(({ code }) => code === 'implausible-unit')).toEqual([]);
  const faults = findings.filter(
    ({ file, code }) => /\.(c3d|trc)$/.test(file) && /sudden-pop|frozen/.test(code),
  );
  const counts = [...groupBy(faults, ({ file }) => file).values()].map(({ length }) => length);
  expect(counts.length).toBeLessThanOrEqual(10);
  expect(Math.max(...counts)).toBeLessThanOrEqual(2);
}, 120_000);
