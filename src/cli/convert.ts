import { mkdir } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import type { Command } from 'commander';
import { countOf, problemsOf, problemsWithSidecar, withSidecar } from '../app/check';
import {
  type Converter,
  convertFile,
  convertFolder,
  type ConvertStep,
  type FolderPlan,
  planFolder,
  withEveryItem,
  withoutEarlierOutputs,
} from '../app/convert';
import { GroupedNotes, type Note } from '../app/notes';
import { type OpenedFile, requireClip, type Source } from '../app/open';
import { filesAround, withFilesRead } from '../app/operationFiles';
import { save } from '../app/save';
import {
  extensionOf,
  extensionsOf,
  READABLE,
  readerFor,
  stemOf,
  whyNotFrom,
  type WritableFormat,
  writerFor,
} from '../core/formats';
import type { Format } from '../core/formats/format';
import { counted } from '../core/formats/text/phrases';
import { isRefusal, Refusal } from '../core/model/refusal';
import { requestsFromFlags } from '../core/operations';
import { fileIdOf, isFolder, nodeFiles } from '../platform/nodeFiles';
import { reasonOf } from '../platform/reasonOf';
import type { FoundFile } from '../platform/walkFolder';
import { exists, writeWhole } from '../platform/writeWhole';
import {
  type ConvertFlags,
  convertOptions,
  OUTPUT_EXTENSIONS,
  refuseUnusedConvertFlags,
} from './convertFlags';
import { CommandError, EXIT, usageError } from './exit';
import { createOpener, foldersDownTo, itemNote, problemLine, scanPaths } from './inputs';
import { noteWithFlag, readOptions } from './options';
import { inputAt } from './outputs';
import { printNotes, showProgress } from './terminal';
import { refuseWindowsName } from './windowsArguments';

interface Step extends ConvertStep<string> {
  /** Changes each clip between reading and writing it. */
  apply(source: Source): { readonly result: Source; readonly notes: readonly Note[] };
}

type Job = ConvertFlags & { readonly step?: Step };

/** `folder` is the inputs', and is given where there are many outputs. */
async function createConverter(
  flags: Job,
  { stores }: Format,
  folder?: string,
): Promise<Converter<string, OpenedFile<string>>> {
  const opener = await createOpener(flags, stores.skin && !flags.step);
  const options = { ...flags, operations: requestsFromFlags(flags) };
  const seenSidecars = new Set<string>();
  const printed = new Set<string>();
  return {
    files: nodeFiles,
    sidecar: flags.step?.sidecar,
    idOf: fileIdOf,
    async open(file, _, item) {
      const opened = await opener.open(file, { item });
      const sidecar = opened.skeleton && (await nodeFiles.identify(opened.skeleton.file));
      const isNew = sidecar !== undefined && !seenSidecars.has(sidecar);
      if (isNew) seenSidecars.add(sidecar);
      const lines = (isNew ? problemsWithSidecar(opened) : problemsOf(opened))
        // The writer notes a stand-in, once for a folder. The problem is of use where it says why a model did not serve.
        .filter(({ code }) => code !== 'smpl-stand-in' || opened.bodyModel !== undefined)
        .map(problemLine);
      // The items of a file share most of their problems.
      printNotes(lines.filter((line) => !printed.has(line)));
      for (const line of lines) printed.add(line);
      return opened;
    },
    async write(opened, output) {
      const source = requireClip(opened);
      const inputs = [...(flags.step?.inputs ?? [])];
      const locate = (path: string): string => {
        inputs.push(path);
        return path;
      };
      const around = filesAround(nodeFiles, opened.file, locate, opened);
      const operations = await withFilesRead(options.operations, source.clip, around);
      const input = await inputAt(output, inputs);
      if (input) throw new Refusal('output-is-input', `${output} is an input.`, { input });
      const stepped = flags.step?.apply(source);
      const { chunks, notes } = await save(stepped?.result ?? source, basename(output), {
        ...options,
        operations,
      });
      const sources = [...withSidecar(opened).map(({ file }) => file), ...inputs];
      // Files are often kept private by their folder's mode alone.
      if (folder) sources.push(...foldersDownTo(opened.file, folder));
      try {
        if (folder) await mkdir(dirname(output), { recursive: true });
        await writeWhole(output, chunks, { overwrite: flags.force === true, sources });
      } catch (error) {
        throw new CommandError(`cannot write ${output}: ${reasonOf(error)}`);
      }
      return [...(stepped?.notes ?? []), ...notes];
    },
    create: (path, bytes, sources) => writeWhole(path, [bytes], { overwrite: false, sources }),
  };
}

function noteText(note: Note, file: string): string {
  if (note.code === 'item') return itemNote(file, note.data.count);
  if (note.code === 'rate-not-stored')
    return `this format stores no rate, so read the output with --rate ${note.data.frameRate}`;
  return noteWithFlag(note);
}

