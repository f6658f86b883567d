// A C3D of 53 markers, stored as floats, beside ezc3d.
import { readFileSync } from 'node:fs';
import { MARKERS } from '../../scripts/samples/markerSet';
import { toWorld } from '../../scripts/samples/geometry';
import { createWalk } from '../../scripts/samples/walk';
import { readC3d } from '../../src/core/formats/c3d/readC3d';
import { writeC3d } from '../../scripts/samples/writeC3d';
import { installPythonJudges } from '../../scripts/judges.mjs';
import { runJudge } from '../support/judges';
import { inputFile } from './inputs';
import { bestSeconds, CLI, report, runNode } from './measure';

const POINTS = 53;
const FRAMES = 38_420;
const CYCLE_FRAMES = 128;
const RATE = 120;

/** The sample walk over and over, in millimetres, with a gap in every hundredth sample. */
function trialFile(frameCount: number): string {
  return inputFile(`trial-${frameCount}.c3d`, () => {
    const walk = createWalk();
    const markers = Array.from({ length: POINTS }, (_, index) => MARKERS[index % MARKERS.length]);
    const cycle = Array.from({ length: CYCLE_FRAMES }, (_, frame) => walk.poseAt(frame / RATE))
      .flatMap((pose) => markers.map(({ joint, offset }) => toWorld(pose[joint], offset)))
      .flatMap(([x, y, z], index) => (index % 100 === 99 ? [NaN, NaN, NaN] : [z * 1e3, x * 1e3, y * 1e3]));
    const positions = new Float32Array(frameCount * POINTS * 3);
    for (let i = 0; i < positions.length; i++) positions[i] = cycle[i % cycle.length];
    const points = markers.map(({ name }, index) => ({ name: index < MARKERS.length ? name : `M${index}` }));
    return [writeC3d({ frameRate: RATE, frameCount, unit: 'mm', storage: 'float', points, positions })];
  });
}

// Python reports its own processor time and peak memory. Linux counts a parent's memory into a child's
// `ru_maxrss`, so there the peak comes from /proc.
const EZC3D = `
import json, os, resource, sys, time, ezc3d
clock = time.process_time if os.environ.get('MOCAP_BENCH_CLOCK') == 'cpu' else time.perf_counter
path = json.load(sys.stdin)
start = clock()
trial = ezc3d.c3d(path)
seconds = clock() - start
if sys.platform == 'linux':
    peak = next(int(line.split()[1]) for line in open('/proc/self/status') if line.startswith('VmHWM')) / 2**10
else:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
print(json.dumps({'readSeconds': seconds, 'cpuSeconds': time.process_time(), 'mebibytes': peak,
                  'frameCount': trial['data']['points'].shape[2]}))`;

interface Reading {
  readSeconds: number;
  cpuSeconds: number;
  mebibytes: number;
  frameCount: number;
}

function readWithEzc3d(path: string): Reading & { seconds: number } {
  const start = performance.now();
  installPythonJudges();
  const reading = runJudge<Reading>(EZC3D, path);
  const elapsed = (performance.now() - start) / 1000;
  if (reading.frameCount !== FRAMES) throw new Error(`ezc3d read ${reading.frameCount} of ${FRAMES} frames.`);
  return { ...reading, seconds: process.env.MOCAP_BENCH_CLOCK === 'cpu' ? reading.cpuSeconds : elapsed };
}

// With the probe preloaded, Node would search all of an entry script for exports, which a plain run does not do.
const launcher = inputFile('mocap.cjs', () => [`require(${JSON.stringify(CLI)});`]);
const convert = (path: string): ReturnType<typeof runNode> =>
  runNode([launcher, 'convert', path, `${path}.npz`, '--force'], 5);
const beside = (ours: number, theirs: number, unit: string): string =>
  `${ours.toPrecision(3)} beside ${theirs.toPrecision(3)} ${unit}`;

// Whole processes: `mocap convert` (the quickest of five) beside Python importing ezc3d and reading the file
// (the quicker of two).
const path = trialFile(FRAMES);
const [theirs] = [readWithEzc3d(path), readWithEzc3d(path)].sort((a, b) => a.seconds - b.seconds);
const ours = convert(path);
report(
  'C3D to npz, times faster than ezc3d reading',
  theirs.seconds / ours.seconds,
  { atLeast: 5 },
  beside(ours.seconds, theirs.seconds, 's'),
);
report(
  "C3D to npz, share of ezc3d's memory",
  ours.mebibytes / theirs.mebibytes,
  { atMost: 0.5 },
  beside(ours.mebibytes, theirs.mebibytes, 'MiB'),
);

// The same conversion of a tenth of the frames.
const tenth = convert(trialFile(FRAMES / 10));
report(
  'Ten times the C3D frames, time',
  ours.seconds / tenth.seconds,
  { atMost: 12 },
  beside(ours.seconds, tenth.seconds, 's'),
);
report(
  'Ten times the C3D frames, memory',
  ours.mebibytes / tenth.mebibytes,
  { atMost: 10 },
  beside(ours.mebibytes, tenth.mebibytes, 'MiB'),
);

// In process, from the path to all that `ezc3d.c3d` gives for this file: positions, residuals and camera masks.
const decodeSeconds = await bestSeconds(() => {
  const { trial } = readC3d(readFileSync(path));
  return [trial.readPositions(0, FRAMES), trial.readResiduals(0, FRAMES), trial.readCameraMasks(0, FRAMES)];
});
report(
  'C3D decode, times faster than ezc3d',
  theirs.readSeconds / decodeSeconds,
  { atLeast: 15 },
  beside(decodeSeconds, theirs.readSeconds, 's'),
);
