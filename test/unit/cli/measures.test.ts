// The floor, gait, motion quality and the held-out split, through the command line.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createWalk } from '../../../scripts/samples/walk';
import { readC3d } from '../../../src/core/formats/c3d/readC3d';
import { useCli } from '../../support/cli';
import { FlawedWalk } from '../../support/flawedWalk';
import { trcText } from '../../support/trcText';

const { copy, json, mocap, read, save } = useCli();
const BVH = readFileSync('samples/walk.bvh', 'utf8');
const TRIAL = readC3d(readFileSync('samples/walk.c3d')).trial;
const NAMES = TRIAL.points.map(({ name }) => name);
const GAP = [NaN, NaN, NaN];

/** The markers of the sample walk as a TRC, each sample passed through `change`. */
function changedWalk(change: (point: number[], frameIndex: number, name: string) => number[], names = NAMES) {
  const frames = Array.from({ length: TRIAL.frameCount }, (_, frameIndex) => {
    const row = TRIAL.readPositions(frameIndex, 1);
    return NAMES.map((name, i) => change([...row.subarray(3 * i, 3 * i + 3)], frameIndex, name));
  });
  return trcText(names, frames);
}

describe('--floor', () => {
  const raised = (by: (frameIndex: number) => number) =>
    new FlawedWalk(BVH).change(0, 263, (row, i) => (row[1] += 50 + by(i)));

  // The sample's planted toe joints are 2 cm up, so each of these must come down by that and the 50 cm it was raised.
  it.each([
    ['a dip', raised(() => 0).sink(100, 140, 12)],
    ['a deep dip that is held', raised((i) => (i > 100 && i < 150 ? -30 : 0))],
    ['a low start', raised((i) => (i < 30 ? -8 : 0))],
    ['a jump', raised(() => 0).sink(100, 160, -60)],
    ['stairs up', raised((i) => 17 * Math.floor(i / 50))],
    ['stairs down', raised((i) => 17 * Math.floor((262 - i) / 50))],
    ['a pose held far below', raised(() => 0).change(0, 30, (row) => row.fill(0))],
    [
      'lying down for most of the clip',
      raised(() => 0).change(90, 263, (row) => row.fill(0).splice(1, 4, 62, 0, 0, -90)),
    ],
  ])('puts the planted feet on the floor despite %s', (_, walk) => {
    save({ 'in.bvh': walk.text });
    expect(mocap('convert in.bvh out.bvh --floor').status).toBe(0);
    expect(Math.abs(walk.rows[60][1] - new FlawedWalk(read('out.bvh')).rows[60][1] - 52)).toBeLessThan(1);
  });
});

describe('gait', () => {
  const gaitOf = (name) => json(`gait ${name}`).subjects[0];

  it('takes no step from a foot that wobbles without lifting', () => {
    copy('test/fixtures/cases/jitter-in-stance.trc');
    // Each stride lasts 33 frames at 30 fps.
    const cadence = expect.closeTo(120 / 1.1, 1);
    expect(gaitOf('jitter-in-stance.trc')).toMatchObject({ cadence, left: { cadence }, right: { cadence } });
  });

  it.each([
    ['80 frames at each end', (i) => i < 80 || i >= 439 - 80],
    ['40 frames at each end', (i) => i < 40 || i >= 439 - 40],
    ['most of a swing', (i) => i >= 188 && i < 215],
    ['a whole second', (i) => i >= 150 && i < 250],
    ['one foot for a while', (i, name) => i >= 130 && i < 200 && /^R(HEE|TOE)/.test(name)],
  ])('invents no event, and keeps its measures, without %s', (_, isBlank) => {
    save({ 'a.trc': changedWalk((point, i, name) => (isBlank(i, name) ? GAP : point)) });
    const { cadence, speed, beltSpeed, events } = gaitOf('a.trc');
    const walk = createWalk();
    const { strideSeconds, stance } = walk.gait;
    expect(Math.abs(cadence - 120 / strideSeconds)).toBeLessThan(0.3);
    expect([speed, beltSpeed]).toEqual([expect.closeTo(walk.gait.speed, 1), null]);
    for (const { side, kind, time } of events) {
      const first =
        walk.strikeTime(side === 'left' ? 0 : 1) + (kind === 'strike' ? 0 : stance * strideSeconds);
      const strides = (time - first) / strideSeconds;
      expect(Math.abs(strides - Math.round(strides)) * strideSeconds, `${side} ${kind} ${time}`).toBeLessThan(
        0.02,
      );
    }
  });

  it('leaves out a stride in which the frame numbers of an AMC skip', () => {
    copy('samples/walk.asf', 'samples/walk.amc');
    save({ 'cut.amc': read('walk.amc').replace(/^200\r?\n[^]*?(?=^215\r?$)/m, '') });
    const [whole, cut] = ['walk.amc', 'cut.amc --skeleton walk.asf'].map(gaitOf);
    expect(cut.strideCount).toBeLessThan(whole.strideCount);
    expect(Math.abs(cut.cadence - 120 / createWalk().gait.strideSeconds)).toBeLessThan(0.5);
    expect(cut.events.at(-1).time).toBeCloseTo(whole.events.at(-1).time, 2);
  });

  it('gives no figure where the gaps leave no whole stride', () => {
    save({ 'a.trc': changedWalk((point, i) => (i % 100 < 45 ? GAP : point)) });
    expect(gaitOf('a.trc')).toMatchObject({ cadence: null, speed: null, strideCount: 0 });
  });
});

