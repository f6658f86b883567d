// The longest that the viewer's side of the extension holds the host on large files.
import { readFileSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { readC3d } from '../../src/core/formats/c3d/readC3d';
import { writeC3d } from '../../scripts/samples/writeC3d';
import { RECORD_QUERIES } from '../../src/core/queries/recordQueries';
import { analysts } from '../../src/extension/analysts';
import { decodeBackup, encodeBackup } from '../../src/extension/c3d/backupFormat';
import { ComparedClip } from '../../src/extension/compare/comparedClip';
import { placementOf } from '../../src/extension/documents/clipPlacements';
import { describeClip, readyToShow } from '../../src/extension/viewer/wireClip';
import { ClipLoader } from '../../src/platform/clipLoader';
import { digestSteps } from '../../src/platform/digest';
import { nodeFiles } from '../../src/platform/nodeFiles';
import { clipFrom, copyInto, share, shareClip } from '../../src/platform/sharedMemory';
import { runInTurns } from '../../src/platform/turns';
import { WorkerPool } from '../../src/platform/workerPool';
import { saveOver } from '../../src/platform/writeWhole';
import { describeTrial } from '../support/c3dTrial';
import { gltfIo, signpost } from '../support/signpostCharacter';
import { nowMilliseconds } from './hostText/threadClock';
import { inputFile, walkBvh } from './inputs';
import { report } from './measure';

// Workers start from worker.js beside the running bundle, and this one is an ES module.
globalThis.__dirname = resolve(process.env.MOCAP_BENCH_DIST ?? 'dist');
const TARGET = { atMost: 50 };
const [POINTS, FRAMES] = [53, 38_420];

/** Reports the longest time between two ticks of a 1 ms timer while the works run, one after another. */
async function stretch(what: string, ...works: (() => unknown)[]): Promise<void> {
  globalThis.gc();
  const start = performance.now();
  let [longest, last] = [0, nowMilliseconds()];
  const tick = (): void => {
    const now = nowMilliseconds();
    [longest, last] = [Math.max(longest, now - last), now];
  };
  const timer = setInterval(tick, 1);
  for (const work of works) {
    await work();
    tick();
  }
  clearInterval(timer);
  report(
    `${what}, longest stretch in ms`,
    longest,
    TARGET,
    `${((performance.now() - start) / 1000).toFixed(2)} s in all`,
  );
}

const workers = new WorkerPool({ size: 2 });
const output = inputFile('host-output', () => []);

/** The sample trial over and over with its plates. Further points copy its markers, a little higher. */
function longWalk(): Uint8Array {
  const { trial } = readC3d(readFileSync('samples/walk.c3d'));
  const { points, frameCount, analog } = trial;
  const source = trial.readPositions(0, frameCount);
  const positions = new Float32Array(FRAMES * POINTS * 3).map((_, i) => {
    const [frame, point, axis] = [Math.floor(i / 3 / POINTS), Math.floor(i / 3) % POINTS, i % 3];
    const lift = axis === 2 && point >= points.length ? 20 : 0;
    return source[((frame % frameCount) * points.length + (point % points.length)) * 3 + axis] + lift;
  });
  const { samplesPerFrame } = analog;
  const channels = analog.channels.map(({ name, unit }, channel) => {
    const samples = analog.read(channel);
    const values = new Float32Array(FRAMES * samplesPerFrame).map((_, i) => samples[i % samples.length]);
    return { name, unit, values };
  });
  return writeC3d({
    frameRate: trial.frameRate.value,
    frameCount: FRAMES,
    up: { axis: 2, sign: 1 },
    points: Array.from({ length: POINTS }, (_, i) => ({ name: points[i]?.name ?? `P${i}` })),
    positions,
    analog: { samplesPerFrame, channels },
    forcePlates: trial.forcePlates,
  });
}

async function measureGait(label: string, clip, c3d?): Promise<void> {
  const placement = placementOf(clip);
  await stretch(`${label}: gait`, async () => {
    const { found } = await analysts.queries.run('answer', [{ clip, c3d }], [placement, {}, 'gait', {}]);
    if (!found?.measures.strideCount) throw new Error(`Found no stride in the ${label}.`);
  });
}

async function measureClip(label: string, clip, c3d?) {
  let placement;
  await stretch(`${label}: placement and describe`, async () => {
    await readyToShow(clip, c3d);
    placement = placementOf(clip);
    describeClip(clip, { source: '', revision: 1, title: '', placement });
  });
  const ask = (name, request?) => () =>
    name in RECORD_QUERIES
      ? RECORD_QUERIES[name]({ clip, c3d, placement, overrides: {} }, request)
      : analysts.queries.run('answer', [{ clip, c3d }], [placement, {}, name, request]);
  const plot = (quantity, ...indices) =>
    ask('seriesSpan', { source: { quantity, indices }, start: 0, end: clip.frameCount, columns: 1000 });
  const plots = [
    plot('angle', 3, 4, 5),
    plot('speed', 5),
    plot('position', 2),
    plot(c3d ? 'residual' : 'channels', 0),
  ];
  await stretch(`${label}: four series at once`, () => Promise.all(plots.map((one) => one())));
  await stretch(`${label}: root path`, ask('rootPaths'));
  if (c3d) {
    const points = clip.points.map((_, index) => index);
    await stretch(
      `${label}: gaps`,
      ask('gapRows', { points }),
      ask('findGap', { point: 1, at: 0, which: 'next' }),
    );
    await stretch(`${label}: links`, ask('markerLinks', {}));
    await stretch(
      `${label}: plates`,
      ask('plateLayout', { removeBaseline: true }),
      plot('force', 0),
      plot('analog', 0),
    );
    await stretch(
      `${label}: parameters`,
      ask('parameterTree'),
      ask('searchParameters', { text: 'p1' }),
      ask('markerDetails', { point: 1, chunk: 1 }),
    );
  }
  await stretch(`${label}: quality scan of ${clip.frameCount} frames`, () =>
    analysts.quality.run('findQuality', [{ clip, c3d }], [placement]),
  );
  // The host's share does not depend on how many frames overlap, so a quarter do.
  const compared = new ComparedClip({ id: 'b' } as never, 'b', 1, analysts.comparisons);
  compared.content = { clip, c3d } as never;
  compared.offsetSeconds = (0.75 * clip.frameCount) / placement.frameRate.value;
  const reference = { clip, c3d, placement } as never;
  await stretch(
    `${label}: compare`,
    () => compared.place(reference, {}, () => 2),
    () => compared.measure(reference),
  );
  // The host's share is the same for every format: all writers run on the worker.
  await stretch(`${label}: Export As`, async () => {
    const source = { name: 'clip', clip: await runInTurns(shareClip(clip)) };
    await workers.run((worker) => worker.formatsFor(source, c3d ? '.c3d' : '.bvh'));
    await workers.run((worker) =>
      worker.saveToDisk(source, 'clip.npz', {}, { path: output, inputPaths: [] }),
    );
  });
}

const trial = describeTrial(POINTS, FRAMES);
// Each marker has a gap of five frames in every thousand.
for (let frame = 0; frame < FRAMES; frame++) {
  const point = Math.floor((frame % 1000) / 5) - 1;
  if (point >= 0 && point < POINTS)
    trial.positions.fill(NaN, (frame * POINTS + point) * 3, (frame * POINTS + point + 1) * 3);
}
const bytes = writeC3d(trial);
const reading = readC3d(bytes);
await measureClip('C3D', reading.trial, reading.file);
const edit = (request) => async () => {
  const shared = await runInTurns(share(bytes));
  const edited = (await workers.run((worker) => worker.editC3d(shared, [request], 'utf-8'))).bytes;
  const { trial, file } = readC3d(await runInTurns(copyInto(new Uint8Array(edited.length), edited)));
  await readyToShow(trial, file);
};
await stretch(
  'C3D: rename, fill gaps and filter',
  edit({ kind: 'renamePoint', point: 0, name: 'Heel' }),
  edit({ kind: 'fillGaps', method: 'spline' }),
  edit({ kind: 'filter', cutoffHz: 6 }),
);
await stretch(
  'C3D: digest and save',
  () => runInTurns(digestSteps(bytes)),
  () => saveOver(output, bytes),
);
await stretch('C3D: back up and restore', async () =>
  runInTurns(decodeBackup(await runInTurns(encodeBackup({ bytes })))),
);

const walk = readC3d(longWalk());
await measureGait('C3D with plates', walk.trial, walk.file);

const { clip } = await new ClipLoader(nodeFiles).load(walkBvh(45));
await measureClip('BVH', clip);
await measureGait('BVH', clip);

// Each column of the board takes 112 bytes.
const glb = await gltfIo.writeBinary(signpost({ columns: 900_000 }));
const characterPath = inputFile('character.glb', () => [glb]);
const label = `${Math.round(glb.length / 1e6)} MB character`;
const readScene = (request) => workers.run((worker) => worker.readScene(characterPath, request));
await stretch(`${label}: the motion`, async () => readyToShow(clipFrom((await readScene({})).clip)));
await stretch(`${label}: the meshes, in chunks`, async () => {
  const { clip, character } = await readScene({ meshes: 'character' });
  describeClip(clipFrom(clip), { source: '', revision: 1, title: '', character });
  for (const blob of character.bytes.values()) {
    for (let start = 0; start < blob.length; start += 192 * 1024) {
      blob.slice(start, start + 192 * 1024);
      await new Promise(setImmediate);
    }
  }
});
await stretch(`${label}: Export As`, async () => {
  const { clip } = await readScene({ meshes: 'skin' });
  const source = { name: 'character.glb', clip: await runInTurns(shareClip(clipFrom(clip))) };
  await workers.run((worker) => worker.saveToDisk(source, 'out.glb', {}, { path: output, inputPaths: [] }));
});
for (const pool of [workers, ...Object.values(analysts)]) pool.dispose();
rmSync(output);
