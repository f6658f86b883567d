import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { analog, HALF_BODY, labTrial, markers, PLATE } from '../support/labTrial';
import { launchViewer } from '../support/viewerPage';

let browser;
let viewer;

beforeAll(async () => {
  browser = await launchViewer();
  viewer = await browser.open({ width: 600, height: 520 });
  // Records where each text of the latest picture is painted.
  await viewer.page.evaluate(() => {
    const context = document.querySelector('canvas.overlay').getContext('2d');
    const { clearRect, fillText } = context;
    context.clearRect = (...box) => {
      window.painted = {};
      clearRect.apply(context, box);
    };
    context.fillText = (text, x, y) => {
      window.painted[text] = { x, y };
      fillText.call(context, text, x, y);
    };
  });
});
afterEach(() => expect(viewer.errors).toEqual([]));
afterAll(() => browser?.close());

const painted = () => viewer.page.evaluate(() => window.painted ?? {});
const texts = async () => Object.keys(await painted());

it('numbers plates, raises an arrow from the loaded one, and says when the baseline is removed', async () => {
  const { page } = viewer;
  const plate = { ...PLATE, baseline: { firstIndex: 1, frameCount: 1 } };
  const other = { ...PLATE, type: 7, corners: PLATE.corners.map(([x, y, z]) => [x - 400, y, z]) };
  const rows = [720, 20, 0].map((fz) => [0, 0, fz, 0, 0, 0]);
  await viewer.show(labTrial(3, markers(12), analog(rows), { forcePlates: [plate, other] }), 'plates.c3d');
  await page.keyboard.press('q');
  await page.keyboard.press('q');
  await expect.poll(texts).toEqual(expect.arrayContaining(['1', '2 (unsupported)', '720 N']));
  const places = await painted();
  expect(places['720 N'].y).toBeLessThan(places['1'].y - 50);
  await page.getByText('Force plate 2 is unsupported: it is of type 7').waitFor();

  await page.keyboard.press('z');
  await expect.poll(texts).toContain('700 N');
  await page.getByText('Force baseline removed from plate 1').waitFor();
  await page.keyboard.press('ArrowRight');
  await expect.poll(async () => (await texts()).join()).not.toMatch(/\d N/);
  await page.keyboard.press('Shift+P');
  await expect.poll(texts).not.toContain('1');
});

it('frames segments upright in a trial without markers', async () => {
  await viewer.show(labTrial(50, HALF_BODY), 'segments.c3d');
  await viewer.page.keyboard.press('l');
  await expect.poll(texts).toContain('head_4X4');
  const { head_4X4: head, l_foot_4X4: foot } = await painted();
  expect(foot.y - head.y).toBeGreaterThan(200);
  await viewer.page.keyboard.press('l');
});

it('charts gaps, and goes to one by click or by key', async () => {
  const { page } = viewer;
  // prettier-ignore
  await viewer.show(labTrial(200, markers(112, { 100: [[40, 60], [150, 151]], 7: [[5, 6]] })), 'gaps.c3d');
  await page.keyboard.press('g');
  const rows = page.locator('mocap-gap-chart').getByRole('option');
  await expect.poll(() => rows.first().getAttribute('aria-label')).toBe('M100: 21 frames missing in 2 gaps');
  expect(await rows.count()).toBeLessThan(70);

  const { x, y, width } = await rows.first().locator('svg').boundingBox();
  await page.mouse.click(x + width / 4, y + 5);
  await expect.poll(() => viewer.state()).toMatchObject({ frame: '40', selected: '100' });
  await page.getByText('M100 · 20 frames marked, 41–60').waitFor();
  await page.keyboard.press('ArrowRight');
  await expect.poll(() => viewer.state()).toMatchObject({ frame: '150' });
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect.poll(() => viewer.state()).toMatchObject({ frame: '5', selected: '7' });

  await page.getByRole('button', { name: 'Sort in file order' }).click();
  await expect.poll(() => rows.first().innerText()).toBe('M0');
  await page.locator('.gap-rows').press('End');
  await expect.poll(() => rows.last().innerText()).toBe('M111');
});
