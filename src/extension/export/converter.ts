// The editor's part of a conversion: it reads a file as the user sees it, and saves on a worker.
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { countOf } from '../../app/check';
import type { Converter, ConvertStep } from '../../app/convert';
import { type Note, notesOf } from '../../app/notes';
import { requireClip, type Source } from '../../app/open';
import type { SaveOptions } from '../../app/save';
import { formatById } from '../../core/formats';
import { counted } from '../../core/formats/text/phrases';
import type { Clip } from '../../core/model/clip';
import { withOverrides } from '../../core/model/overrides';
import { namesOf } from '../../core/model/positions';
import type { Problem } from '../../core/model/problem';
import { Refusal } from '../../core/model/refusal';
import { plainCopy, share, shareClip } from '../../platform/sharedMemory';
import { runInTurns } from '../../platform/turns';
import { fileNameOf, folderOf, isWithin, openDocumentOf } from '../documents/uris';
import { bodyModelFor } from '../files/bodyModel';
import { loadClip, type ReadOptions } from '../files/clipSource';
import { typeOf } from '../files/fileStats';
import { diskOf, encodingOf, walkedFiles } from '../files/uriFiles';
import { diskPathsOf, refuseFolder, writeOutput } from '../files/writeWholeFile';
import type { ViewerContext } from '../viewer/viewerContext';
import type { SharedSource } from '../worker/saving';
import { workers } from '../workers';

export interface Current {
  readonly clip: Clip;
  readonly problems: readonly Problem[];
  readonly skeleton?: { readonly file: vscode.Uri; readonly clip?: Clip };
  readonly bodyModel?: vscode.Uri;
  /** The file's content with its unsaved changes. Absent if it has none. */
  readonly unsavedBytes?: () => Thenable<Uint8Array> | Uint8Array;
  /** Typing changes a text's values in place. */
  readonly hasChanged?: () => boolean;
}

/** With unsaved text or edits. Throws `Refusal` if it has no clip. */
export async function readCurrent(
  uri: vscode.Uri,
  context: ViewerContext,
  options?: ReadOptions,
): Promise<Current> {
  const document = openDocumentOf(uri);
  const motion = document && (await context.documents.get(document));
  if (motion) {
    const { clip, problems } = motion.model;
    const pairing = motion.skeletonUri && (await context.pairings.of(document));
    return {
      ...requireClip({ clip: namesOf(clip).length > 0 ? clip : undefined, problems }),
      skeleton: pairing && { file: pairing.uri, clip: pairing.clip },
      unsavedBytes: document.isDirty ? () => vscode.workspace.encode(document.getText(), { uri }) : undefined,
      hasChanged: () => document.version !== motion.version,
    };
  }
  const edited = context.c3dDocumentOf?.(uri)?.state;
  if (edited?.kind === 'read' && edited.file) {
    const { trial: clip, problems, file } = edited;
    return { ...requireClip({ clip, problems }), unsavedBytes: () => file.bytes };
  }
  const loaded = await loadClip(uri, context, options);
  if (loaded.failure) throw loaded.failure;
  return requireClip(loaded);
}

export async function shareSource({ clip, sidecar, ...rest }: Omit<Source, 'bytes'>): Promise<SharedSource> {
  const shared = await runInTurns(shareClip(withOverrides(clip, rest.overrides ?? {})));
  return { ...rest, clip: shared, sidecar: sidecar && (await runInTurns(shareClip(sidecar))) };
}

export function bodyModelPathFor(uri: vscode.Uri): string | undefined {
  const models = bodyModelFor(uri);
  return models && diskOf(models) && models.fsPath;
}

export interface ExportStep extends ConvertStep<vscode.Uri> {
  /** For the suggested name. */
  readonly suffix: string;
  targetFor(motion: Clip): SharedSource['target'];
}

export async function isInputOf(step: ExportStep | undefined, file: vscode.Uri): Promise<boolean> {
  const id = step && (await idOf(file));
  return id !== undefined && (await Promise.all(step?.inputs.map(idOf) ?? [])).includes(id);
}

export interface Input extends Pick<Current, 'clip' | 'skeleton' | 'bodyModel'> {
  readonly uri: vscode.Uri;
  /** A copy that later typing does not reach. */
  readonly source: SharedSource;
  /** Its format's, which an untitled text's name lacks. */
  readonly extension: string;
  readonly errorCount: number;
  readonly step?: ExportStep;
}

/** As a worker can read it: the file's path on this machine, or else its bytes. */
export async function pathOrBytesOf(
  uri: vscode.Uri,
  unsavedBytes?: Current['unsavedBytes'],
): Promise<string | Uint8Array> {
  return !unsavedBytes && diskOf(uri)
    ? uri.fsPath
    : runInTurns(share(await (unsavedBytes?.() ?? vscode.workspace.fs.readFile(uri))));
}

