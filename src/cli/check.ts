import type { Command } from 'commander';
import { nodeFiles } from '../platform/nodeFiles';
import { EXIT } from './exit';
import { countOf, type Finding, findingLine, findingsOf, withSkeleton } from './findings';
import { FileFixer } from './fix';
import { loadInputs } from './inputs';
import { encodingOption, itemOption, type ReadFlags, skeletonOption } from './options';
import { qualityFindingsOf } from './quality';
import { counted, print, printJson, tell } from './terminal';

interface CheckFlags extends ReadFlags {
  readonly fix?: boolean;
  readonly json?: boolean;
  readonly quality?: boolean;
}

async function check(paths: string[], flags: CheckFlags): Promise<void> {
  const reported = new Map<string, Finding[]>();
  const fixer = flags.fix ? new FileFixer(flags) : undefined;
  for await (const input of loadInputs(paths, flags)) {
    const loaded = fixer ? await fixer.fix(input) : input;
    for (const source of withSkeleton(loaded)) {
      const identity = await nodeFiles.identify(source.file);
      if (reported.has(identity)) continue;
      const quality = flags.quality ? await qualityFindingsOf(source, flags.encoding) : [];
      const findings = [...findingsOf(source), ...quality];
      reported.set(identity, findings);
      if (!flags.json) await print(findings.map(findingLine));
    }
  }
  const all = [...reported.values()].flat();
  const [errors, warnings] = [countOf(all, 'error'), countOf(all, 'warning')];
  const changed = fixer ? `, ${fixer.rewritten.size} changed` : '';
  if (flags.json) await printJson(all);
  else
    tell([
      `${counted(reported.size, 'file')} checked${changed}: ${counted(errors, 'error')}, ${counted(warnings, 'warning')}`,
    ]);
  process.exitCode = errors > 0 || fixer?.hasFailed ? EXIT.failure : EXIT.success;
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('list the problems in motion files; exit with 1 if any is an error')
    .argument('<path...>', 'files, or folders to search')
    .option('--json', 'print an array of {file, severity, code, message, line, column}')
    .option('--fix', 'apply the unambiguous fixes to text files in place, then list what remains')
    .option('--quality', 'also list pops, frozen stretches, T-poses and feet through the floor')
    .addOption(skeletonOption())
    .addOption(encodingOption())
    .addOption(itemOption())
    .addHelpText(
      'after',
      '\nExamples:\n  mocap check walk.bvh\n  mocap check --fix walk.bvh\n  mocap check --json captures/ > problems.json',
    )
    .action(check);
}
