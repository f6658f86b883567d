// Skating, jerk and floor contact, on the timeline and in the library's table.
import { afterAll, beforeAll, expect, it } from 'vitest';
import { placeClip } from '../../src/core/analysis/placement/placeClip';
import { measureClip } from '../../src/core/audit/measureClip';
import { readArrays } from '../../src/core/formats/arrays/readArrays';
import { npy } from '../support/npyBytes';
import { standingPose } from '../support/standingPose';
import { launchViewer } from '../support/viewerPage';

/** The standing figure for 41 frames at 20 fps, shifted in each by metres, and then scaled. */
function clipOf(shift: (frame: number) => number[], scale = 1) {
  const frames = Array.from({ length: 41 }, (_, frame) =>
    standingPose.map((value, i) => (value + shift(frame)[i % 3]) * scale),
  );
  return readArrays(npy([41, 22, 3], frames.flat())).clip;
}
/** It glides at 1 m/s from frame 10 to 20, and has its toes 8 cm below the floor in the last five. */
const flawed = (frame: number) => [0.05 * Math.min(10, Math.max(0, frame - 10)), frame > 35 ? -0.1 : 0, 0];

let browser;
beforeAll(async () => void (browser = await launchViewer()));
afterAll(() => browser.close());

it('marks the frames of each measure under the timeline, and jumps to one on a click', async () => {
  const viewer = await browser.open({ width: 400, height: 440 });
  const { page } = viewer;
  await viewer.show(clipOf(flawed), 'flawed.npy');
  expect(viewer.asked).not.toContain('measureMarks');
  await viewer.post({ type: 'run', command: 'showMeasures' });
  const lane = (name: string) => page.locator(`[data-measure=${name}]`);
  await expect.poll(() => lane('skatingRatio').innerText()).toBe('Skating 25.0%?');
  expect(await lane('penetration').innerText()).toBe('Penetration 1.0 cm?');
  expect(await lane('floating').locator('i').count()).toBe(0);
  await lane('penetration').locator('i').click();
  await expect.poll(() => viewer.state()).toMatchObject({ frame: '36' });
  expect(await lane('skatingRatio').locator('i').getAttribute('data-frame-index')).toBe('11');
  expect(viewer.errors).toEqual([]);
});

it('sorts the library by a measure, worst first, and by height whatever the unit', async () => {
  const { page, post, errors } = await browser.open({ width: 400, height: 440 });
  await page.route(page.url(), async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      body: (await response.text()).replace('<body', '<body data-page="library"'),
    });
  });
  // A view that was stored before there were measures.
  const view = { sortBy: 'height', isDescending: false, filter: '', scrollTop: 0 };
  await page.evaluate((state) => (sessionStorage.state = state), JSON.stringify({ version: 1, view }));
  await page.reload();
  const clips = {
    'flawed.npy': clipOf(flawed, 1.1),
    'short-in-mm.npy': clipOf(() => [0, 0, 0], 900),
    'gliding.npy': clipOf((frame) => [frame / 20, 0, 0]),
  };
  const rows = Object.entries(clips).map(([path, clip]) => ({
    path,
    format: 'npy',
    clip: measureClip(clip, placeClip(clip), String),
    errorCount: 0,
    warningCount: 0,
  }));
  await post({ type: 'rows', rows, removed: [], status: { state: 'done' } });
  const names = () => expect.poll(() => page.locator('[role=row] .file').allTextContents());
  await names().toEqual(['short-in-mm.npy', 'gliding.npy', 'flawed.npy']);
  await page.getByRole('button', { name: 'Skating' }).click();
  await names().toEqual(['gliding.npy', 'flawed.npy', 'short-in-mm.npy']);
  const skating = page.getByRole('row', { name: 'gliding.npy' }).getByText('100.0%');
  expect(await skating.getAttribute('title')).toBe('Assumed: the frame rate, the unit, the up axis');
  expect(errors).toEqual([]);
});
