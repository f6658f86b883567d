// The viewer alone in Chromium, with a mock host. All figures are counts or bytes, so load does not move them.
import { readFileSync } from 'node:fs';
import { bvhFormat } from '../../src/core/formats/bvh/header';
import { readC3d } from '../../src/core/formats/c3d/readC3d';
import { readText } from '../../src/core/formats/text/readText';
import { labTrial, markers } from '../support/labTrial';
import { launchViewer } from '../support/viewerPage';
import { report } from './measure';
import { installProbe } from './pageProbe';

/** Labels, trails, the path on the floor, ghosts and joint axes. Links are on from the start. */
const OVERLAY_KEYS = ['l', 't', 'Shift+T', 'n', 'Shift+N'];

const skeleton = readText(bvhFormat, readFileSync('samples/walk.bvh', 'utf8')).clip;
const { trial } = readC3d(readFileSync('samples/walk.c3d'));

const browser = await launchViewer();
const viewer = await browser.open({ width: 640, height: 360 });
const { page } = viewer;
const devTools = await page.context().newCDPSession(page);
const step = (frames: number) => page.evaluate((count) => window.probe.step(count), frames);
const counts = () => page.evaluate(() => ({ ...window.probe, step: undefined }));

/** Goes on until the viewer has asked the host for nothing more, and has had its answers. */
async function settle(): Promise<void> {
  for (let quiet = 0; quiet < 3;) {
    const sentCount = viewer.sent.length;
    await step(2);
    quiet = viewer.sent.length === sentCount ? quiet + 1 : 0;
  }
}

async function show(clip, title: string): Promise<void> {
  await viewer.show(clip, title);
  await settle();
}

async function callbacksAndDrawsIn(frames: number): Promise<number> {
  await settle();
  const before = await counts();
  await step(frames);
  const after = await counts();
  return after.callbacks - before.callbacks + after.draws - before.draws;
}

async function measureRest(): Promise<void> {
  const setHidden = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
  await show(skeleton, 'rest.bvh');
  await page.keyboard.press('Space');
  const playing = await callbacksAndDrawsIn(120);
  if (playing === 0) throw new Error('The clip does not play.');
  await setHidden(true);
  const hidden = await callbacksAndDrawsIn(120);
  await setHidden(false);
  await page.keyboard.press('Space');
  const what = 'animation callbacks and draw calls in 120 frames';
  report(`${what}, paused`, await callbacksAndDrawsIn(120), { atMost: 0 }, `${playing} while playing`);
  report(`${what}, playing but hidden`, hidden, { atMost: 0 });
}

function comb(jointCount: number) {
  const joints = Array.from(
    { length: jointCount - 1 },
    (_, i) =>
      `JOINT J${i}\n{\nOFFSET ${(100 * i) / jointCount} 50 0\nCHANNELS 0\nEnd Site\n{\nOFFSET 0 90 0\n}\n}\n`,
  );
  const rows = Array.from({ length: 40 }, (_, frame) => `0 0 ${frame * 5}\n`);
  const header = `HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\n${joints.join('')}}`;
  return readText(bvhFormat, `${header}\nMOTION\nFrames: 40\nFrame Time: 0.1\n${rows.join('')}`).clip;
}

async function drawCallsOf(clip, title: string): Promise<number> {
  // A chain through every marker, in place of whatever the host finds.
  const links = Array.from({ length: (clip.points?.length ?? 1) - 1 }, (_, i) => [i, i + 1]);
  viewer.fixedAnswers.set('markerLinks', { links, presets: [], inferredCount: links.length, edits: [] });
  await show(clip, title);
  viewer.fixedAnswers.clear();
  await page.keyboard.press('Shift+ArrowRight');
  await settle();
  return page.locator('mocap-viewer').evaluate(async ({ viewer: { playback } }) => {
    const before = window.probe.draws;
    playback.step(1);
    await window.probe.step(1);
    return window.probe.draws - before;
  });
}

async function measureDrawCalls(): Promise<void> {
  for (const [items, clipOf] of [
    ['joints', comb],
    ['markers', (count) => labTrial(100, markers(count))],
  ] as const) {
    const few = await drawCallsOf(clipOf(20), `20 ${items}`);
    const many = await drawCallsOf(clipOf(2000), `2000 ${items}`);
    report(
      `draw calls with every overlay on, 2,000 ${items} over 20`,
      many / few,
      { atMost: 1 },
      `${many} and ${few}`,
    );
  }
}

/** With every overlay on. The first files are not counted: they fill the caches of shaders and compiled code. */
async function measureGrowth(): Promise<void> {
  let shownCount = 0;
  const holdingsAfter = async (files: number) => {
    for (let i = 0; i < files; i++) await show(i % 2 ? trial : skeleton, `file ${shownCount++}`);
    for (let i = 0; i < 2; i++) await devTools.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await devTools.send('Runtime.getHeapUsage');
    const { nodes, jsEventListeners } = await devTools.send('Memory.getDOMCounters');
    return { ...(await counts()), bytes: usedSize + backingStorageSize, nodes, jsEventListeners };
  };
  const before = await holdingsAfter(10);
  const after = await holdingsAfter(100);
  for (const [what, key] of [
    ['WebGL contexts', 'contexts'],
    ['GPU objects', 'gpuObjects'],
    ['DOM nodes', 'nodes'],
    ['event listeners', 'jsEventListeners'],
  ]) {
    report(`${what} gained over 100 files`, after[key] - before[key], { atMost: 0 }, `${after[key]} in all`);
  }
  const detail = `${Math.round(before.bytes / 1024)} KiB, then ${Math.round(after.bytes / 1024)}`;
  report(
    'heap and buffers after 100 more files, over before',
    after.bytes / before.bytes,
    { atMost: 1.1 },
    detail,
  );
}

try {
  await page.addInitScript(installProbe);
  await page.reload();
  await viewer.setTheme('dark');
  await measureRest();

  await show(skeleton, 'walk.bvh');
  for (const key of OVERLAY_KEYS) await page.keyboard.press(key);

  await measureDrawCalls();
  await measureGrowth();
  if (viewer.errors.length > 0) throw new Error(viewer.errors.join('\n'));
} finally {
  await browser.close();
}
