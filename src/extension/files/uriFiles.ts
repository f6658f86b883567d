import * as vscode from 'vscode';
import type { FileAccess } from '../../platform/fileAccess';
import { nodeFiles } from '../../platform/nodeFiles';
import { fileNameOf, FOLDER_TREE } from '../documents/uris';

/** `workspace.fs` reads whole files, so those on the host's own disk are streamed by Node. */
export const uriFiles: FileAccess<vscode.Uri> = {
  ...FOLDER_TREE,
  nameOf: fileNameOf,
  identify: (uri) => Promise.resolve(uri.toString()),
  readBytes: async (uri) => vscode.workspace.fs.readFile(uri),
  async stream(uri) {
    if (uri.scheme === 'file') return nodeFiles.stream(uri.fsPath);
    const bytes = await vscode.workspace.fs.readFile(uri);
    async function* chunks(): AsyncGenerator<Uint8Array> {
      yield bytes;
    }
    return { byteCount: bytes.length, chunks: chunks() };
  },
};
