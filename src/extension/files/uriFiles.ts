import * as vscode from 'vscode';
import { readerFor } from '../../core/formats';
import type { FileAccess } from '../../platform/fileAccess';
import { disk } from '../../platform/node/disk';
import type { Disk } from '../../platform/platform';
import { plainCopy } from '../../platform/sharedMemory';
import { inChunks, runInTurns } from '../../platform/turns';
import { transfer } from '../../platform/workerCalls';
import type { FileRequest } from '../../platform/workerFiles';
import { fileNameOf, FOLDER_TREE, isWithin } from '../documents/uris';

/** VS Code's names for encodings, where a hyphen or two do not make them a label of the Encoding Standard. */
const LABELS: Readonly<Record<string, string>> = {
  utf8bom: 'utf-8',
  macroman: 'macintosh',
  shiftjis: 'shift_jis',
  cp950: 'big5',
  big5hkscs: 'big5',
};

/** The `TextDecoder` label that the settings give for a file. */
export function encodingOf(uri: vscode.Uri): string | undefined {
  const { workspace } = vscode;
  const format = readerFor(uri.path);
  const setting = format?.reading.encodingSetting;
  if (setting) return workspace.getConfiguration(undefined, uri).get(setting);
  if (format?.reading.encoded !== 'text') return undefined;
  const languageId = format.language ? format.id : 'plaintext';
  const name = workspace.getConfiguration('files', { uri, languageId }).get('encoding', 'utf8');
  return LABELS[name] ?? name.replace(/^iso8859/, 'iso-8859-').replace(/^(utf|windows|koi8|euc)(?!-)/, '$1-');
}

/** The disk on which `uri.fsPath` lies. Undefined for what just `workspace.fs` reaches, as all is in a browser. */
export function diskOf(uri: vscode.Uri): Disk | undefined {
  return uri.scheme === 'file' ? disk : undefined;
}

/** `workspace.fs` reads whole files, so those on the host's own disk are streamed by Node. */
export const uriFiles: FileAccess<vscode.Uri> = {
  ...FOLDER_TREE,
  nameOf: fileNameOf,
  identify: (uri) => Promise.resolve(uri.toString()),
  isPlainEntry: async (uri) =>
    vscode.workspace.fs.stat(uri).then(
      ({ type }) => !(type & vscode.FileType.SymbolicLink),
      () => false,
    ),
  async stampOf(uri) {
    const { size, mtime } = await vscode.workspace.fs.stat(uri);
    return `${size} ${mtime}`;
  },
  readBytes: async (uri) => vscode.workspace.fs.readFile(uri),
  stream: async (uri) =>
    diskOf(uri)?.files.stream(uri.fsPath) ?? inChunks(await vscode.workspace.fs.readFile(uri)),
};

/** Answers a worker that reads, by their paths, files of the same file system as `beside`, and the body model. */
export function serveFiles(beside: vscode.Uri, bodyModel?: vscode.Uri, files = uriFiles): FileRequest {
  return async (method, path) => {
    const isModel = bodyModel && path !== beside.path && isWithin(path, bodyModel.path);
    const result = await (isModel
      ? uriFiles[method]?.(bodyModel.with({ path }))
      : files[method]?.(beside.with({ path })));
    if (!(result instanceof Uint8Array)) return result;
    // A file system may go on using what it gave.
    const copy = await runInTurns(plainCopy(result));
    return transfer(copy, [copy.buffer]);
  };
}

/** For `walkFolder`: it reports a folder that cannot be listed, and sees through links on disk. */
export const walkedFiles: FileAccess<vscode.Uri> = {
  ...uriFiles,
  identify: (uri) => diskOf(uri)?.files.identify(uri.fsPath) ?? uriFiles.identify(uri),
  async list(folder) {
    const disk = diskOf(folder);
    if (disk) return disk.files.list(folder.fsPath);
    const { Directory, SymbolicLink } = vscode.FileType;
    // `workspace.fs` does not say where a link leads, so one to a folder could be a loop.
    return (await vscode.workspace.fs.readDirectory(folder))
      .filter(([, type]) => type !== (Directory | SymbolicLink))
      .map(([name, type]) => ({ name, isFolder: type === Directory }));
  },
};