/** A refusal in the command line's terms. Another error stays as it is. */
function explained(error: unknown, file: string, output: string, { item }: ConvertFlags): unknown {
  if (!(error instanceof Refusal)) return error;
  switch (error.code) {
    case 'bad-request':
      return usageError(error.message);
    case 'export':
      return error.data.lacksBones ? usageError(error.message) : error;
    case 'needs-channels':
      return new CommandError(`${error.message} Name the EMG channels with --emg-channel.`);
    case 'needs-markers':
      return new CommandError(`${error.message} Name them with --marker, as in --marker LKNE=L_Knee.`);
    case 'needs-float':
      return new CommandError(`${error.message} Add --allow-float to store floats instead.`);
    case 'no-clip': {
      const reason = error.data.lacksItem
        ? `${file} has no item ${item}`
        : `nothing in ${file} could be read`;
      return new CommandError(`${reason}, so ${output} was not written`);
    }
    case 'output-exists':
      return new CommandError(`${output} exists; add --force to replace it`);
    case 'output-is-input':
      return usageError(`${output} is the input ${String(error.data.input)}; choose another output`);
    case 'output-taken':
      return new CommandError(`${output} is another input or output of this run`);
    default:
      return error;
  }
}

/** A format without a writer can still be patched. */
function outputFormatOf(input: string, output: string, { normalize, step }: Job): Format {
  const own = step ? undefined : readerFor(input);
  if (own?.extensions.includes(extensionOf(output)) && !normalize) return own;
  const format = writerFor(output);
  if (!format) {
    const message = `cannot tell how to write ${output}: expected a name that ends in ${OUTPUT_EXTENSIONS}`;
    throw usageError(message);
  }
  const refusal = whyNotFrom(format, step?.extension ?? input);
  if (refusal) throw usageError(`cannot convert ${input}: ${refusal}`);
  return format;
}

async function convertOneFile(file: string, output: string, flags: Job): Promise<void> {
  if (flags.to && flags.to !== extensionOf(output)) {
    const message = `--to is for a folder, and ${file} is none; a file's format comes from the output's extension`;
    throw usageError(message);
  }
  const format = outputFormatOf(file, output, flags);
  await refuseUnusedConvertFlags(flags, { path: file, isFolder: false }, format);
  const converter = await createConverter(flags, format);
  const converting = convertFile(converter, file, output, { overwrite: flags.force });
  const { input, notes } = await converting.catch((error: unknown) => {
    throw explained(error, file, output, flags);
  });
  const lines = notes.map((note) => noteText(note, file));
  if (flags.removeSubjectDetails && stemOf(basename(output)) === stemOf(basename(file)))
    lines.push("the output has the input's file name, which may identify the subject");
  printNotes(lines.map((line) => `mocap: ${line}`));
  const errors = countOf(problemsWithSidecar(input), 'error');
  if (errors > 0)
    throw new CommandError(
      `wrote what could be read to ${output}; the input has ${counted(errors, 'error')}`,
    );
}

/** For a folder, or for one file's items where the output is a folder. */
async function planToFolder(input: string, outFolder: string, flags: Job): Promise<FolderPlan<string>> {
  const isInputFolder = await isFolder(input);
  const format = writerFor(flags.to ?? '');
  if (!format) {
    const folder = isInputFolder ? input : outFolder;
    throw usageError(`${folder} is a folder; add --to with one of ${OUTPUT_EXTENSIONS}`);
  }
  await refuseUnusedConvertFlags(flags, { path: input, isFolder: isInputFolder }, format);
  if ((await exists(outFolder)) && !(await isFolder(outFolder)))
    throw usageError(`${outFolder} is a file; a folder converts to a folder`);
  const found: FoundFile<string>[] = [];
  const scanned = await scanPaths([input], flags, outFolder);
  const inputs = await withoutEarlierOutputs(nodeFiles, scanned, outFolder, format);
  if (inputs.length < scanned.length)
    printNotes([`mocap: passed over ${counted(scanned.length - inputs.length, 'file')} from an earlier run`]);
  for (const each of inputs)
    if (!isInputFolder || !(await inputAt(each.file, flags.step?.inputs))) found.push(each);
  if (found.length === 0) throw new CommandError(`found no motion files in ${input}`);
  return planFolder(nodeFiles, found, outFolder, format, {
    isAnonymous: flags.removeSubjectDetails,
    extension: flags.step?.extension,
  });
}

/** For one file's items, whose outputs are named after `output`. */
async function planBeside(
  file: string,
  output: string,
  format: WritableFormat,
  flags: Job,
): Promise<FolderPlan<string>> {
  await refuseUnusedConvertFlags(flags, { path: file, isFolder: false }, format);
  const planned = { file, path: basename(file), output, outputPath: basename(output), isRenamed: false };
  return { format, files: [{ ...planned, refusal: whyNotFrom(format, flags.step?.extension ?? file) }] };
}

