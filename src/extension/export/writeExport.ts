import * as vscode from 'vscode';
import type { ExportOptions } from '../../core/export/exporter';
import { stemOf } from '../../core/export/exportSource';
import type { Target } from '../../core/export/targets';
import type { Jobs, SharedSource } from '../../platform/jobs';
import { keepSkeletons, type WrittenAmc } from '../../platform/keepSkeletons';
import { fileNameOf } from '../documents/uris';
import { diskOf } from '../files/diskOf';
import { uriFiles } from '../files/uriFiles';
import { refuseFolder, writeOutput } from '../files/writeWholeFile';

/** Equal for two names of one file. Off the host's disk, names that differ in case alone are taken for one. */
export async function identityOf(uri: vscode.Uri): Promise<string> {
  const disk = diskOf(uri);
  if (!disk) return uri.toString().toLowerCase();
  return (await disk.fileIdOf(uri.fsPath)) ?? uri.toString();
}

/** The file appears whole or not at all. Gives the writer's notes. */
export async function writeExport(
  uri: vscode.Uri,
  what: { readonly source: SharedSource; readonly target: Target; readonly options: ExportOptions },
  jobs: Jobs,
  signal?: AbortSignal,
): Promise<readonly string[]> {
  await refuseFolder(uri);
  const { target } = what;
  const source = { ...what.source, name: stemOf(fileNameOf(uri)) };
  // The command's argument holds more, which cannot be posted.
  const { table, rotations, removeBaseline } = what.options;
  const options = { table, rotations, removeBaseline };
  // Just the host reaches `workspace.fs`, which takes a file in one piece.
  const path = diskOf(uri) ? uri.fsPath : undefined;
  const { bytes, notes } = await jobs.export({ source, extension: target.extension, options, path }, signal);
  if (bytes) await writeOutput(uri, bytes);
  return notes;
}

export function copySkeletons(written: readonly WrittenAmc<vscode.Uri>[]): Promise<string[]> {
  return keepSkeletons(written, uriFiles, writeOutput);
}