/** `mayPatch` adds the file's content, so that saving in its own format changes no more of it than it must. */
export async function readInput(
  uri: vscode.Uri,
  context: ViewerContext,
  signal?: AbortSignal,
  { mayPatch = false, step }: { readonly mayPatch?: boolean; readonly step?: ExportStep } = {},
): Promise<Input> {
  const { clip, problems, skeleton, bodyModel, unsavedBytes, hasChanged } = await readCurrent(uri, context, {
    signal,
    meshes: step ? undefined : 'skin',
  });
  const overrides = context.overrides.get(uri);
  const name = fileNameOf(uri);
  const shared = await shareSource({
    name,
    clip,
    overrides,
    encoding: encodingOf(uri),
    sidecar: skeleton?.clip,
  });
  const source = {
    ...shared,
    bodyModelPath: bodyModelPathFor(uri),
    content: mayPatch ? await pathOrBytesOf(uri, unsavedBytes) : undefined,
    target: step?.targetFor(clip),
  };
  signal?.throwIfAborted();
  if (hasChanged?.()) return readInput(uri, context, signal, { mayPatch, step });
  return {
    uri,
    clip,
    skeleton,
    bodyModel: bodyModel ?? bodyModelFor(uri),
    source,
    extension: step?.extension ?? formatById(clip.format)?.extensions[0] ?? '',
    errorCount: countOf(problems, 'error'),
    step,
  };
}

export interface SaveJob {
  readonly source: SharedSource;
  /** The output is no more readable than these. */
  readonly inputs: readonly vscode.Uri[];
  readonly options?: SaveOptions;
  /** The name that gives the format, if not the output's. */
  readonly name?: string;
}

/** The file appears whole or not at all. Throws `Refusal`. */
export async function saveTo(
  output: vscode.Uri,
  job: SaveJob,
  signal?: AbortSignal,
): Promise<readonly Note[]> {
  const { source, inputs, options = {}, name = fileNameOf(output) } = job;
  await refuseFolder(output);
  if (diskOf(output)) {
    const target = { path: output.fsPath, inputPaths: diskPathsOf(inputs) };
    // The worker is asked to stop, and not ended, so that it removes its draft.
    return workers.run((worker) => worker.saveToDisk(source, name, options, target, signal));
  }
  // Just the host reaches `workspace.fs`, which takes a file in one piece.
  const { bytes, notes } = await workers.run((worker) => worker.saveToMemory(source, name, options), {
    signal,
  });
  await writeOutput(output, await runInTurns(plainCopy(bytes)), inputs);
  return notes;
}

/** Off the host's disk, names that differ in case alone are taken for one file. */
export async function idOf(uri: vscode.Uri): Promise<string | undefined> {
  const disk = diskOf(uri);
  if (disk) return disk.fileIdOf(uri.fsPath);
  return (await typeOf(uri)) === undefined ? undefined : uri.toString().toLowerCase();
}

/** The folders from a file's own up to the one among `roots` that holds it. */
function foldersAbove(file: vscode.Uri, roots: readonly vscode.Uri[]): vscode.Uri[] {
  const folder = folderOf(file);
  const isBelowRoot = folder.path !== file.path && roots.some(({ path }) => isWithin(folder.path, path));
  return isBelowRoot ? [folder, ...foldersAbove(folder, roots)] : [];
}

/** `roots` are the folders that are converted: files are often kept private by their folder's mode alone. */
export function createConverter(
  open: Converter<vscode.Uri, Input>['open'],
  { table, rotations, smpl, keepPoints, removeBaseline, operations }: SaveOptions,
  roots: readonly vscode.Uri[] = [],
): Converter<vscode.Uri, Input> {
  // The command's argument holds more, which cannot be posted.
  const options = { table, rotations, smpl, keepPoints, removeBaseline, operations };
  const withFolders = (files: readonly vscode.Uri[]): vscode.Uri[] =>
    files.flatMap((file) => [file, ...foldersAbove(file, roots)]);
  return {
    files: walkedFiles,
    idOf,
    open,
    async write({ uri, skeleton, source, errorCount, step }, output, signal) {
      if (await isInputOf(step, output))
        throw new Refusal('output-is-input', t`${fileNameOf(output)} is the input. Choose another name.`);
      const inputs = withFolders([uri, ...(skeleton ? [skeleton.file] : []), ...(step?.inputs ?? [])]);
      const notes = await saveTo(output, { source, inputs, options }, signal);
      const damage = t`The file has ${counted(errorCount, 'error')}; what is readable was exported.`;
      return [...notesOf('export', errorCount > 0 ? [damage] : []), ...notes];
    },
    create: (file, bytes, sources) => writeOutput(file, bytes, withFolders(sources)),
  };
}
