import type { Command } from 'commander';
import { countOf, type FileProblem, problemsOf, withSidecar } from '../app/check';
import type { Opener } from '../app/open';
import { counted } from '../core/formats/text/phrases';
import { blockingFiles } from '../platform/blockingFiles';
import type { LoadedFile } from '../platform/clipLoader';
import { EXIT, usageError } from './exit';
import type { FileFixer } from './fix';
import { createOpener, findInputs, problemLine } from './inputs';
import { addWorkerCommand, type FileWork, jobsOption, workThrough } from './jobs';
import { type ReadFlags, readOptions } from './options';
import { print, printJson, printNotes } from './terminal';

interface CheckFlags extends ReadFlags {
  readonly fix?: boolean;
  readonly jobs?: number;
  readonly json?: boolean;
  readonly quality?: boolean;
  readonly strict?: boolean;
  readonly unsafeFixes?: boolean;
}

interface Checked {
  readonly identity: string;
  readonly problems: FileProblem[];
}

/** A file's sidecar, if it has one, and then the file. */
async function checkLoaded(loaded: LoadedFile<string>, flags: CheckFlags): Promise<Checked[]> {
  const checked: Checked[] = [];
  for (const source of withSidecar(loaded)) {
    const quality = flags.quality
      ? await (await import('../app/quality')).qualityProblemsOf(source, blockingFiles, flags.encoding)
      : [];
    checked.push({
      identity: await blockingFiles.identify(source.file),
      problems: [...problemsOf(source), ...quality],
    });
  }
  return checked;
}

function checking(opener: Opener<string>, flags: CheckFlags, fixer?: FileFixer): FileWork<Checked[]> {
  return {
    async run(file) {
      const loaded = await opener.open(file);
      return checkLoaded(fixer ? await fixer.fix(loaded) : loaded, flags);
    },
    failed: (file, failure) => checkLoaded({ file, failure, problems: [] }, flags),
  };
}

const WORKER_COMMAND = 'check-worker';

async function check(paths: string[], flags: CheckFlags): Promise<void> {
  if (flags.unsafeFixes && !flags.fix) throw usageError('--unsafe-fixes needs --fix');
  const reported = new Map<string, FileProblem[]>();
  const fixer = flags.fix ? await (await import('./fix')).FileFixer.within(paths, flags) : undefined;
  const opener = await createOpener(flags, true);
  const inputs = await findInputs(paths, flags);
  // A fix to a skeleton changes how the motions after it are read.
  const jobs = fixer ? 1 : flags.jobs;
  for await (const checked of workThrough(inputs, checking(opener, flags, fixer), WORKER_COMMAND, {
    ...flags,
    jobs,
  })) {
    for (const { identity, problems } of checked) {
      if (reported.has(identity)) continue;
      reported.set(identity, problems);
      if (!flags.json) await print(problems.map(problemLine));
    }
  }
  const all = [...reported.values()].flat();
  const [errors, warnings] = [countOf(all, 'error'), countOf(all, 'warning')];
  const changed = fixer ? `, ${fixer.rewritten.size} changed` : '';
  if (flags.json) await printJson(all);
  else
    printNotes([
      `${counted(reported.size, 'file')} checked${changed}: ${counted(errors, 'error')}, ${counted(warnings, 'warning')}`,
    ]);
  const fails = errors > 0 || (flags.strict && warnings > 0) || fixer?.hasFailed;
  process.exitCode = fails ? EXIT.failure : EXIT.success;
}

export function addCheck(program: Command): void {
  addWorkerCommand(program, WORKER_COMMAND, async (flags: CheckFlags) =>
    checking(await createOpener(flags, true), flags),
  );
  const command = program
    .command('check')
    .description('list the problems in motion files; exit with 1 if any is an error')
    .argument('<path...>', 'files, or folders to search')
    .option('--json', 'print an array of {file, severity, code, message, line, column}')
    .option('--fix', 'apply the fixes that lose and invent nothing to text files, then list what remains')
    .option('--unsafe-fixes', 'with --fix: also interpolate and accept cut files; keeps FILE.orig')
    .option('--quality', 'also list pops, frozen stretches, T-poses and feet through the floor')
    .option('--strict', 'exit with 1 for warnings too')
    .addOption(jobsOption())
    .addHelpText(
      'after',
      '\nExamples:\n  mocap check walk.bvh\n  mocap check --fix walk.bvh\n  mocap check --json captures/ > problems.json',
    )
    .action(check);
  for (const option of readOptions()) command.addOption(option);
}
