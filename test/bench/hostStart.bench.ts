// Activation, and the longest that the host is held while the first file opens and the deferred code loads.
// Each run is a fresh process that loads the bundle with no code cache, against a stand-in for `vscode`; so
// VS Code's own share of registering is not in the figures.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { writeC3d } from '../../scripts/samples/writeC3d';
import { describeTrial } from '../support/c3dTrial';
import { walkBvh } from './inputs';
import { report } from './measure';

const DIST = resolve(process.env.MOCAP_BENCH_DIST ?? 'dist');
const TARGET = { atMost: 50 };
const RUNS = 5;

const [script, c3d] = ['firstUse.cjs', 'first.c3d'].map((name) =>
  resolve(process.env.MOCAP_BENCH_INPUTS, name),
);
buildSync({
  entryPoints: ['test/bench/hostText/firstUse.ts'],
  outfile: script,
  bundle: true,
  platform: 'node',
  logLevel: 'error',
});
writeFileSync(c3d, writeC3d(describeTrial(53, 2000)));
const bvh = walkBvh(0.4);

const median = (runs, figure: string): number =>
  runs.map((run) => run[figure]).sort((a, b) => a - b)[runs.length >> 1];

const all = Object.entries({
  'first BVH, as text with a preview': ['text', bvh],
  'first BVH, in the viewer': ['viewer', bvh],
  'first BVH of 45 MB, as text with a preview': ['text', walkBvh(45)],
  'first C3D': ['c3d', c3d],
  'first export, library, training and character': ['commands', c3d],
}).flatMap(([what, use]) => {
  const runs = Array.from({ length: RUNS }, () =>
    JSON.parse(String(execFileSync(process.execPath, [script, DIST, ...use]))),
  );
  const detail = `median of ${RUNS}; ${median(runs, 'total').toFixed(0)} ms in all`;
  report(`${what}, longest stretch in ms`, median(runs, 'longest'), TARGET, detail);
  return runs;
});

report('activation, ms', median(all, 'activation'), { atMost: 100 }, `median of ${all.length}`);
