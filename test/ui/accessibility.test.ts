import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { readC3d } from '../../src/core/formats/c3d/readC3d';
import { launchViewer } from '../support/viewerPage';

const { trial, file } = readC3d(readFileSync('samples/walk.c3d'));

let browser;
let viewer;
let page;
const press = (key) => page.keyboard.press(key);
const scene = () => page.locator('canvas.scene');
const hasFocus = (locator) => expect.poll(() => locator.evaluate((it) => it === document.activeElement));

beforeAll(async () => {
  browser = await launchViewer();
  viewer = await browser.open({ width: 640, height: 400 });
  ({ page } = viewer);
  await viewer.show(trial, 'walk.c3d', [], file);
});
afterEach(() => expect(viewer.errors).toEqual([]));
afterAll(() => browser?.close());

/** The role and name that Chromium gives a screen reader for each stop of Tab, from the scene round to it again. */
async function tabStops(): Promise<string[]> {
  const devTools = await page.context().newCDPSession(page);
  const stops = [];
  await scene().focus();
  do {
    await press('Tab');
    const { result } = await devTools.send('Runtime.evaluate', { expression: 'document.activeElement' });
    if (result.className === 'HTMLBodyElement') continue;
    const { nodes } = await devTools.send('Accessibility.getPartialAXTree', {
      objectId: result.objectId,
      fetchRelatives: false,
    });
    stops.push(`${nodes[0].role.value}: ${nodes[0].name?.value.trim() || `(none) ${result.description}`}`);
    expect(stops.length, 'Tab is trapped').toBeLessThan(80);
  } while (!stops.at(-1)?.startsWith('application'));
  await devTools.detach();
  return stops;
}

it('reaches the controls by Tab, each with a name, and comes round again', async () => {
  await scene().press('1');
  await press('Shift+Z');
  await page.locator('mocap-gait canvas').waitFor();
  const stops = await tabStops();
  expect(stops.filter((stop) => stop.includes('(none)'))).toEqual([]);
  expect(stops).toEqual(
    expect.arrayContaining([
      'separator: Side pane width',
      'tree: markers',
      'separator: Height of the bottom pane',
      'slider: Frame',
      'button: Play',
      'button: Show',
      'application: 3D view of walk.c3d',
    ]),
  );
});

it('returns the focus from a menu to its button, and from a closed pane to the scene', async () => {
  const show = page.getByRole('button', { name: 'Show', exact: true });
  await show.press('Enter');
  await hasFocus(page.locator('[role=menu] button:enabled').first()).toBe(true);
  await press('Escape');
  await hasFocus(show).toBe(true);
  await page.getByRole('button', { name: 'Close', exact: true }).press('Enter');
  await hasFocus(scene()).toBe(true);
});

it('selects and centres a marker by keys, and announces it and the frame', async () => {
  await page.getByLabel('Filter markers').fill('RTOE');
  await press('Enter');
  await scene().press('Home');
  await press('ArrowRight');
  await expect
    .poll(() => page.locator('[aria-live]').allTextContents())
    .toEqual([`Paused on ${trial.firstFrame + 1}`, 'RTOE selected', 'Speed 1×']);
  await press('@');
  const { x, y, width, height } = await scene().boundingBox();
  await expect
    .poll(() => viewer.positionOf(trial.points.findIndex(({ name }) => name === 'RTOE')))
    .toEqual({ x: expect.closeTo(x + width / 2, -0.5), y: expect.closeTo(y + height / 2, -0.5) });
});

it('stills the camera and spinners for either sign of reduced motion', async () => {
  await viewer.post({ type: 'loading', title: 'walk.c3d' });
  const motion = () =>
    expect.poll(() =>
      page.locator('.message .codicon').evaluate((spinner) => ({
        spins: spinner.getAnimations().length > 0,
        glides: !document.querySelector('mocap-viewer').viewer.state.reducedMotion,
      })),
    );
  await motion().toEqual({ spins: true, glides: true });
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await motion().toEqual({ spins: false, glides: false });
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await motion().toEqual({ spins: true, glides: true });
  await page.evaluate(() => document.body.classList.add('vscode-reduce-motion'));
  await motion().toEqual({ spins: false, glides: false });
});

it('plays a library clip on selection, but just on Space with reduced motion', async () => {
  // The same page, started as the library.
  await page.addInitScript(() =>
    document.addEventListener('readystatechange', () => (document.body.dataset.page = 'library')),
  );
  await page.reload();
  const rows = ['a', 'b', 'c'].map((path) => ({ path, format: 'bvh', errorCount: 0, warningCount: 0 }));
  await viewer.post({ type: 'rows', rows, removed: [], status: { state: 'done' } });
  const played = () => expect.poll(() => viewer.sent.filter(({ type }) => /^(play|show)/.test(type)));
  await page.clock.install();
  await page.getByRole('grid').press('Home');
  await played().toEqual([{ type: 'play', path: 'a' }]);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await press('ArrowDown');
  await page.clock.runFor(1000);
  await press('Space');
  await played().toEqual([
    { type: 'play', path: 'a' },
    { type: 'show', path: 'b' },
    { type: 'playOrPause', path: 'b' },
  ]);
});
