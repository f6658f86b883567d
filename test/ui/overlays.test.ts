import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { bvhFormat } from '../../src/core/formats/bvh/header';
import { readText } from '../../src/core/formats/text/readText';
import { STICK_BVH } from '../support/stickFiles';
import { launchViewer } from '../support/viewerPage';

const [LEFT_LEG, LEFT_FOOT, RIGHT_FOOT] = [1, 2, 4];
/** The stick glides along +Z at 1 m/s, for longer than one chunk of frames. */
const rows = Array.from({ length: 3000 }, (_, i) => `0 90 ${i * 10} 0 0 0 0 0 0 0 0 0 0 80 0`);
const GLIDE = `${STICK_BVH.split('MOTION')[0]}MOTION\nFrames: 3000\nFrame Time: 0.1\n${rows.join('\n')}\n`;

let browser;
let viewer;

beforeAll(async () => {
  browser = await launchViewer();
  viewer = await browser.open({ width: 520, height: 420 });
  await viewer.show(readText(bvhFormat, GLIDE).clip, 'glide.bvh');
});
afterEach(() => expect(viewer.errors).toEqual([]));
afterAll(() => browser?.close());

async function press(...keys) {
  for (const key of keys) await viewer.page.keyboard.press(key);
}

/** How many pixels of the scene are green, left and right of its middle; and how many are blue, well to its left. */
async function tally() {
  const png = (await viewer.page.locator('canvas.scene').screenshot()).toString('base64');
  return viewer.page.evaluate(async (text) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))]));
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext('2d');
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    const counts = { greenLeft: 0, greenRight: 0, blueLeft: 0 };
    for (let at = 0; at < data.length; at += 4) {
      const [x, r, g, b] = [(at / 4) % width, data[at], data[at + 1], data[at + 2]];
      // The corner axes and the focus ring have these colours too.
      const y = Math.floor(at / 4 / width);
      if (x < 90 || y < height / 3 || y > height - 4) continue;
      if (g > r + 12 && g > b + 12) counts[x < width / 2 ? 'greenLeft' : 'greenRight']++;
      if (b > r + 80 && x < width / 2 - 40) counts.blueLeft++;
    }
    return counts;
  }, png);
}

it('lines the feet up in an orthographic side view, and picks in the front view', async () => {
  const gap = async () => {
    const [left, right] = [await viewer.positionOf(LEFT_FOOT), await viewer.positionOf(RIGHT_FOOT)];
    return { x: Math.round(left.x - right.x) + 0, y: Math.round(left.y - right.y) + 0 };
  };
  await press('Shift+O', '8');
  await expect.poll(gap).toEqual({ x: 0, y: 0 });
  await press('7');
  await expect.poll(async () => (await gap()).x).toBeGreaterThan(15);
  const { x, y } = await viewer.positionOf(LEFT_LEG);
  await viewer.page.mouse.click(x, y);
  await expect.poll(async () => (await viewer.state()).selected).toBe(String(LEFT_LEG));
  await press('Escape');
});

it('draws the future ahead and the trail behind, in a frame that was never played up to', async () => {
  await viewer.post({
    type: 'cursor',
    source: 'glide.bvh',
    cursor: { frameIndex: 2048, jointIndex: LEFT_FOOT },
  });
  await expect.poll(async () => (await viewer.state()).frame).toBe('2048');
  await press('8');
  await expect.poll(tally).toEqual({ greenLeft: 0, greenRight: 0, blueLeft: 0 });
  await press('n', 't');
  await expect.poll(async () => (await tally()).blueLeft).toBeGreaterThan(30);
  const { greenLeft, greenRight } = await tally();
  expect(greenLeft).toBe(0);
  expect(greenRight).toBeGreaterThan(200);
});

it('asks for the path on the floor when it is wanted, and keeps the switches for a reload', async () => {
  const asked = () => viewer.asked.filter((name) => name === 'rootPaths').length;
  expect(asked()).toBe(0);
  await press('Shift+T', 'Shift+N');
  await expect.poll(asked).toBe(1);
  const { view } = await viewer.page.evaluate(() => JSON.parse(sessionStorage.state));
  expect(view).toMatchObject({
    showTrails: true,
    showRootPath: true,
    showGhosts: true,
    showJointAxes: true,
    orthographic: true,
  });
});
