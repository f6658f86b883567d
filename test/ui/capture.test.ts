import { PNG } from 'pngjs';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { HALF_BODY, labTrial, markers, segments } from '../support/labTrial';
import { probeCapture } from '../support/probeCapture';
import { launchViewer } from '../support/viewerPage';

let browser;
let viewer;
let page;

/** A fifth of a second, in which a hand rises. */
const waving = () =>
  labTrial(
    20,
    segments({
      pelvis_4X4: () => [0, 0, 1000],
      head_4X4: () => [0, 0, 1700],
      l_foot_4X4: () => [0, 100, 50],
      l_hand_4X4: (frame) => [300, 300, 800 + 35 * frame],
    }),
  );

beforeAll(async () => {
  browser = await launchViewer({ smoothsEdges: true });
  viewer = await browser.open({ width: 440, height: 380 });
  page = viewer.page;
  await viewer.show(waving(), 'waving.c3d');
});
afterEach(() => expect(viewer.errors).toEqual([]));
afterAll(() => browser?.close());

const saves = () => viewer.sent.filter(({ type }) => type === 'save');
const panel = () => page.getByRole('dialog', { name: 'Capture', exact: true });
const progress = () => page.getByRole('dialog', { name: 'Capturing' });
const clickSave = () => panel().getByRole('button', { name: 'Save…' }).click();

async function choose(format: string, width: number, height: number): Promise<void> {
  if (!(await panel().isVisible())) await page.locator('canvas.scene').press('v');
  await panel().getByLabel(format, { exact: true }).check();
  await panel().getByLabel('Width').fill(String(width));
  await panel().getByLabel('Height').fill(String(height));
}

/** Starts a capture, and decodes what the host is given. */
async function saved(start = clickSave) {
  const count = saves().length;
  await start();
  await expect.poll(() => saves().length, { timeout: 60_000 }).toBe(count + 1);
  await progress().waitFor({ state: 'hidden' });
  const { extension, bytes } = saves()[count];
  return { extension, ...(await probeCapture(page, extension, bytes)) };
}

/** Without the focus ring at its edge. */
async function scenePicture(): Promise<Buffer> {
  const { x, y, width, height } = await page.locator('canvas.scene').boundingBox();
  return page.screenshot({ clip: { x: x + 3, y: y + 3, width: width - 6, height: height - 6 } });
}

function lastPixels(): number[][] {
  const { data } = PNG.sync.read(Buffer.from(saves().at(-1).bytes));
  return Array.from({ length: data.length / 4 }, (_, at) => [...data.subarray(4 * at, 4 * at + 4)]);
}

it("saves a PNG of the view at once, on the theme's background", async () => {
  const { width, height } = await page.locator('canvas.scene').boundingBox();
  expect(await saved(() => page.keyboard.press('Shift+V'))).toMatchObject({
    codec: 'png',
    width,
    height,
  });
  const pixels = lastPixels();
  expect(pixels[0]).toEqual([0x1f, 0x1f, 0x1f, 255]);
  expect(pixels.every(([, , , alpha]) => alpha === 255)).toBe(true);
});

it('saves a transparent PNG with soft edges, no floor, and labels when they are on', async () => {
  await choose('PNG', 201, 151);
  await panel().getByLabel('Transparent').check();
  expect(await saved()).toMatchObject({ width: 201, height: 151 });
  const covered = () => lastPixels().filter(([, , , alpha]) => alpha > 0);
  const plain = covered();
  expect(plain.length).toBeLessThan(0.1 * 201 * 151);
  expect(plain.some(([, , , alpha]) => alpha === 255)).toBe(true);
  expect(plain.some(([, , , alpha]) => alpha < 255)).toBe(true);

  await page.locator('canvas.scene').press('l');
  await saved(() => page.keyboard.press('Shift+V'));
  expect(covered().length).toBeGreaterThan(plain.length + 200);
  await page.keyboard.press('l');
});

it('saves a GIF that lasts as long as the clip, and leaves the view as it was', async () => {
  await page.keyboard.press('Shift+ArrowRight');
  await expect.poll(() => viewer.state()).toMatchObject({ frame: '10' });
  const before = await viewer.positionOf(0);
  const picture = await scenePicture();
  await choose('GIF', 96, 128);
  const gif = await saved();
  // Six frames of 3 hundredths each would come to 0.18 s.
  expect(gif).toEqual({
    extension: 'gif',
    codec: 'gif',
    width: 96,
    height: 128,
    frameCount: 6,
    distinctFrames: 6,
    seconds: 0.2,
  });
  expect(await viewer.state()).toMatchObject({ frame: '10' });
  expect(await viewer.positionOf(0)).toEqual(before);
  await expect.poll(async () => picture.equals(await scenePicture())).toBe(true);
});

