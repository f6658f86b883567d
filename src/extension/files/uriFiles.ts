import * as vscode from 'vscode';
import { inChunks } from '../../platform/bytesAsFile';
import type { FileAccess } from '../../platform/fileAccess';
import { fileNameOf, FOLDER_TREE } from '../documents/uris';
import { diskOf } from './diskOf';

/** `workspace.fs` reads whole files, so those on the host's own disk are streamed by Node. */
export const uriFiles: FileAccess<vscode.Uri> = {
  ...FOLDER_TREE,
  nameOf: fileNameOf,
  identify: (uri) => Promise.resolve(uri.toString()),
  readBytes: async (uri) => vscode.workspace.fs.readFile(uri),
  stream: async (uri) =>
    diskOf(uri)?.files.stream(uri.fsPath) ?? inChunks(await vscode.workspace.fs.readFile(uri)),
};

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
