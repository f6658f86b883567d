import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { placeClip } from '../../../src/core/analysis/placement/placeClip';
import { LAB_QUERIES } from '../../../src/core/queries/labQueries';
import { FrameFeed } from '../../../webview/features/lab/frameFeed';
import { gapChartPoints } from '../../../webview/features/lab/gapChart';
import { analog, HALF_BODY, labTrial, markers, PLATE, segments } from '../../support/labTrial';
import { read } from '../../support/c3dBytes';

const ask = (clip, name, request = undefined) =>
  LAB_QUERIES[name]({ clip, placement: placeClip(clip), overrides: {} }, request);
const NO_ARROW = Array(6).fill(NaN);

describe('plate arrows', () => {
  const trialOf = (rows, plates = [PLATE], perFrame = 1) =>
    labTrial(rows.length / perFrame, markers(12), analog(rows, perFrame), { forcePlates: plates });
  const arrows = (trial, request = {}) => [
    ...ask(trial, 'plateArrows', { start: 0, end: 99, removeBaseline: false, ...request }),
  ];

  it.each([1, -1])('point up from the centre of pressure, for a stored sign of %i', (sign) => {
    const trial = trialOf([[30 * sign, 40 * sign, -700 * sign, 10, 20, 0]]);
    expect(arrows(trial)).toEqual([190, 320, 0, -30, 40, 700]);
  });

  it.each([
    ['under 10 N', [0, 0, -9, 0, 0, 0]],
    ['for a small force outside the plate', [0, 0, -20, 201, 0, 0]],
    ['for a sample that is no number', [NaN, 0, -700, 0, 0, 0]],
  ])('are hidden %s', (_, row) => expect(arrows(trialOf([row]))).toEqual(NO_ARROW));

  it('show a large force outside the plate', () => {
    expect(arrows(trialOf([[1, 1, -600, 500, 0, 0]]))).toEqual([-300, 300, 0, -1, 1, 600]);
  });

  it('take the first sample of each frame, less the baseline on request', () => {
    const rows = [-20, -20, -520, -900].map((fz) => [0, 0, fz, 0, 0, 0]);
    const trial = trialOf(rows, [{ ...PLATE, baseline: { firstIndex: 0, frameCount: 1 } }], 2);
    expect(arrows(trial, { start: 1 })[5]).toBe(520);
    expect(arrows(trial, { start: 1, removeBaseline: true })[5]).toBe(500);
    expect(arrows(trial, { end: 1, removeBaseline: true })).toEqual(NO_ARROW);
  });

  it('leave out an unsupported plate, which is still laid out and named', () => {
    const trial = trialOf([[0, 0, -700, 0, 0, 0]], [{ ...PLATE, type: 7 }, PLATE]);
    expect(arrows(trial).slice(0, 6)).toEqual(NO_ARROW);
    expect(ask(trial, 'plateLayout', { removeBaseline: true })).toEqual({
      peakNewtons: 700,
      plates: [
        { corners: PLATE.corners, fault: expect.stringContaining('type 7'), baselineRemoved: false },
        { corners: PLATE.corners, fault: undefined, baselineRemoved: false },
      ],
    });
  });
});

describe('segments', () => {
  const trial = labTrial(50, HALF_BODY);

  it('placement a trial that has no markers', () => {
    const { noFigure, up, size, floor } = placeClip(trial);
    expect([noFigure, up.value, size, floor]).toEqual([undefined, { axis: 1, sign: 1 }, 1600, 0]);
  });

  it('are joined by name, in any order, without the lab frame', () => {
    const tree = ask(trial, 'segmentTree');
    expect(tree.map(({ parent }) => parent)).toEqual([-1, 2, 3, 4, -1, 4, 5]);
    expect(tree.map(({ role }) => role).join()).toBe('lab,body,body,body,body,body,head');
  });

  it('are joined by what carries them where names say nothing', () => {
    const unnamed = segments({
      a: (frame) => [frame * 9, 0, 1000],
      b: (frame) => [frame * 9, 0, 700],
      ball: (frame) => [frame * -9, 0, 600],
      c: (frame) => [frame * 9, 0, 400],
      far: (frame) => [frame * 9, 0, 2000],
    });
    expect(ask(labTrial(50, unnamed), 'segmentTree').map(({ parent }) => parent)).toEqual([-1, 0, -1, 1, -1]);
  });

  it('travel as axes and origins, as far as the trial goes', () => {
    const poses = ask(trial, 'segmentPoses', { start: 49, end: 64 });
    expect(poses).toHaveLength(7 * 12);
    expect([...poses.subarray(12, 24)]).toEqual([1, 0, 0, 0, 1, 0, 0, 0, 1, 5049, 80, 100]);
  });
});

describe('gaps', () => {
  // prettier-ignore
  const trial = labTrial(38_420, markers(2, { 1: [[0, 3], [100, 101], [105, 110], [38_000, 38_420]] }));

  it('merge into one bar where no chart could part them', () => {
    expect(ask(trial, 'gapRows', { points: [1, 0] })).toEqual([
      { count: 4, bars: [0, 3, 100, 110, 38_000, 38_420] },
      { count: 0, bars: [] },
    ]);
  });

  it.each([
    ['nearest', 104, { start: 105, end: 110 }],
    ['nearest', 38_400, { start: 38_000, end: 38_420 }],
    ['next', 100, { start: 105, end: 110 }],
    ['previous', 100, { start: 0, end: 3 }],
    ['previous', 0, undefined],
  ])('are found exactly: %s to %i', (which, at, gap) => {
    expect(ask(trial, 'findGap', { point: 1, at, which })).toEqual({ gap });
  });

  it('are listed by missing share or in file order, without model outputs', () => {
    const points = ['marker', 'angle', 'marker', 'marker'].map((kind) => ({ kind }));
    const figure = { points, missingFrameCounts: [1, 9, 5, 1] };
    expect(gapChartPoints(figure, 10, 'missing')).toEqual([2, 0, 3]);
    // In five frames, the third point is never seen.
    expect(gapChartPoints(figure, 5, 'missing')).toEqual([0, 3, 2]);
    expect(gapChartPoints(figure, 10, 'file')).toEqual([0, 2, 3]);
  });
});

it('feeds frames from two seconds of chunks, round the loop, and asks nothing within a chunk', () => {
  const starts = [];
  const clip = { frameCount: 1000, placement: { frameRate: { value: 100 } } };
  // 128 frames of 128 values fill 64 kB.
  const feed = new FrameFeed(clip, 128, ({ start }) => new Float32Array(starts.push(start)));
  expect([770, 771].map((frame) => feed.seek(frame, 1))).toEqual([2 * 128, 3 * 128]);
  expect(starts).toEqual([768, 896, 0]);
});

it.each(['Nm', 'Nmm'])('an arrow stands at the centre of pressure of moments in %s', (unit) => {
  const { trial } = read(readFileSync(`test/fixtures/cases/moments-${unit}.c3d`));
  const arrow = ask(trial, 'plateArrows', { start: 30, end: 31, removeBaseline: false });
  expect([...arrow.subarray(0, 3)]).toEqual([250, 400, 0]);
});
