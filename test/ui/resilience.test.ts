import { afterAll, beforeAll, expect, it } from 'vitest';
import { placeClip } from '../../src/core/analysis/placement/placeClip';
import { ComparedClip } from '../../src/extension/compare/comparedClip';
import { sliceFrames } from '../../src/extension/viewer/wireClip';
import { analystHere } from '../support/analystHere';
import { labTrial, markers } from '../support/labTrial';
import { launchViewer } from '../support/viewerPage';

const NAMES = ['<img src=x onerror=f()>', '[x](command:y)', '=cmd()', '../', '__proto__'];
const column = markers(NAMES.length, { 4: [[6, 8]] });
const TRIAL = labTrial(10, column, {
  points: column.points.map((point, i) => ({ ...point, name: NAMES[i] })),
});

let browser;
let viewer;
const press = (key) => viewer.page.keyboard.press(key);
const textOf = (selector) => expect.poll(() => viewer.page.locator(selector).first().textContent());
const painted = () => expect.poll(() => viewer.page.evaluate(() => window.painted));
const failures = () => viewer.sent.filter(({ type }) => type === 'failure').map(({ message }) => message);

beforeAll(async () => {
  browser = await launchViewer();
  viewer = await browser.open({ width: 700, height: 480 });
  // Records the texts of the latest picture.
  await viewer.page.locator('canvas.overlay').evaluate((canvas) => {
    const context = canvas.getContext('2d');
    context.clearRect = () => (window.painted = []);
    context.fillText = (text) => window.painted.push(text);
  });
});
afterAll(() => browser?.close());

it('keeps hostile names as text in the tree, labels, tooltip, gap chart, plots, comparison and legend', async () => {
  const { page } = viewer;
  const expectNoMarkup = async () => expect(await page.locator('img, a[href]').count()).toBe(0);
  await viewer.show(TRIAL, NAMES[0]);
  await press('l');
  await painted().toEqual(expect.arrayContaining(NAMES));
  for (const name of NAMES) await textOf('[role=tree]').toContain(name);
  const { x, y } = await viewer.positionOf(0);
  await page.mouse.move(x, y);
  await textOf('.tooltip').toContain(NAMES[0]);
  await expectNoMarkup();

  await press('g');
  for (const name of NAMES) await textOf('mocap-gap-chart').toContain(name);
  await expectNoMarkup();
  await press('p');
  for (const [jointIndex, name] of NAMES.entries()) {
    await viewer.post({ type: 'cursor', source: NAMES[0], cursor: { frameIndex: 0, jointIndex } });
    await textOf('.chart-legend').toContain(name);
    await expectNoMarkup();
  }
  await press('p');

  const reference = { clip: TRIAL, placement: placeClip(TRIAL) };
  const entry = Object.assign(new ComparedClip({ id: '__proto__' }, NAMES[1], 1, analystHere), {
    content: { clip: TRIAL },
  });
  await viewer.post({ type: 'comparedClip', clip: await entry.place(reference, {}, () => 100) });
  await viewer.post({ type: 'comparison', source: NAMES[0], clips: [entry.listing], reveal: true });
  await viewer.post({ type: 'frames', revision: 100, frames: sliceFrames(TRIAL, 0, 10) });
  await viewer.post({
    type: 'comparedErrors',
    id: '__proto__',
    errors: await entry.measure(reference),
  });
  for (const name of NAMES) await textOf('mocap-compare').toContain(name);
  await expectNoMarkup();
  await viewer.post({ type: 'comparison', source: NAMES[0], clips: [] });

  const subjects = [NAMES[0], NAMES[4]].map((name) => ({ name, labelPrefix: `${name}:` }));
  const points = column.points.map((point, i) => ({
    ...point,
    name: subjects[i % 2].labelPrefix + point.name,
    subject: i % 2,
  }));
  await viewer.show({ ...TRIAL, subjects, points }, 'subjects.c3d');
  for (const { name } of subjects) await textOf('mocap-legend').toContain(name);
  await expectNoMarkup();
  expect([viewer.errors, failures()]).toEqual([[], []]);
});

it('moves the readout and the playhead with each played frame', async () => {
  await viewer.show(labTrial(201, markers(3)), 'long.c3d');
  await press('Space');
  const [frameIndex, readout, played] = await viewer.page.locator('mocap-viewer').evaluate(async (root) => {
    const { state } = root.viewer;
    while (state.frameIndex === 0) await new Promise(requestAnimationFrame);
    const track = root.querySelector('.track');
    const share = (parseFloat(getComputedStyle(track, '::after').left) + 6) / track.clientWidth;
    return [state.frameIndex, root.querySelector('mocap-readout').textContent, share];
  });
  await press('Space');
  expect(readout).toBe(`frame ${frameIndex + 1} / 201 · ${(frameIndex / 100).toFixed(2)} s`);
  expect(played).toBeCloseTo(frameIndex / 200, 2);
  await press('End');
  await expect
    .poll(() => viewer.page.getByRole('slider', { name: 'Frame' }).getAttribute('aria-valuetext'))
    .toBe('frame 201 / 201 · 2.00 s');
});

it('draws on past a failing layer and a failing feature, logs each once, and retries with the next file', async () => {
  const { page } = viewer;
  await viewer.show(TRIAL, 'faults.c3d');
  await page.locator('mocap-viewer').evaluate((root) => {
    const fail = (message) => () => {
      throw new Error(message);
    };
    // Labels alone outline their text here. Saving the state is the first to hear of a new frame.
    root.viewer.state.set({ labels: true });
    root.querySelector('canvas.overlay').getContext('2d').strokeText = fail('no labels');
    Object.defineProperty(window, 'sessionStorage', { get: fail('no saving') });
  });
  for (const frame of ['1', '2', '3']) {
    await press('ArrowRight');
    await expect.poll(() => viewer.state()).toMatchObject({ frame });
  }
  await painted().toEqual(expect.arrayContaining(['X', 'Y', 'Z']));
  await painted().not.toContain(NAMES[0]);
  expect(await viewer.positionOf(0)).toBeDefined();
  await expect
    .poll(() =>
      failures()
        .map((text) => text.split('\n')[0])
        .sort(),
    )
    .toEqual(['Error: no labels', 'Error: no saving']);

  await page.locator('canvas.overlay').evaluate((canvas) => delete canvas.getContext('2d').strokeText);
  await viewer.show(TRIAL, 'next.c3d');
  await painted().toContain(NAMES[0]);
});
