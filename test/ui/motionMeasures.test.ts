// Skating, jerk and floor contact, on the timeline and in the library's table.
import { afterAll, beforeAll, expect, it } from 'vitest';
import { placeClip } from '../../src/core/analysis/placement/placeClip';
import { listedClip, measureClip } from '../../src/core/audit/measureClip';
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

async function openLibrary(width: number, view = {}) {
  const library = await browser.open({ width, height: 440 });
  const { page } = library;
  await page.route(page.url(), async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      body: (await response.text()).replace('<body', '<body data-page="library"'),
    });
  });
  await page.evaluate((state) => (sessionStorage.state = state), JSON.stringify({ version: 1, view }));
  await page.reload();
  return library;
}

function rowOf(path: string, clip, isMeasured = true) {
  const placement = placeClip(clip);
  const measures = isMeasured && measureClip(clip, placement);
  return {
    path,
    format: 'npy',
    clip: { ...listedClip(clip, String), ...measures },
    errorCount: 0,
    warningCount: 0,
  };
}

it('sorts the library by a measure, worst first, and by height whatever the unit', async () => {
  // A view that was stored before there were measures.
  const { page, post, errors } = await openLibrary(400, {
    sortBy: 'height',
    isDescending: false,
    filter: '',
    scrollTop: 0,
  });
  const clips = {
    'flawed.npy': clipOf(flawed, 1.1),
    'short-in-mm.npy': clipOf(() => [0, 0, 0], 900),
    'gliding.npy': clipOf((frame) => [frame / 20, 0, 0]),
  };
  const rows = Object.entries(clips).map(([path, clip]) => rowOf(path, clip));
  await post({ type: 'rows', rows, removed: [], status: { state: 'done' } });
  const names = () => expect.poll(() => page.locator('[role=row] .file').allTextContents());
  await names().toEqual(['short-in-mm.npy', 'gliding.npy', 'flawed.npy']);
  await page.getByRole('button', { name: 'Skating' }).click();
  await names().toEqual(['gliding.npy', 'flawed.npy', 'short-in-mm.npy']);
  const skating = page.getByRole('row', { name: 'gliding.npy' }).getByText('100.0%');
  expect(await skating.getAttribute('title')).toBe('Assumed: the frame rate, the unit, the up axis');
  expect(errors).toEqual([]);
});

it('keeps the sorted column and the ends of names in sight when a viewer opens beside the library', async () => {
  const { page, post } = await openLibrary(1100, { sortBy: 'jerk' });
  const batch = { ...clipOf(flawed), item: { index: 0, count: 3, name: '[0]' } };
  const rows = [rowOf('runs/a_person_walks_forward_and_picks_up_a_box_rep07.npy', batch)];
  await post({ type: 'rows', rows, removed: [], status: { state: 'done' } });
  await page.getByText('item 0 (3 in all) · runs').waitFor();
  await page.setViewportSize({ width: 400, height: 440 });
  const heading = page.getByRole('columnheader', { name: 'Jerk' });
  await expect
    .poll(() => heading.evaluate((cell) => Math.round(cell.getBoundingClientRect().right)))
    .toBeLessThanOrEqual(400);
  const name = page.locator('.file');
  expect(await name.evaluate((cell) => cell.scrollWidth - cell.clientWidth)).toBe(0);
});

it('exports no table while it is being measured, and says what a cancelled reading left', async () => {
  const { page, post } = await openLibrary(400);
  const rows = [rowOf('a.npy', clipOf(flawed)), rowOf('b.npy', clipOf(flawed), false)];
  const exportCsv = page.getByRole('button', { name: 'Export CSV' });
  await post({ type: 'rows', rows, removed: [], status: { state: 'reading', isListed: true } });
  await page.getByText('2 files. Measuring… 1 left').waitFor();
  expect(await exportCsv.isEnabled()).toBe(false);
  await post({ type: 'rows', rows: [], removed: [], status: { state: 'cancelled', isListed: true } });
  await page.getByText('2 files. Cancelled with 1 not measured').waitFor();
  expect(await exportCsv.isEnabled()).toBe(true);
});

it('goes from the filter to the first row without scrolling it away', async () => {
  const { page, post } = await openLibrary(400);
  const row = rowOf('', clipOf(flawed), false);
  const rows = Array.from({ length: 30 }, (_, index) => ({ ...row, path: `${index}.npy` }));
  await post({ type: 'rows', rows, removed: [], status: { state: 'done' } });
  await page.getByRole('grid').waitFor();
  await page.evaluate(() =>
    addEventListener('keydown', (event) => (document.title = `${event.defaultPrevented}`)),
  );
  await page.getByLabel('Filter').press('ArrowDown');
  await page.getByRole('row', { name: '0.npy', selected: true }).waitFor();
  // The browser would scroll smoothly, a moment later.
  expect(await page.title()).toBe('true');
});
