// `npm run fuzz -- [PARSER…] [--seconds N] [--seed N] [--replay FINDING.json]`; see docs/development.md.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import { installDependencies, projectRoot } from './project.mjs';

const HANG_SECONDS = 10;
const HEAP_MB = 512;
/** Node cannot import the one as bytes, nor find the other's named exports. */
const BUNDLED = ['draco3dgltf/draco_decoder_gltf.wasm', 'crc-32'];

const { values: flags, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    seconds: { type: 'string', default: '600' },
    seed: { type: 'string', default: '1' },
    replay: { type: 'string' },
  },
});
if (!(Number(flags.seconds) > 0 && Number.isInteger(Number(flags.seed))))
  throw new Error('--seconds takes a number above zero, and --seed a whole number.');
const saved = flags.replay && JSON.parse(readFileSync(flags.replay, 'utf8'));
const replay = saved && { ...saved, bytes: readFileSync(flags.replay.replace(/json$/, saved.extension)) };
const corpus = process.env.MOCAP_CORPUS && resolve(process.env.MOCAP_CORPUS);

installDependencies();
process.chdir(projectRoot);
const { build } = await import('esbuild');
const folder = join('out', 'fuzz');
const outfile = resolve(folder, 'worker.mjs');
mkdirSync(folder, { recursive: true });
await build({
  entryPoints: ['test/fuzz/worker.ts'],
  outfile,
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  packages: 'external',
  alias: Object.fromEntries(BUNDLED.map((path) => [path, `./node_modules/${path}`])),
});

const caseCounts = {};
const findings = new Set();

/** Keeps the first case of each kind. */
function keep({ parser, bytes, asf }, finding, detail) {
  const kind = `${parser}: ${finding}`;
  if (findings.has(kind)) return;
  findings.add(kind);
  if (replay) return console.log(`${kind}\n${detail}`);
  const stem = join(folder, `seed${flags.seed}-${findings.size}`);
  const extension = parser === 'expmap' ? 'txt' : parser;
  writeFileSync(`${stem}.${extension}`, bytes);
  writeFileSync(`${stem}.json`, JSON.stringify({ parser, extension, finding, detail, asf }, null, 2));
  console.log(`${stem}.json  ${kind}`);
}

/** Ends at the deadline, or when a case hangs or kills the worker. */
function runWorker(seed, deadline) {
  const worker = new Worker(outfile, {
    workerData: { names, seed, corpus, replay },
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB, stackSizeMb: 1 },
  });
  let current;
  // Processor time, so that a busy machine makes no finding.
  let started = process.cpuUsage();
  const watchdog = setInterval(() => {
    if (!current || process.cpuUsage(started).user < HANG_SECONDS * 1e6) return;
    keep(current, 'hang', `No answer in ${HANG_SECONDS} s of processor time.`);
    void worker.terminate();
  }, 1000);
  worker.on('message', ({ input, finding, detail }) => {
    if (!input) return keep(current, finding, detail);
    if (Date.now() > deadline) return void worker.terminate();
    current = input;
    caseCounts[input.parser] = (caseCounts[input.parser] ?? 0) + 1;
    started = process.cpuUsage();
  });
  return new Promise((done, fail) => {
    worker.on('error', (error) => (current ? keep(current, 'crash', error.stack) : fail(error)));
    worker.on('exit', () => done(clearInterval(watchdog)));
  });
}

const deadline = Date.now() + Number(flags.seconds) * 1000;
let restartCount = 0;
do await runWorker(Number(flags.seed) + 1000 * restartCount++, deadline);
while (!replay && Date.now() < deadline);

const counts = Object.entries(caseCounts).map(([parser, count]) => `${parser} ${count}`);
console.log(`Cases: ${counts.join(', ')}. Kinds of finding: ${findings.size}.`);
process.exitCode = findings.size > 0 ? 1 : 0;
