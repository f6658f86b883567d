import { dirname, join, relative, sep } from 'node:path';
import { GroupedNotes } from '../../core/formats/writing/groupedNotes';
import { extensionOf, type Target } from '../../core/formats/writing/targets';
import { counted } from '../../core/formats/text/phrases';
import { Refusal } from '../../core/model/refusal';
import { findExportInputs, planExports } from '../../platform/exportPlan';
import { fileIdOf } from '../../platform/fileId';
import type { WrittenAmc } from '../../platform/keepSkeletons';
import { isFolder, nodeFiles } from '../../platform/nodeFiles';
import { reasonOf } from '../../platform/reasonOf';
import { exists } from '../../platform/writeWhole';
import { CommandError, EXIT } from '../exit';
import { countOf, findingLine, findingsOf, findingsWithSkeleton, withSkeleton } from '../findings';
import { createLoader, PassedOver } from '../inputs';
import { showProgress, printNotes } from '../terminal';
import { chooseOutput } from './chooseOutput';
import { copySkeletons } from './copySkeletons';
import type { ConvertFlags } from './output';
import { checkTrialFlags } from './trialFlags';
import { writeOutput } from './writeOutput';

function foldersDownTo(file: string, root: string): string[] {
  const names = relative(root, dirname(file)).split(sep);
  return [root, ...names.map((_, index) => join(root, ...names.slice(0, index + 1)))];
}

/** Converts every motion file below a folder, one at a time. */
export async function convertFolder(
  folder: string,
  outFolder: string,
  target: Target,
  flags: ConvertFlags,
): Promise<void> {
  checkTrialFlags(flags, true);
  if ((await exists(outFolder)) && !(await isFolder(outFolder)))
    throw new CommandError(`${outFolder} is a file; a folder converts to a folder`, EXIT.usage);
  const loader = await createLoader(flags);
  const passedOver = new PassedOver(loader);
  const plan = planExports(
    await findExportInputs([{ location: folder, isFolder: true }], outFolder, nodeFiles, passedOver),
    target,
  );
  passedOver.printNotes();
  if (plan.length === 0) throw new CommandError(`found no motion files in ${folder}`);

  /** Inputs, and outputs once written: no other name for one of them is replaced. */
  const guarded = new Set<string | undefined>();
  for (const { file } of plan) guarded.add(await fileIdOf(file));
  const counts = { converted: 0, partly: 0, skipped: 0, failed: 0, unsuited: 0 };
  const notes = new GroupedNotes();
  const skeletons = new Set<string>();
  const amcs: WrittenAmc<string>[] = [];
  const skip = (file: string, reason: string): void => {
    counts.skipped++;
    printNotes([`mocap: skipped ${file}: ${reason}`]);
  };

  // The names of files and folders often hold the subject's.
  const neutralName = (index: number): string =>
    `trial-${String(index + 1).padStart(Math.max(3, String(plan.length).length), '0')}${target.extension}`;

  async function convertOne(file: string, output: string, isRenamed: boolean): Promise<void> {
    const id = await fileIdOf(output);
    if (id && id === (await fileIdOf(file))) return skip(file, 'it would be its own output');
    if (id && guarded.has(id)) throw new Error(`${output} is another input or output of this run`);
    const loaded = await loader.load(file);
    const isNewSkeleton = loaded.skeleton && !skeletons.has(await nodeFiles.identify(loaded.skeleton.file));
    if (loaded.skeleton) skeletons.add(await nodeFiles.identify(loaded.skeleton.file));
    if (!flags.force && (await exists(output)))
      throw new Error(`${output} exists; add --force to replace it`);
    checkTrialFlags(flags, extensionOf(file) === '.c3d');
    printNotes((isNewSkeleton ? withSkeleton(loaded) : [loaded]).flatMap(findingsOf).map(findingLine));

    const said: string[] = [];
    const own = { ...flags, note: (text: string) => void said.push(text) };
    await writeOutput(loaded, output, chooseOutput(file, output, own), own, foldersDownTo(file, folder));
    guarded.add(await fileIdOf(output));
    for (const note of said) notes.add(file, note);
    if (flags.removeSubjectDetails) printNotes([`mocap: ${file} became ${output}`]);
    else if (isRenamed)
      printNotes([`mocap: ${file} shares its name with another input, so it became ${output}`]);
    if (target.extension === '.amc' && loaded.skeleton) amcs.push({ amc: output, asf: loaded.skeleton.file });
    counts.converted++;
    if (countOf(findingsWithSkeleton(loaded), 'error') > 0) counts.partly++;
  }

  for (const [index, { file, output, isRenamed, refusal, failure }] of plan.entries()) {
    showProgress(`Converting file ${index + 1} of ${plan.length}`);
    try {
      if (failure) throw failure;
      if (extensionOf(file) === '.asf' && skeletons.has(await nodeFiles.identify(file))) continue;
      if (refusal) skip(file, refusal);
      else
        await convertOne(
          file,
          join(outFolder, ...(flags.removeSubjectDetails ? [neutralName(index)] : output)),
          isRenamed,
        );
    } catch (error) {
      if (error instanceof Refusal) skip(file, error.message);
      else {
        counts.failed++;
        if (error instanceof CommandError && error.exitCode === EXIT.usage) counts.unsuited++;
        printNotes([`mocap: failed ${file}: ${reasonOf(error)}`]);
      }
    }
  }
  await copySkeletons(amcs);
  const { converted, partly, skipped, failed } = counts;
  const damaged = partly > 0 ? ` (${partly} with errors, as far as readable)` : '';
  const summary = `converted ${counted(converted, 'file')} to ${outFolder}${damaged}, skipped ${skipped}, failed ${failed}`;
  printNotes([...notes.lines(), summary].map((line) => `mocap: ${line}`));
  // Flags that suit none of the files are bad usage.
  if (failed + partly > 0)
    process.exitCode = converted === 0 && counts.unsuited === failed ? EXIT.usage : EXIT.failure;
}
