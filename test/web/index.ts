/**
 * The entry of a web extension that tests ours from within the same web worker: see scripts/editor/webSuite.mjs.
 * It serves the samples from memory, as `memory:/samples` and, read-only, as `frozen:/samples`.
 */
import * as vscode from 'vscode';
import { hostSteps } from './hostSteps';
import { MemoryFiles } from './memoryFiles';

async function copyInto(files: MemoryFiles, from: vscode.Uri, to: vscode.Uri): Promise<void> {
  files.createDirectory(to);
  const entries = await vscode.workspace.fs.readDirectory(from);
  await Promise.all(
    entries.map(async ([name, type]) => {
      const [source, target] = [from, to].map((folder) => vscode.Uri.joinPath(folder, name));
      if (type === vscode.FileType.Directory) await copyInto(files, source, target);
      else files.writeFile(target, await vscode.workspace.fs.readFile(source));
    }),
  );
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const samples = vscode.Uri.joinPath(context.extensionUri, 'samples');
  const [memory, frozen] = [new MemoryFiles(), new MemoryFiles()];
  await Promise.all([memory, frozen].map((files) => copyInto(files, samples, vscode.Uri.file('/samples'))));
  context.subscriptions.push(
    vscode.workspace.registerFileSystemProvider('memory', memory, { isCaseSensitive: true }),
    vscode.workspace.registerFileSystemProvider('frozen', frozen, {
      isCaseSensitive: true,
      isReadonly: true,
    }),
  );
  Object.assign(globalThis, { hostSteps: hostSteps(context, memory) });
}
