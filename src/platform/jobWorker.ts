// The entry of dist/jobWorker.js: whole-file work, which would hold the extension host for seconds.
import { t } from '@vscode/l10n';
import { ownBytes } from '../core/formats/writing/ownBytes';
import { targetFor, targetsFor } from '../core/formats/writing/targets';
import { Refusal } from '../core/model/refusal';
import { runAtOnce } from '../core/model/slices';
import type { Job, JobOf, JobOutcome, JobResults } from './jobs';
import { disk } from './node/disk';
import { reasonOf } from './reasonOf';
import { clipFrom, share, shareJoined } from './sharedMemory';
import { serveJobs } from './workerPool';

async function edit({ bytes, edits, encoding, overrides }: JobOf<'edit'>): Promise<JobResults['edit']> {
  const { applyEdits } = await import('./editSequence');
  const before = new Uint8Array(bytes);
  const { bytes: after, notes } = applyEdits(before, edits, encoding, overrides);
  return { bytes: after === before ? undefined : runAtOnce(share(after)), notes };
}

async function listTargets({ source, inputExtension }: JobOf<'targets'>): Promise<JobResults['targets']> {
  const targets = await targetsFor({ ...source, clip: clipFrom(source.clip) }, inputExtension);
  return targets.map(({ extension }) => extension);
}

async function exportClip(job: JobOf<'export'>): Promise<JobResults['export']> {
  const { source, extension, options, path, inputPaths, cancelled } = job;
  const exporter = await targetFor(extension)?.load();
  if (!exporter) throw new Error(t`No format has the extension "${extension}".`);
  const { pieces, notes } = await exporter({ ...source, clip: clipFrom(source.clip) }, options);
  function* untilCancelled(): Generator<string | Uint8Array> {
    for (const piece of pieces) {
      if (cancelled && Atomics.load(cancelled, 0)) throw new Error(t`The export was cancelled.`);
      yield piece;
    }
  }
  if (path === undefined || !disk) return { notes, bytes: shareJoined([...ownBytes(untilCancelled())]) };
  await disk.writeOutput(path, untilCancelled(), inputPaths);
  return { notes };
}

serveJobs(async (job: Job): Promise<JobOutcome> => {
  try {
    if (job.kind === 'edit') return { result: await edit(job) };
    return { result: await (job.kind === 'targets' ? listTargets(job) : exportClip(job)) };
  } catch (error) {
    if (error instanceof Refusal) return { code: error.code, message: error.message };
    return { message: reasonOf(error), stack: (error as Error).stack };
  }
});
