import { afterAll, beforeAll, expect, it } from 'vitest';
import { placeClip } from '../../src/core/analysis/placement/placeClip';
import { bvhFormat } from '../../src/core/formats/bvh/header';
import { readText } from '../../src/core/formats/text/readText';
import { ComparedClip } from '../../src/extension/compare/comparedClip';
import type { ComparedSource } from '../../src/extension/compare/comparedSource';
import { sliceFrames } from '../../src/extension/viewer/wireClip';
import { analystHere } from '../support/analystHere';
import { boundsOf, countPixels, decodePng, type Rgb } from '../support/editor/pixels';
import { STICK_BVH } from '../support/stickFiles';
import { launchViewer } from '../support/viewerPage';

const PATIENCE = { timeout: 20_000 };

const read = (text: string) => readText(bvhFormat, text).clip;
const STICK = read(STICK_BVH);
/** In millimetres, and at 20 fps with each frame held for two. */
const STICK_MM = read(
  STICK_BVH.replace(/(?<=OFFSET ).*/g, (row) => row.replace(/\S+/g, (value) => String(Number(value) * 10)))
    .replace('Frames: 5\nFrame Time: 0.1', 'Frames: 10\nFrame Time: 0.05')
    .replace(/^5\.00 100\.00 (\d+)\.00(.*) 80\.00 0\.00\n/gm, (_, z, rest) =>
      `50 1000 ${z * 10}${rest} 800 0\n`.repeat(2),
    ),
);
/** The whole figure is 30 to the side in the fourth frame, and the head has another name. */
const STUMBLE = read(
  STICK_BVH.replace('5.00 100.00 50.00', '35.00 100.00 50.00').replace('JOINT Head', 'JOINT Skull'),
);

const isOrange = ([red, green, blue]: Rgb) =>
  red > 90 && green > red * 0.55 && green < red * 0.8 && blue < red * 0.4;
const isGrey = ([red, green, blue]: Rgb) =>
  red > 130 && Math.abs(red - green) < 12 && Math.abs(red - blue) < 16;
const isBlue = ([red, , blue]: Rgb) => blue > 110 && blue > red * 1.7;

let browser;
let viewer;
let revision = 100;

beforeAll(async () => {
  browser = await launchViewer();
  viewer = await browser.open({ width: 760, height: 440 });
  await viewer.show(STICK, 'truth.bvh');
});
afterAll(() => browser.close());

/** Plays the host's part, but for the frames. */
async function compare(...clips: [title: string, clip: typeof STICK, offsetSeconds?: number][]) {
  const reference = { clip: STICK, placement: placeClip(STICK) };
  const compared: ComparedClip[] = [];
  for (const [title, clip, offsetSeconds = 0] of clips) {
    const entry = new ComparedClip({ id: title } as ComparedSource, title, compared.length + 1, analystHere);
    Object.assign(entry, { content: { clip }, offsetSeconds });
    await viewer.post({
      type: 'comparedClip',
      clip: await entry.place(reference, {}, () => ++revision),
    });
    compared.push(entry);
  }
  await viewer.post({
    type: 'comparison',
    source: 'truth.bvh',
    clips: compared.map(({ listing }) => listing),
    reveal: true,
  });
  for (const entry of compared) {
    const { wire, clip } = entry.shown;
    await viewer.post({
      type: 'frames',
      revision: wire.revision,
      frames: sliceFrames(clip, 0, clip.frameCount),
    });
    await viewer.post({
      type: 'comparedErrors',
      id: entry.title,
      errors: await entry.measure(reference),
    });
  }
}

/** The scene, above its legend and axes. */
async function picture() {
  const box = await viewer.page.locator('canvas.scene').boundingBox();
  return decodePng(await viewer.page.screenshot({ clip: { ...box, height: box.height - 70 } }));
}
const pixels = (matches: (colour: Rgb) => boolean) =>
  expect.poll(async () => countPixels(await picture(), matches), PATIENCE);
const click = (name: string) => viewer.page.getByRole('button', { name, exact: true }).click();
const tabText = () =>
  expect.poll(
    async () => (await viewer.page.locator('mocap-compare').innerText()).replace(/\s+/g, ' '),
    PATIENCE,
  );

it('lays a clip in other units and at another rate on the reference, or beside it', async () => {
  const { keyboard } = viewer.page;
  await compare(['mm.bvh', STICK_MM]);
  // The leg is raised in this frame alone.
  await keyboard.press('ArrowRight');
  await tabText().toContain('Mean 0 ');
  // An orbit pins the camera, so that two pictures can be compared.
  await keyboard.press('a');
  await click('Hide mm.bvh');
  await pixels(isOrange).toBe(0);
  const reference = boundsOf(await picture(), isGrey);
  await click('Show mm.bvh');
  await click('Hide truth.bvh');
  await pixels(isGrey).toBeLessThan(10);
  const other = boundsOf(await picture(), isOrange);
  for (const edge of ['left', 'right', 'top'])
    expect(Math.abs(other[edge] - reference[edge])).toBeLessThan(5);

  await click('Show truth.bvh');
  await keyboard.press('Shift+D');
  await keyboard.press('r');
  await expect
    .poll(async () => {
      const both = await picture();
      return boundsOf(both, isOrange)?.left - boundsOf(both, isGrey)?.right;
    }, PATIENCE)
    .toBeGreaterThan(0);
  await keyboard.press('Shift+D');
});