it('saves MP4 where H.264 can be encoded, else WebM, and says so if neither can', async () => {
  const hasH264 = await page.evaluate(
    async () =>
      (await VideoEncoder.isConfigSupported({ codec: 'avc1.42001f', width: 160, height: 120 })).supported,
  );
  await choose('Video', 160, 120);
  const first = await saved();
  expect(first).toMatchObject({
    extension: hasH264 ? 'mp4' : 'webm',
    width: 160,
    height: 120,
    frameCount: 6,
    distinctFrames: 6,
    seconds: expect.closeTo(0.2, 2),
  });

  const allow = (prefix: string) =>
    page.evaluate((start) => {
      window.isSupported ??= VideoEncoder.isConfigSupported.bind(VideoEncoder);
      VideoEncoder.isConfigSupported = async (config) =>
        config.codec.startsWith(start) ? window.isSupported(config) : { supported: false };
    }, prefix);
  await allow('vp');
  await choose('Video', 128, 96);
  await panel().getByLabel('frame rate').selectOption('20 fps');
  const second = await saved();
  expect(second).toMatchObject({ extension: 'webm', codec: 'vp9', width: 128, height: 96, frameCount: 4 });

  await allow('none');
  await choose('Video', 64, 64);
  await clickSave();
  await panel().getByText('encodes neither MP4 nor WebM').waitFor();
});

it('refuses a size past the limit', async () => {
  await choose('GIF', 1921, 100);
  await panel().getByText('Each side must be from 16 to 1920 pixels.').waitFor();
  expect(await panel().getByRole('button', { name: 'Save…' }).isDisabled()).toBe(true);
});

it('waits for answers that are on their way, can be cancelled meanwhile, and stops if the clip changes', async () => {
  await viewer.show(labTrial(6000, HALF_BODY, markers(4)), 'long.c3d');
  const { frame } = await viewer.state();
  const count = saves().length;
  const release = viewer.holdReplies();
  await choose('GIF', 64, 64);
  await clickSave();
  await progress().getByText('Frame 0 of 1200').waitFor();
  await progress().getByRole('button', { name: 'Cancel' }).click();
  await progress().waitFor({ state: 'hidden' });
  release();
  expect(await viewer.state()).toMatchObject({ frame });

  await clickSave();
  await progress()
    .getByText(/Frame [1-9]/)
    .waitFor();
  await viewer.show(waving(), 'waving.c3d');
  await panel().getByText('The clip changed during the capture.').waitFor();
  expect(saves().length).toBe(count);
});

it('captures just the marked range', async () => {
  await page.locator('mocap-viewer').evaluate(({ viewer: { playback } }) => playback.mark(5, 14));
  await choose('GIF', 64, 64);
  await panel().getByText('Marked range · 0.1 s · 2 frames').waitFor();
  expect(await saved()).toMatchObject({ frameCount: 2, seconds: 0.1 });
});

it('saves a strip of key poses in a row, the earlier ones paler', async () => {
  // The column of markers sinks, as a still figure is drawn just once.
  const still = markers(4);
  const readPositions = (first: number, count: number) =>
    still
      .readPositions(first, count)
      .map((value, at) => (at % 3 === 2 ? value * (1 - 0.01 * (first + Math.floor(at / 12))) : value));
  await viewer.show(labTrial(20, { ...still, readPositions }), 'column.c3d');
  await choose('Poses', 600, 200);
  await panel().getByLabel('Transparent').check();
  expect(await saved()).toMatchObject({ codec: 'png', width: 600, height: 200 });

  // A picture three times as wide as high has room for 3 / 0.46 poses.
  const pixels = lastPixels();
  const blues: number[] = [];
  for (let x = 0, wasEmpty = true; x < 600; x++) {
    const column = Array.from({ length: 200 }, (_, y) => pixels[y * 600 + x]).filter(
      (pixel) => pixel[3] > 200,
    );
    if (column.length > 0 && wasEmpty) blues.push(0);
    for (const [, , blue] of column) blues[blues.length - 1] = Math.max(blues.at(-1), blue);
    wasEmpty = column.length === 0;
  }
  expect(blues).toHaveLength(7);
  expect(blues[0]).toBeLessThan(0.75 * blues[6]);
});
