// Reading BVH and AMC: as a command, in process, and as files grow. Edits are in textEdits.bench.ts.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { walkBvh } from './inputs';
import { loadClip } from './loadClip';
import { bestSeconds, CLI, report, runNode } from './measure';
import { starAmc, starBvh, walkAmc } from './textInputs';

const milliseconds = (seconds: number): string => `${(seconds * 1000).toFixed(1)} ms`;

const THREE_READS = `import { readFileSync } from 'node:fs';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
new BVHLoader().parse(readFileSync(process.argv[1], 'utf8'));`;

/** Whole processes, start-up included; memory is the peak resident set. Ours is the best of three, three.js runs once. */
function againstThree(): void {
  const file = walkBvh(45);
  const ours = runNode([CLI, 'check', '--strict', file], 3);
  const three = runNode(['--input-type=module', '--eval', THREE_READS, file]);
  const times = `${ours.seconds.toFixed(2)} s beside ${three.seconds.toFixed(2)} s`;
  const sizes = `${ours.mebibytes.toFixed(0)} MiB beside ${three.mebibytes.toFixed(0)} MiB`;
  report(
    'check of a 45 MB BVH, times faster than three.js',
    three.seconds / ours.seconds,
    { atLeast: 20 },
    times,
  );
  report(
    'check of a 45 MB BVH, share of its memory',
    ours.mebibytes / three.mebibytes,
    { atMost: 0.25 },
    sizes,
  );
}

const POWERS_OF_TEN = Float64Array.from({ length: 16 }, (_, exponent) => 10 ** exponent);

/** Every decimal number in the bytes, with no lines, names, exponents or checks. Gives their count. */
function scanBare(bytes: Uint8Array, out: Float32Array): number {
  let count = 0;
  for (let i = 0; i < bytes.length; i++) {
    let code = bytes[i];
    if (code < 45 || code > 57) continue;
    const sign = code === 45 ? -1 : 1;
    if (code === 45) code = bytes[++i];
    let value = 0;
    let decimals = 0;
    for (; code >= 48; code = bytes[++i]) value = value * 10 + code - 48;
    if (code === 46)
      for (code = bytes[++i]; code >= 48; code = bytes[++i], decimals++) value = value * 10 + code - 48;
    out[count++] = (sign * value) / POWERS_OF_TEN[decimals];
  }
  return count;
}

/**
 * Both sides read the file and allocate their array. The bare loop decodes no text and is told the size. Best of 25,
 * taken in turn, so that a change in the machine's speed falls on both.
 */
async function againstBareLoop(format: string, file: string): Promise<void> {
  const { values, frameCount } = await loadClip(file);
  const scan = (): void => {
    const out = new Float32Array(values.length + frameCount + 1000);
    assert.ok(scanBare(readFileSync(file), out) >= values.length);
  };
  let [bare, ours] = [Infinity, Infinity];
  for (let run = 0; run < 25; run++) {
    bare = Math.min(bare, await bestSeconds(scan, 1));
    ours = Math.min(ours, await bestSeconds(() => loadClip(file), 1));
  }
  report(
    `parse of a 20 MB ${format}, times a bare loop`,
    ours / bare,
    { atMost: 2 },
    `${milliseconds(ours)} beside ${milliseconds(bare)}`,
  );
}

/** Time is in process, best of seven, so that start-up hides nothing. Memory is the peak of a whole `mocap check`. */
async function growth(format: string, star: (joints: number, frames: number) => string): Promise<void> {
  const costOf = async (file: string): Promise<{ seconds: number; mebibytes: number }> => ({
    seconds: await bestSeconds(() => loadClip(file), 7),
    mebibytes: runNode([CLI, 'check', '--strict', file]).mebibytes,
  });
  const usual = await costOf(star(30, 3000));
  for (const [things, file] of Object.entries({ frames: star(30, 30_000), joints: star(300, 3000) })) {
    const { seconds, mebibytes } = await costOf(file);
    const what = `${format} with ten times the ${things}`;
    report(
      `${what}, time`,
      seconds / usual.seconds,
      { atMost: 12 },
      `${milliseconds(seconds)} beside ${milliseconds(usual.seconds)}`,
    );
    report(
      `${what}, memory`,
      mebibytes / usual.mebibytes,
      { atMost: 10 },
      `${mebibytes.toFixed(0)} MiB beside ${usual.mebibytes.toFixed(0)} MiB`,
    );
  }
}

await againstBareLoop('BVH', walkBvh(20));
await againstBareLoop('AMC', walkAmc(20));
await growth('BVH', starBvh);
await growth('AMC', starAmc);
againstThree();
