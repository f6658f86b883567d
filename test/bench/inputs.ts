// Generated inputs, shared by the benchmarks of one run and deleted after it.
import { closeSync, existsSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { bvhText } from '../../scripts/samples/bvhSample';
import { createWalk } from '../../scripts/samples/walk';

/** The path of an input, which is written unless an earlier benchmark has done so. */
export function inputFile(name: string, pieces: () => Iterable<string | Uint8Array>): string {
  const path = join(process.env.MOCAP_BENCH_INPUTS, name);
  if (existsSync(path)) return path;
  mkdirSync(dirname(path), { recursive: true });
  const file = openSync(path, 'w');
  for (const piece of pieces()) writeFileSync(file, piece);
  closeSync(file);
  return path;
}

/** A sound BVH of about that size: the sample walk over and over, with four decimals. */
export function walkBvh(megabytes: number): string {
  return inputFile(`walk-${megabytes}.bvh`, function* () {
    const [header, motion] = bvhText(createWalk(), 128, 120).split(/(?<=Frame Time.*\n)/);
    let count = 0;
    const rows = motion.replace(/-?[\d.]+/g, (value) => (Number(value) + (++count % 97) / 1e4).toFixed(4));
    const repeats = Math.max(1, Math.round((megabytes * 1e6) / rows.length));
    yield header.replace(/Frames: \d+/, `Frames: ${128 * repeats}`);
    for (let repeat = 0; repeat < repeats; repeat++) yield rows;
  });
}
