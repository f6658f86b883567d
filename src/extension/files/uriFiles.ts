import * as vscode from 'vscode';
import type { FileAccess } from '../../platform/fileAccess';
import { nodeFiles } from '../../platform/nodeFiles';
import { fileNameOf, FOLDER_TREE } from '../documents/uris';

/** The host gets a turn after this much of a file that came whole. */
const CHUNK_BYTES = 1 << 20;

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
      for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
        yield bytes.subarray(start, start + CHUNK_BYTES);
        await new Promise((resume) => setTimeout(resume));
      }
    }
    return { byteCount: bytes.length, chunks: chunks() };
  },
};
