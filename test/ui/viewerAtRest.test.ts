import { afterAll, beforeAll, expect, it } from 'vitest';
import { labTrial, markers } from '../support/labTrial';
import { launchViewer } from '../support/viewerPage';

let browser;
let viewer;

beforeAll(async () => {
  browser = await launchViewer();
  viewer = await browser.open({ width: 700, height: 480 });
  await viewer.show(labTrial(50, markers(4)), 'trial.c3d');
});
afterAll(() => browser?.close());

/** How many animation frames the page asks for during ten of them. */
const framesAsked = () =>
  viewer.page.evaluate(async () => {
    const request = window.requestAnimationFrame.bind(window);
    let count = 0;
    window.requestAnimationFrame = (callback) => (count++, request(callback));
    for (let i = 0; i < 10; i++) await new Promise(request);
    window.requestAnimationFrame = request;
    return count;
  });
const select = (jointIndex) =>
  viewer.post({ type: 'cursor', source: 'trial.c3d', cursor: { frameIndex: 0, jointIndex } });

it('stops drawing once paused, also with a moved camera, overlays and plots', async () => {
  await select(0);
  for (const key of ['l', 't', 'Shift+T', 'n', 'a', 'Shift+O', 'p', 'Space'])
    await viewer.page.keyboard.press(key);
  await expect.poll(framesAsked).toBeGreaterThan(0);
  await viewer.page.keyboard.press('Space');
  await expect.poll(framesAsked).toBe(0);
  expect(viewer.errors).toEqual([]);
});

it('leaves a closed tab out of later changes', async () => {
  const plots = await viewer.page.locator('mocap-plots').elementHandle();
  await expect.poll(() => plots.textContent()).toContain('speed');
  await viewer.page.keyboard.press('p');
  await viewer.page.locator('mocap-plots').waitFor({ state: 'detached' });
  await plots.evaluate((element) => (element.render = () => (element.hasRenderedAgain = true)));
  await select(2);
  await expect.poll(() => viewer.state()).toMatchObject({ selected: '2' });
  expect(await plots.evaluate((element) => element.hasRenderedAgain)).toBeUndefined();
});