describe('check --quality', () => {
  const jumping = (jumps: (frameIndex: number, name: string) => boolean, names = NAMES) =>
    changedWalk(([x, y, z], i, name) => [x, y + (jumps(i, name) ? 1000 : 0), z], names);
  const findingsOf = (name) =>
    json(`check --quality ${name}`).map(({ code, message }) => `${code}: ${message}`);

  it.each(['trc', 'c3d', 'npy', 'npz'])(
    'finds a jump of 1 m in a .%s, and nothing without it',
    (extension) => {
      save({
        'in/sound.trc': jumping(() => false),
        'in/jump.trc': jumping((i, name) => i === 200 && name === 'LKNE'),
      });
      mocap(`convert in out --to ${extension}`);
      expect(findingsOf(`out/sound.${extension}`)).toEqual([]);
      expect(findingsOf(`out/jump.${extension}`)).toEqual([expect.stringMatching(/^sudden-pop: .* 100 cm/)]);
    },
  );

  it.each([
    ['the whole figure', jumping((i) => i >= 200), /39 points pop in frame 201:/],
    ['a marker that flickers', jumping((i, name) => i % 50 === 25 && name === 'C7'), /"C7" pops 9 times/],
    [
      'a marker that comes back elsewhere',
      changedWalk(([x, y, z], i, name) =>
        name !== 'C7' || i < 200 ? [x, y, z] : i < 204 ? GAP : [x, y + 1000, z],
      ),
      /"C7" pops in frame 205: it jumps by 100 cm/,
    ],
    [
      'a freeze',
      changedWalk((point, i, name) =>
        i > 200 && i <= 230 ? [...TRIAL.readPositions(200, 1)].splice(3 * NAMES.indexOf(name), 3) : point,
      ),
      /frozen for 0.30 s: frames 202–231/,
    ],
  ])('gives one finding for %s', (_, text, expected) => {
    save({ 'a.trc': text });
    expect(findingsOf('a.trc')).toEqual([expect.stringMatching(expected)]);
  });

  it('lets an unlabelled point jump among labelled ones', () => {
    save({ 'a.trc': jumping((i, name) => i > 99 && name === NAMES[0], NAMES.with(0, '*39')) });
    expect(findingsOf('a.trc')).toEqual([]);
  });

  it('says what it did not scan or read, and so does the audit', () => {
    copy('samples/walk.c3d', 'test/fixtures/cases/z-up-at-origin.bvh');
    save({ 'jump.trc': jumping((i) => i >= 200), 'notes.txt': 'Second visit\n', 'take.blend': '' });
    const { stdout, stderr } = mocap('check --quality .');
    expect(stdout).toMatch(/z-up-at-origin.bvh.* not-scanned: .*at least 4 frames/);
    const passedOver = /passed over 1 file with no motion .*notes.txt\) and 1 file of another type/;
    expect(stderr).toMatch(passedOver);
    expect(mocap('info .').stderr).toMatch(passedOver);
    expect(json('info --audit .').standouts).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ kind: 'quality', paths: ['jump.trc'] }),
        expect.objectContaining({ kind: 'not-scanned', paths: ['z-up-at-origin.bvh'] }),
      ]),
    );
  });
});

describe('the held-out split', () => {
  const walk = (name) => readFileSync(`samples/walks/${name}.bvh`, 'utf8');

  it('keeps the copies of a motion on one side', () => {
    save({
      'in/a.bvh': walk('easy-left'),
      'in/again.bvh': walk('easy-left'),
      'in/crlf.bvh': walk('easy-left').replaceAll('\n', '\r\n'),
      'in/other.bvh': walk('fast-right'),
    });
    mocap('convert in/a.bvh in/cut.bvh --frames 13:100 --centre');
    mocap('convert in/a.bvh in/resampled.bvh --fps 24');
    const counts = [1, 2, 3, 4].map((seed) => {
      const { stdout, stderr } = mocap(`dataset in --out ${seed}.npz --seed ${seed}`);
      expect(stderr).toMatch(/a.bvh, .*again.bvh, .*crlf.bvh, .*cut.bvh, .*resampled.bvh share their motion/);
      return /Validation: .* from (\d)/.exec(stdout)[1];
    });
    expect(counts.join('')).toMatch(/^[15]{4}$/);
  });

  it('holds nothing out of a single motion, in training too', () => {
    save({ 'in/a.bvh': walk('easy-left'), 'in/b.bvh': walk('easy-left') });
    expect(mocap('dataset in --out a.npz').stdout).toContain('Validation: 0 windows from 0 files');
    const { status, stderr } = mocap('train in --out a.pfnn --steps 1');
    expect([status, stderr]).toEqual([0, expect.stringContaining('share their motion')]);
  });

  it('takes the sample walks, which are much alike, as different motions', () => {
    copy('samples/walks');
    expect(mocap('dataset walks --out a.npz --mirror').stderr).not.toContain('share their motion');
  });
});
