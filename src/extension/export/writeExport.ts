import * as vscode from 'vscode';
import type { ExportOptions } from '../../core/formats/writing/exporter';
import { stemOf } from '../../core/formats/writing/exportSource';
import type { Target } from '../../core/formats/writing/targets';
import type { Jobs } from '../../platform/jobs';
import { keepSkeletons, type WrittenAmc } from '../../platform/keepSkeletons';
import { fileNameOf } from '../documents/uris';
import { diskOf, encodingOf, uriFiles } from '../files/uriFiles';
import { diskPathsOf, refuseFolder, writeOutput } from '../files/writeWholeFile';
import type { ExportInput } from './readInput';

/** Equal for two names of one file. Off the host's disk, names that differ in case alone are taken for one. */
export async function identityOf(uri: vscode.Uri): Promise<string> {
  const disk = diskOf(uri);
  if (!disk) return uri.toString().toLowerCase();
  return (await disk.fileIdOf(uri.fsPath)) ?? uri.toString();
}

/** The file appears whole or not at all. Gives the writer's notes. */
export async function writeExport(
  uri: vscode.Uri,
  what: {
    readonly input: Pick<ExportInput, 'uri' | 'shared' | 'skeletonUri'>;
    readonly target: Target;
    readonly options: ExportOptions;
  },
  jobs: Jobs,
  signal?: AbortSignal,
): Promise<readonly string[]> {
  await refuseFolder(uri);
  const { input, target } = what;
  const source = { ...input.shared, name: stemOf(fileNameOf(uri)) };
  // The command's argument holds more, which cannot be posted.
  const { table, rotations, removeBaseline } = what.options;
  const options = { table, rotations, removeBaseline, encoding: encodingOf(input.uri) };
  const inputs = input.skeletonUri ? [input.uri, input.skeletonUri] : [input.uri];
  // Just the host reaches `workspace.fs`, which takes a file in one piece.
  const path = diskOf(uri) ? uri.fsPath : undefined;
  const { bytes, notes } = await jobs.export(
    { source, extension: target.extension, options, path, inputPaths: diskPathsOf(inputs) },
    signal,
  );
  if (bytes) await writeOutput(uri, bytes, inputs);
  return notes;
}

export function copySkeletons(written: readonly WrittenAmc<vscode.Uri>[]): Promise<string[]> {
  return keepSkeletons(written, uriFiles, writeOutput);
}
