// `mocap measure` on a folder of HumanML3D feature files, beside a plain NumPy script of the same measures.
import { execFileSync } from 'node:child_process';
import { dirname } from 'node:path';
import { installPythonJudges, judgesPython } from '../../scripts/judges.mjs';
import { npyFile } from '../../src/core/formats/arrays/write/npyBytes';
import { standingPose } from '../support/standingPose';
import { inputFile } from './inputs';
import { CLI, report, runNode } from './measure';

const COLUMNS = 263;
const RUNS = 3;

/** A figure that turns, bobs through the floor and glides at a changing speed. HumanML3D's clips average 140 frames. */
function featureFile(index: number): Iterable<Uint8Array> {
  const frameCount = 84 + (index % 113);
  const rows = new Float32Array(frameCount * COLUMNS);
  for (let frame = 0; frame < frameCount; frame++) {
    const wave = Math.sin(frame / 7 + index);
    const pose = standingPose.map((value, i) => (i % 3 === 1 ? value + 0.05 * Math.sin(frame / 3) : value));
    rows.set([0.01 * wave, 0.004, 0.03 + 0.02 * wave, pose[1], ...pose.slice(3)], frame * COLUMNS);
  }
  return npyFile({ shape: [frameCount, COLUMNS], type: 'float32', runs: [rows] }).chunks;
}

function folderOf(fileCount: number): string {
  const paths = Array.from({ length: fileCount }, (_, index) =>
    inputFile(`features-${fileCount}/${String(index).padStart(6, '0')}.npy`, () => featureFile(index)),
  );
  return dirname(paths[0]);
}

/** Timed as `runNode` times a process. */
function runNumpy(folder: string): { seconds: number; clips: Record<string, number>[] } {
  const script = `import runpy, time; runpy.run_path('test/bench/measures.py'); print(); print(time.process_time())`;
  const start = performance.now();
  const env = { ...process.env, OPENBLAS_NUM_THREADS: '1' };
  const [clips, cpu] = execFileSync(judgesPython, ['-c', script, folder], { encoding: 'utf8', env }).split(
    '\n',
  );
  const seconds = process.env.MOCAP_BENCH_CLOCK === 'cpu' ? Number(cpu) : (performance.now() - start) / 1000;
  return { seconds, clips: JSON.parse(clips) };
}

/** The least that any program in Node must do: start, and read each file into one buffer. */
const JUST_READS = `const fs = require('node:fs'), folder = process.argv[1], buffer = Buffer.alloc(1 << 20);
for (const name of fs.readdirSync(folder)) {
  const file = fs.openSync(folder + '/' + name);
  fs.readSync(file, buffer);
  fs.closeSync(file);
}`;

installPythonJudges();
const [few, many] = [folderOf(500), folderOf(2000)];
const [small, large] = [few, many].map((folder) => runNode([CLI, 'measure', folder, '--json'], RUNS));
const [numpy] = Array.from({ length: RUNS }, () => runNumpy(many)).sort((a, b) => a.seconds - b.seconds);
const reading = runNode(['--eval', JUST_READS, many], RUNS);

const ours = JSON.parse(
  execFileSync(process.execPath, [CLI, 'measure', many, '--json'], { encoding: 'utf8', maxBuffer: 1 << 26 }),
);
const differing = numpy.clips.filter((clip, index) =>
  Object.entries(clip).some(
    ([name, value]) => !(Math.abs(ours[index]?.[name] - value) <= 1e-3 * value + 1e-6),
  ),
);
report(
  'Clips on which NumPy disagrees by over 0.1%',
  differing.length,
  { atMost: 0 },
  `of ${numpy.clips.length}`,
);
report(
  'Measuring 2,000 feature files, times as fast as NumPy',
  numpy.seconds / large.seconds,
  { atLeast: 5 },
  `${large.seconds.toPrecision(3)} beside ${numpy.seconds.toPrecision(3)} s; just reading them takes ${reading.seconds.toPrecision(3)} s`,
);
report(
  'Measuring four times the files, memory',
  large.mebibytes / small.mebibytes,
  { atMost: 1.5 },
  `${large.mebibytes.toPrecision(3)} beside ${small.mebibytes.toPrecision(3)} MiB`,
);