it('gives the errors, colours them, and goes to the worst frame', async () => {
  const { page } = viewer;
  await compare(['stumble.bvh', STUMBLE]);
  // 30 in one frame of five.
  await tabText().toMatch(
    /Mean 6\.00 Root-aligned 0 Procrustes 0 Worst 30\.0 .*truth\.bvh: Head .*stumble\.bvh: Skull/,
  );
  await click('Hide truth.bvh');
  await page.keyboard.press('Shift+Q');
  await pixels(isBlue).toBeGreaterThan(100);
  await page.keyboard.press('Shift+W');
  await page.locator('mocap-viewer[data-frame="3"]').waitFor();
  await pixels(isBlue).toBe(0);
  expect(await page.locator('.error-scale').innerText()).toContain('≥ 50 cm');
  await page.keyboard.press('Shift+E');
  await expect
    .poll(() => page.locator('[aria-label="stumble.bvh Mean"] .value').textContent(), PATIENCE)
    .toBe('30.00');
});

it('keeps the legend clear of the scene', async () => {
  const scene = await viewer.page.locator('canvas.scene').boundingBox();
  const legend = await viewer.page.locator('mocap-compare-legend').boundingBox();
  expect(legend.height).toBeGreaterThan(10);
  expect(legend.y).toBeGreaterThanOrEqual(scene.y + scene.height);
});

it('draws the error scale into a capture, unless the legend is turned off', async () => {
  const { page, sent } = viewer;
  const saves = () => sent.filter(({ type }) => type === 'save');
  /** The figure has the scale's last colour nowhere, as 30 is short of 50. */
  const scaleEndPixels = async () => {
    const count = saves().length;
    await click('Save…');
    await expect.poll(() => saves().length, PATIENCE).toBe(count + 1);
    const capture = decodePng(Buffer.from(saves()[count].bytes));
    return countPixels(capture, ([red, green, blue]) => red > 240 && green > 220 && blue < 140);
  };
  await page.locator('canvas.scene').press('v');
  expect(await scaleEndPixels()).toBeGreaterThan(10);
  await page.locator('canvas.scene').press('v');
  await page.getByLabel('Legend', { exact: true }).uncheck();
  expect(await scaleEndPixels()).toBe(0);
});

it('asks the host to shift and remove a clip, and returns to the plain view', async () => {
  const { page, sent } = viewer;
  const input = page.getByLabel('Time offset of stumble.bvh');
  // A typographic minus is read, and other text is put back.
  for (const typed of ['−0.2', '0x10']) {
    await input.fill(typed);
    await input.press('Enter');
  }
  expect(await input.inputValue()).toBe('0');
  await input.fill('0,2');
  await input.press('Enter');
  await click('Remove stumble.bvh');
  await expect
    .poll(() => sent.filter(({ type }) => type === 'compare').map(({ request }) => request), PATIENCE)
    .toEqual([
      { kind: 'offset', id: 'stumble.bvh', seconds: -0.2 },
      { kind: 'offset', id: 'stumble.bvh', seconds: 0.2 },
      { kind: 'remove', id: 'stumble.bvh' },
    ]);
  await compare();
  await page.getByRole('tab', { name: 'Compare' }).waitFor({ state: 'detached' });
  // The left leg has its own colour again.
  await pixels(isBlue).toBeGreaterThan(50);
  expect(viewer.errors).toEqual([]);
});

it('reports the commands that apply, and asks for its comparison back after a reload', async () => {
  const { page, sent } = viewer;
  const last = (type: string) => sent.findLast((message) => message.type === type);
  await expect.poll(() => last('enabledCommands').ids, PATIENCE).not.toContain('sideBySide');
  await compare(['stumble.bvh', STUMBLE, 0.2]);
  await expect.poll(() => last('enabledCommands').ids, PATIENCE).toContain('sideBySide');
  expect(last('enabledCommands').ids).not.toContain('links');
  await page.reload();
  await expect
    .poll(() => last('restoreComparison')?.kept, PATIENCE)
    .toEqual({ source: 'truth.bvh', clips: [{ id: 'stumble.bvh', colorIndex: 1, offsetSeconds: 0.2 }] });
  expect(sent.filter(({ type, settings }) => type === 'remember' && 'keptComparison' in settings)).toEqual(
    [],
  );
});
