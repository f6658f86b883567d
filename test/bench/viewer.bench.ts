// The viewer alone in Chromium, with a mock host. All figures are counts or bytes, so load does not move them.
import { readFileSync } from 'node:fs';
import { bvhFormat } from '../../src/core/formats/bvh/bvhFormat';
import { readC3d } from '../../src/core/formats/c3d/readC3d';
import { readText } from '../../src/core/formats/text/readText';
import { labTrial, markers } from '../support/labTrial';
import { launchViewer } from '../support/viewerPage';
import { report } from './measure';
import { installProbe } from './pageProbe';

/** Until V8 has optimised a function, each fraction that it computes is a heap object. The smallest take longest. */
const WARM_FRAMES = 12_000;
const SAMPLED_FRAMES = 600;
/** Compiling counts as allocation, and V8 does some of it late. The median counts; all are printed. */
const STRETCHES = 5;
/** Labels, trails, the path on the floor, ghosts and joint axes. Links are on from the start. */
const AID_KEYS = ['l', 't', 'Shift+T', 'n', 'Shift+N'];

const skeleton = readText(bvhFormat, readFileSync('samples/walk.bvh', 'utf8')).clip;
const { trial } = readC3d(readFileSync('samples/walk.c3d'));
const SAMPLES = [
  [trial, 'walk.c3d'],
  [skeleton, 'walk.bvh'],
] as const;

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

/**
 * The sampling heap profiler, with collected objects kept. Bytes go to the innermost function of the bundle on the
 * stack, by the path comments that esbuild leaves. Library code that V8 inlines into ours counts as ours.
 */
async function allocationPerFrame(): Promise<{ bytes: number; detail: string }> {
  const bundle = await (await fetch(new URL('webview.js', page.url()))).text();
  let path = '';
  const pathOfLine = bundle
    .split('\n')
    .map((line) => (path = /^ {2}\/\/ (\S+\.[mc]?[jt]s)$/.exec(line)?.[1] ?? path));
  await page.keyboard.press('Space');
  for (let round = 0; round < 10; round++) {
    await step(WARM_FRAMES / 10);
    // V8 keeps an earlier file's shapes for a few collections, and then compiles again all that knew them.
    if (round < 4) await devTools.send('HeapProfiler.collectGarbage');
  }
  const stretches = [];
  for (let i = 0; i < STRETCHES; i++) stretches.push(await sampleStretch(pathOfLine));
  await page.keyboard.press('Space');

  const all = stretches.map(({ bytes }) => Math.round(bytes.ours)).join(', ');
  const { bytes, ourFunctions } = stretches.toSorted((a, b) => a.bytes.ours - b.bytes.ours)[STRETCHES >> 1];
  const places = [...ourFunctions]
    .filter(([, size]) => size >= 0.5)
    .sort((a, b) => b[1] - a[1])
    .map(([place, size]) => `\n         ${Math.round(size)} in ${place}`);
  return {
    bytes: Math.round(bytes.ours),
    detail: `median of ${all}; three.js ${Math.round(bytes.three)}, other libraries ${Math.round(bytes.other)}${places.join('')}`,
  };
}

async function measureAllocation(view: string): Promise<void> {
  for (const [clip, title] of SAMPLES) {
    await show(clip, title);
    const { bytes, detail } = await allocationPerFrame();
    report(`bytes that our code allocates per played frame, ${title}, ${view}`, bytes, { atMost: 0 }, detail);
  }
}

/** The plots' legend and the marker card print each frame's numbers, which takes new strings. So this has no target. */
async function measureReadouts(): Promise<void> {
  const setState = (patch) =>
    page.locator('mocap-viewer').evaluate(({ viewer: { store } }, patch) => store.set(patch), patch);
  for (const [clip, title] of SAMPLES) {
    await show(clip, title);
    await setState({ selected: 3, bottomTab: 'plots' });
    await settle();
    const { bytes, detail } = await allocationPerFrame();
    console.log(`       the same, ${title}, with a selection's numbers and plots: ${bytes}; ${detail}`);
    await setState({ selected: undefined, bottomTab: undefined });
  }
}

async function sampleStretch(pathOfLine: string[]) {
  await devTools.send('HeapProfiler.startSampling', {
    samplingInterval: 128,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await step(SAMPLED_FRAMES);
  const { profile } = await devTools.send('HeapProfiler.stopSampling');

  const bytes = { ours: 0, three: 0, other: 0 };
  const ourFunctions = new Map<string, number>();
  const visit = ({ callFrame: { url, lineNumber, functionName }, selfSize, children }, caller) => {
    // A built-in has no line. The probe has lines, but no URL.
    const own = url.endsWith('webview.js') ? `${pathOfLine[lineNumber]} ${functionName}` : undefined;
    const place = lineNumber < 0 ? caller : own;
    const perFrame = selfSize / SAMPLED_FRAMES;
    if (place?.includes('node_modules/')) bytes[place.includes('/three/') ? 'three' : 'other'] += perFrame;
    else if (place) {
      bytes.ours += perFrame;
      ourFunctions.set(place, (ourFunctions.get(place) ?? 0) + perFrame);
    }
    for (const child of children) visit(child, place);
  };
  visit(profile.head, undefined);
  return { bytes, ourFunctions };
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
  await show(clip, title);
  if (clip.kind === 'markers') {
    // A chain through every marker, in place of whatever the host finds.
    await page.locator('mocap-viewer').evaluate(({ viewer: { store } }, count) => {
      const drawn = Array.from({ length: count - 1 }, (_, i) => [i, i + 1]);
      const found = { links: drawn, presets: [], inferredCount: count - 1 };
      store.set({ trialLinks: { keys: [], edits: [], ...store.state.trialLinks, found, drawn } });
    }, clip.points.length);
  }
  await page.keyboard.press('Shift+ArrowRight');
  await settle();
  return page.locator('mocap-viewer').evaluate(async ({ viewer: { scene } }) => {
    const before = window.probe.draws;
    scene.redraw();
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
      `draw calls with every aid on, 2,000 ${items} over 20`,
      many / few,
      { atMost: 1 },
      `${many} and ${few}`,
    );
  }
}

/** With every aid on. The first files are not counted: they fill the caches of shaders and compiled code. */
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
  await measureAllocation('default view');
  for (const key of AID_KEYS) await page.keyboard.press(key);
  await measureAllocation('every aid on');
  await measureReadouts();
  await measureDrawCalls();
  await measureGrowth();
  if (viewer.errors.length > 0) throw new Error(viewer.errors.join('\n'));
} finally {
  await browser.close();
}
