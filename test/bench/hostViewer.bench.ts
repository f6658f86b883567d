// The longest that the viewer's side of the extension holds the host on large files.
import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { exportSourceOf } from '../../src/core/formats/writing/exportSource';
import { readC3d } from '../../src/core/formats/c3d/readC3d';
import { writeC3d } from '../../src/core/formats/c3d/write/writeC3d';
import { scanSliced } from '../../src/core/language/slicedQuality';
import { slicer } from '../../src/core/model/slices';
import { answer } from '../../src/core/queries/queries';
import { decodeBackup, encodeBackup } from '../../src/extension/c3d/backupFormat';
import { ComparedClip } from '../../src/extension/compare/comparedClip';
import { placementOf } from '../../src/extension/documents/clipPlacements';
import { describeClip, readyToShow } from '../../src/extension/viewer/wireClip';
import { ClipLoader } from '../../src/platform/clipLoader';
import { digestSteps } from '../../src/platform/digest';
import { Jobs, shareSource } from '../../src/platform/jobs';
import { nodeFiles } from '../../src/platform/nodeFiles';
import { saveOver } from '../../src/platform/saveOver';
import { nextTurn, runInTurns } from '../../src/platform/turns';
import { describeTrial } from '../support/c3dTrial';
import { inputFile, walkBvh } from './inputs';
import { nowSeconds, report } from './measure';

const DIST = resolve(process.env.MOCAP_BENCH_DIST ?? 'dist');
const TARGET = { atMost: 50 };
const [POINTS, FRAMES] = [53, 38_420];

/**
 * Reports the longest time between two ticks of a 1 ms timer while the works run, one after another. Processor
 * time includes the workers', so a stretch counts as no longer than it took by the wall.
 */
async function stretch(what: string, ...works: (() => unknown)[]): Promise<void> {
  globalThis.gc();
  const start = performance.now();
  let [longest, wall, clock] = [0, start, nowSeconds()];
  const tick = (): void => {
    longest = Math.max(longest, Math.min(performance.now() - wall, (nowSeconds() - clock) * 1000));
    [wall, clock] = [performance.now(), nowSeconds()];
  };
  const timer = setInterval(tick, 1);
  for (const work of works) {
    await work();
    tick();
  }
  clearInterval(timer);
  report(`${what}, longest stretch in ms`, longest, TARGET, `${((wall - start) / 1000).toFixed(2)} s in all`);
}

const jobs = new Jobs(join(DIST, 'jobWorker.js'));
const output = inputFile('host-output', () => []);

async function measureClip(label: string, clip, c3d?) {
  let placement;
  await stretch(`${label}: placement and describe`, async () => {
    await readyToShow(clip);
    placement = placementOf(clip);
    describeClip(clip, { source: '', revision: 1, title: '', placement });
  });
  const ask = (name, request?) => () =>
    answer({ clip, c3d, placement, overrides: {} }, name, request, slicer(nextTurn));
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
  } else {
    const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, Math.min(milliseconds, 1)));
    await stretch(`${label}: quality scan of ${clip.frameCount} frames`, () =>
      scanSliced(
        clip,
        () => placement,
        () => true,
        pause,
      ),
    );
  }
  // Every slice of a comparison is like the others, so a quarter of the frames overlap.
  const compared = new ComparedClip({ id: 'b' } as never, 'b', 1);
  compared.content = { clip, c3d } as never;
  compared.offsetSeconds = (0.75 * clip.frameCount) / placement.frameRate.value;
  const reference = { clip, c3d, placement } as never;
  await stretch(
    `${label}: compare`,
    () => runInTurns(compared.place(reference, {}, () => 2)),
    () => compared.measure(reference, () => true),
  );
  // The host's share is the same for every format: all writers run on the worker.
  await stretch(`${label}: Export As`, async () => {
    const source = await shareSource(exportSourceOf(clip, 'clip', {}));
    await jobs.targetsFor(source, c3d ? '.c3d' : '.bvh');
    await jobs.export({ source, extension: '.npz', options: {}, path: output });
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
  const edited = await jobs.edit(bytes, [request], 'utf-8');
  await readyToShow(readC3d(edited.bytes).trial);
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

await measureClip('BVH', (await new ClipLoader(nodeFiles).load(walkBvh(45))).clip);
jobs.dispose();
rmSync(output);
