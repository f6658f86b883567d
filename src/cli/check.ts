import type { Command } from 'commander';
import { nodeFiles } from '../platform/nodeFiles';
import { EXIT } from './exit';
import { countOf, type Finding, findingLine, findingsOf, withSkeleton } from './findings';
import { loadInputs } from './inputs';
import { encodingOption, type ReadFlags, skeletonOption } from './options';
import { counted, print, printJson, tell } from './terminal';

interface CheckFlags extends ReadFlags {
  readonly json?: boolean;
}

async function check(paths: string[], flags: CheckFlags): Promise<void> {
  const reported = new Map<string, Finding[]>();
  for await (const loaded of loadInputs(paths, flags)) {
    for (const source of withSkeleton(loaded)) {
      const identity = await nodeFiles.identify(source.file);
      if (reported.has(identity)) continue;
      const findings = findingsOf(source);
      reported.set(identity, findings);
      if (!flags.json) await print(findings.map(findingLine));
    }
  }
  const all = [...reported.values()].flat();
  const [errors, warnings] = [countOf(all, 'error'), countOf(all, 'warning')];
  if (flags.json) await printJson(all);
  else
    tell([
      `${counted(reported.size, 'file')} checked: ${counted(errors, 'error')}, ${counted(warnings, 'warning')}`,
    ]);
  process.exitCode = errors > 0 ? EXIT.failure : EXIT.success;
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('list the problems in motion files; exit with 1 if any is an error')
    .argument('<path...>', 'files, or folders to search')
    .option('--json', 'print an array of {file, severity, code, message, line, column}')
    .addOption(skeletonOption())
    .addOption(encodingOption())
    .addHelpText(
      'after',
      '\nExamples:\n  mocap check walk.bvh\n  mocap check --json captures/ > problems.json',
    )
    .action(check);
}
