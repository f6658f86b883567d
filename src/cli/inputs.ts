import { access } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { castsDoubt, countOf, type FileProblem, problemsWithSidecar } from '../app/check';
import { Opener, requireEvenClip } from '../app/open';
import { exportedTables, scan, type ScanRoot } from '../app/scan';
import { extensionsOf, isSidecar, READABLE, readerFor } from '../core/formats';
import { counted, nameList } from '../core/formats/text/phrases';
import type { Clip } from '../core/model/clip';
import type { BatchItem } from '../core/model/clipBase';
import { withEvenSteps } from '../core/model/evenSteps';
import { blockingFiles } from '../platform/blockingFiles';
import { type LoadedFile, missingItemOf } from '../platform/clipLoader';
import { isFolder } from '../platform/nodeFiles';
import { reasonOf } from '../platform/reasonOf';
import type { FoundFile } from '../platform/walkFolder';
import { CommandError, EXIT } from './exit';
import { overridesOf, type ReadFlags } from './options';
import { printNotes, showProgress } from './terminal';

export function problemLine(problem: FileProblem): string {
  const place = 'offset' in problem ? `@${problem.offset}` : `${problem.line}:${problem.column}`;
  return `${problem.file}:${place}: ${problem.severity} ${problem.code}: ${problem.message}`;
}

/** Prints a file's errors and the warnings that cast doubt on it, or all its problems if it gave no clip. Counts the errors. */
export function printErrors(opened: LoadedFile<string>): number {
  const problems = problemsWithSidecar(opened);
  printNotes((opened.clip ? problems.filter(castsDoubt) : problems).map(problemLine));
  return countOf(problems, 'error');
}

export function notePassedOver(unrecognized: readonly string[], otherCount: number): void {
  const parts = [
    unrecognized.length > 0 &&
      `${counted(unrecognized.length, 'file')} with no motion that can be read (${nameList(unrecognized)})`,
    otherCount > 0 && `${counted(otherCount, 'file')} of another type`,
  ].filter(Boolean);
  if (parts.length > 0) printNotes([`mocap: passed over ${parts.join(' and ')}`]);
}

export function rootsOf(paths: readonly string[]): Promise<ScanRoot<string>[]> {
  return Promise.all(paths.map(async (location) => ({ location, isFolder: await isFolder(location) })));
}

/** The motion files at and below the paths. The files that are passed over are counted on stderr. */
export async function scanPaths(
  paths: readonly string[],
  flags: ReadFlags,
  exclude?: string,
): Promise<readonly FoundFile<string>[]> {
  const { found, unrecognized, otherCount } = await scan(blockingFiles, await rootsOf(paths), {
    encoding: flags.encoding,
    arrayChoice: overridesOf(flags).arrayChoice,
    exclude,
  });
  notePassedOver(unrecognized, otherCount);
  return found;
}

/** `scanPaths`, for a command that must meet each trial once. A table that is named stays. */
export async function scanTrials(paths: readonly string[], flags: ReadFlags): Promise<FoundFile<string>[]> {
  const found = await scanPaths(paths, flags);
  const tables = exportedTables(found);
  for (const path of paths) tables.delete(path);
  if (tables.size > 0)
    printNotes([
      `mocap: passed over ${counted(tables.size, 'file')} with the name of another trial (${nameList([...tables])})`,
    ]);
  return found.filter(({ file }) => !tables.has(file));
}

/** `scanPaths`, for a command that does not fail if there are none. */
export async function findInputs(
  paths: readonly string[],
  flags: ReadFlags,
): Promise<readonly FoundFile<string>[]> {
  const found = await scanPaths(paths, flags);
  if (found.length === 0)
    printNotes([
      `mocap: found no motion files (${extensionsOf(READABLE).join(', ')}) in ${paths.join(', ')}`,
    ]);
  return found;
}

/** A skeleton that the user names has to be readable, whichever files turn out to need it. */
export async function createOpener(
  flags: ReadFlags,
  withSkin = false,
  files = blockingFiles,
): Promise<Opener<string>> {
  const { skeleton, encoding, item } = flags;
  const overrides = overridesOf(flags);
  const opener = new Opener(files, {
    skeleton,
    encoding,
    item,
    withSkin,
    overrides,
    arrayChoice: overrides.arrayChoice,
  });
  if (skeleton === undefined) return opener;
  const failure = isSidecar(readerFor(skeleton))
    ? (await opener.open(skeleton)).failure
    : await access(skeleton).catch((error: unknown) => error);
  if (failure) throw new CommandError(`cannot read ${skeleton}: ${reasonOf(failure)}`);
  return opener;
}

/** One file at a time, so that memory holds one clip. */
export async function* loadInputs(
  paths: readonly string[],
  flags: ReadFlags,
): AsyncGenerator<LoadedFile<string>> {
  const opener = await createOpener(flags);
  const inputs = await findInputs(paths, flags);
  for (const [index, { file, failure }] of inputs.entries()) {
    if (inputs.length > 1) showProgress(`Reading file ${index + 1} of ${inputs.length}`);
    yield failure ? { file, failure, problems: [] } : await opener.open(file);
  }
  showProgress('');
}

export function foldersDownTo(file: string, root: string): string[] {
  const names = relative(root, dirname(file)).split(sep);
  return [root, ...names.map((_, index) => join(root, ...names.slice(0, index + 1)))];
}

/** Names a clip in a report: its file and, where that holds several, which one it is. */
export function clipTitle(file: string, item?: Pick<BatchItem, 'index' | 'count'>): string {
  return item ? `${file}, item ${item.index} (${item.count} in all)` : file;
}

export function itemNote(file: string, count: number): string {
  return `${file} holds ${count} clips and this is item 0; --item chooses another`;
}

/** Says so if the clip is one of its file's several, and no flag chose it. */
export function noteFirstItem(file: string, { item }: Clip, flags: ReadFlags): void {
  if (item && flags.item === undefined) printNotes([`mocap: ${itemNote(file, item.count)}`]);
}

/** A clip for a table of many. Its errors are printed, and fail the run, as they are easily missed among the rest. */
export async function openOneOfMany(opener: Opener<string>, file: string, item?: number): Promise<Clip> {
  const opened = await opener.open(file, { item });
  if (opened.failure) throw opened.failure;
  const { clip } = requireEvenClip(opened);
  if (printErrors(opened) > 0) process.exitCode = EXIT.failure;
  return clip;
}

/** One file's clip, to be measured. Its errors are printed; `noMotion` begins the message for a file without one. */
export async function loadClip(file: string, flags: ReadFlags, noMotion: string): Promise<Clip> {
  const opened = await (await createOpener(flags)).open(file);
  const { clip } = opened;
  printErrors(opened);
  if (!clip) throw new CommandError(`${noMotion} in ${file}`);
  if (missingItemOf(opened.problems)) throw new CommandError(`${file} has no item ${flags.item}`);
  noteFirstItem(file, clip, flags);
  const even = withEvenSteps(clip);
  printNotes(even.notes?.map((note) => `mocap: ${note}`) ?? []);
  return even.clip;
}
