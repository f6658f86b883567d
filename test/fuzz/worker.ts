// Runs cases for scripts/fuzz.mjs, and announces each first, so that one that hangs or runs out of memory is kept.
import { parentPort, workerData } from 'node:worker_threads';
import fc from 'fast-check';
import { damaged } from './containers';
import { exercise } from './exercise';
import { type Case, PARSERS, seedsFor } from './seeds';

const SLOW_MS = 1000;
const BATCH = 20;
/** A model is megabytes long, and a backup has little to get wrong. */
const SMALL_BATCH = 4;

async function run(input: Case): Promise<void> {
  parentPort.postMessage({ input: { ...input, bytes: new Uint8Array(input.bytes) } });
  const before = process.cpuUsage();
  try {
    await exercise(input);
    const { user } = process.cpuUsage(before);
    if (user / 1000 > SLOW_MS) parentPort.postMessage({ finding: 'slow', detail: `${user / 1e6} s` });
  } catch (error) {
    parentPort.postMessage({ finding: error.message.replace(/\d+/g, 'N').slice(0, 80), detail: error.stack });
  }
}

const { names, seed, corpus, replay } = workerData;
if (replay) await run(replay);
else {
  const unknown = names.find((name) => !PARSERS.includes(name));
  if (unknown) throw new Error(`There is no parser ${unknown}; expected one of ${PARSERS.join(', ')}.`);
  const sources = [];
  for (const parser of names.length > 0 ? names : PARSERS) {
    const mutants = (await seedsFor(parser, corpus)).map(damaged);
    const numRuns = parser === 'pfnn' || parser === 'backup' ? SMALL_BATCH : BATCH;
    sources.push({ source: fc.noBias(fc.oneof(...mutants)), numRuns });
  }
  for (let round = 0; ; round++) {
    for (const { source, numRuns } of sources)
      for (const input of fc.sample(source, { seed: seed * 100_003 + round, numRuns })) await run(input);
  }
}