async function convertMany(input: string, out: string, flags: Job): Promise<void> {
  const isInputFolder = await isFolder(input);
  const named = isInputFolder || flags.to ? undefined : writerFor(out);
  const outFolder = named ? dirname(out) : out;
  let plan = await (named ? planBeside(input, out, named, flags) : planToFolder(input, out, flags));
  if (flags.allItems) {
    const opener = await createOpener(flags);
    plan = await withEveryItem(nodeFiles, plan, async (file) => (await opener.open(file)).clip?.item);
  }
  const converter = await createConverter(flags, plan.format, isInputFolder ? input : dirname(input));

  const isAnonymous = flags.removeSubjectDetails;
  const counts = { converted: 0, partly: 0, skipped: 0, failed: 0, unsuited: 0 };
  const grouped = new GroupedNotes();
  const sidecarNotes = await convertFolder(converter, plan, {
    overwrite: flags.force,
    onStart: (index) => showProgress(`Converting file ${index + 1} of ${plan.files.length}`),
    onDone({ file, output, isRenamed, refusal }, outcome) {
      if (outcome.status === 'converted') {
        counts.converted++;
        if (countOf(problemsWithSidecar(outcome.input), 'error') > 0) counts.partly++;
        for (const note of outcome.notes) grouped.add(file, noteText(note, 'it'));
        if (isAnonymous) printNotes([`mocap: ${file} became ${output}`]);
        if (isRenamed)
          printNotes([`mocap: ${file} shares its name with another input, so it became ${output}`]);
        return;
      }
      const { error } = outcome;
      // A script must notice an output that was left as it was.
      const status =
        isRefusal(error, 'output-exists') || isRefusal(error, 'output-taken') ? 'failed' : outcome.status;
      counts[status]++;
      if (isRefusal(error, 'bad-request')) counts.unsuited++;
      printNotes([`mocap: ${status} ${file}: ${refusal ?? reasonOf(explained(error, file, output, flags))}`]);
    },
  });
  const { converted, partly, skipped, failed, unsuited } = counts;
  const damaged = partly > 0 ? ` (${partly} with errors, as far as readable)` : '';
  const summary = `converted ${counted(converted, 'file')} to ${outFolder}${damaged}, skipped ${skipped}, failed ${failed}`;
  const lines = [...sidecarNotes.map(({ message }) => message), ...grouped.lines(), summary];
  printNotes(lines.map((line) => `mocap: ${line}`));
  // Flags that suit none of the files are bad usage.
  if (failed + partly > 0)
    process.exitCode = converted === 0 && unsuited === failed ? EXIT.usage : EXIT.failure;
}

/** Converts a motion file, each of its items, or a folder. */
export async function convertMotion(input: string, output: string, job: Job): Promise<void> {
  if (process.platform === 'win32') refuseWindowsName(output);
  return ((await isFolder(input)) || job.allItems ? convertMany : convertOneFile)(input, output, job);
}

async function convert(input: string, output: string, flags: ConvertFlags): Promise<void> {
  if (extensionOf(output) !== '.onnx' && (extensionOf(input) !== '.pfnn' || (await isFolder(input))))
    return convertMotion(input, output, flags);
  return (await import('./pfnn/modelFiles')).convertModel(input, output, flags);
}

const EXAMPLES = `
Examples:
  mocap convert walk.bvh walk.glb
  mocap convert captures/ arrays/ --to npz --fps 30
  mocap convert character.glb wave.fbx --item Wave
  mocap convert character.glb takes/ --all-items --to fbx
  mocap convert trial.c3d emg.csv --table analog
  mocap convert trial.c3d clean.c3d --fill spline --longest-gap 10 --filter 6 --frames 100:400
  mocap convert trial.c3d angles.c3d --joint-angles --measurement LegLength=930
  mocap convert 08_04.amc walk.json --skeleton 08.asf --rate 120 --frames 0:240
  mocap convert take.bvh cycle.bvh --frames 120:250 --fps 30 --in-place --loop
  mocap convert walker.pfnn walker.onnx`;

export function addConvert(program: Command): void {
  const inputs = extensionsOf(READABLE).join(', ');
  const command = program
    .command('convert')
    .description('convert a motion file or a folder to another format, or write a repaired copy')
    .argument('<in>', `a file that ends in ${inputs}; a folder; or a trained model`)
    .argument('<out>', `a file that ends in ${OUTPUT_EXTENSIONS}; a folder, with --to; or .onnx for a model`)
    .addHelpText('after', EXAMPLES)
    .action(convert);
  for (const option of [...readOptions(), ...convertOptions()]) command.addOption(option);
}
