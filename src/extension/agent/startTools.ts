// The editor's part of the agent tools: the workspace folder, what its user has set, and asking before a write.
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { ToolResult } from '../../agent';
import type { FileSettings } from '../../agent/toolCall';
import { readerFor } from '../../core/formats';
import { plainCopy } from '../../platform/sharedMemory';
import { runInTurns } from '../../platform/turns';
import { fileNameOf, openDocumentOf, resolvePath } from '../documents/uris';
import { bodyModelFor } from '../files/bodyModel';
import { isMissing } from '../files/fileStats';
import { diskOf, encodingOf, serveFiles } from '../files/uriFiles';
import { writeOutput } from '../files/writeWholeFile';
import { signalOf } from '../notify';
import type { ViewerContext } from '../viewer/viewerContext';
import { readers } from '../workers';
import { currentView } from './currentView';

type Input = Readonly<Record<string, unknown>>;

interface ToolHandlers {
  prepareTool(name: string, input: Input): vscode.PreparedToolInvocation;
  invokeTool(
    name: string,
    input: Input,
    token: vscode.CancellationToken,
  ): Promise<vscode.LanguageModelToolResult>;
}

const WRITING_TOOL = 'convert';
/** The first minor version of VS Code 1 in which a tool may give a picture. */
const PICTURES_FROM = 106;

const pathOf = (uri: vscode.Uri): string => (diskOf(uri) ? uri.fsPath : uri.path);

/** The workspace folder that holds the path; of several that have a relative one, the first. */
async function folderFor(path: unknown): Promise<vscode.Uri | undefined> {
  const folders = vscode.workspace.workspaceFolders?.map(({ uri }) => uri) ?? [];
  if (typeof path !== 'string' || folders.length < 2) return folders.at(0);
  for (const folder of folders) {
    const uri = resolvePath(folder, path);
    const holder = vscode.workspace.getWorkspaceFolder(uri)?.uri;
    if (holder?.toString() === folder.toString() && !(await isMissing(uri))) return folder;
  }
  return folders[0];
}

async function settingsFor(uri: vscode.Uri, context: ViewerContext): Promise<FileSettings> {
  const { overrides, pairings } = context;
  const format = readerFor(uri.path);
  const pairing = format?.sidecar && (await pairings.find(uri));
  const skeleton = pairing?.isChosen ? pairing.uri : format?.stores.bodyParameters && bodyModelFor(uri);
  const document = openDocumentOf(uri);
  const edited = context.c3dDocumentOf?.(uri);
  const unsaved = document?.isDirty
    ? await vscode.workspace.encode(document.getText(), { uri })
    : edited?.hasUnsavedEdits && edited.state.kind === 'read' && edited.state.file?.bytes;
  return {
    overrides: { ...overrides.get(uri), arrayChoice: overrides.arrayFor(uri) },
    encoding: encodingOf(uri),
    skeleton: skeleton?.scheme === uri.scheme ? pathOf(skeleton) : undefined,
    unsaved: unsaved || undefined,
  };
}

async function createFile(uri: vscode.Uri, shared: Uint8Array): Promise<void> {
  if (!(await isMissing(uri))) throw new Error(t`${fileNameOf(uri)} exists.`);
  await writeOutput(uri, await runInTurns(plainCopy(shared)));
}

function resultOf({ data, isError, image }: ToolResult): vscode.LanguageModelToolResult {
  if (isError) throw new Error(JSON.stringify(data));
  const text = new vscode.LanguageModelTextPart(JSON.stringify(data));
  if (!image) return new vscode.LanguageModelToolResult([text]);
  const { LanguageModelDataPart: DataPart } = vscode as {
    LanguageModelDataPart?: { image(data: Uint8Array, mimeType: string): vscode.LanguageModelTextPart };
  };
  if (!DataPart || Number(vscode.version.split('.')[1]) < PICTURES_FROM)
    return refusal(
      'no-pictures',
      `A tool's picture needs VS Code 1.${PICTURES_FROM}.`,
      'Run `mocap render` instead.',
    );
  return new vscode.LanguageModelToolResult([text, DataPart.image(image, 'image/png')]);
}

function refusal(code: string, message: string, next: string): vscode.LanguageModelToolResult {
  return resultOf({ data: { error: { code, message, next } }, isError: true });
}

export function start(context: ViewerContext): ToolHandlers {
  return {
    prepareTool(name, { path, output }) {
      if (name !== WRITING_TOOL) return {};
      const question = t`Write ${String(output)} from ${String(path)}? No file is replaced.`;
      const message = new vscode.MarkdownString().appendText(question);
      return { confirmationMessages: { title: t`Write a motion file`, message } };
    },

    async invokeTool(name, input, token) {
      const signal = signalOf(token);
      const shown = name === 'viewer' ? await currentView(context) : undefined;
      const view = shown && { ...shown.view, path: pathOf(shown.uri) };
      const root = await folderFor(view?.path ?? input.path);
      if (!root)
        return refusal('no-folder', 'No folder is open.', 'Ask the user to open the folder of the files.');
      const isOnDisk = diskOf(root) !== undefined;
      const result = await readers.run(
        (worker) =>
          worker.runAgentTool(
            { name, input, root: pathOf(root), view },
            (file) => settingsFor(vscode.Uri.joinPath(root, file), context),
            signal,
            isOnDisk ? undefined : serveFiles(root),
            isOnDisk ? undefined : (path, bytes) => createFile(root.with({ path }), bytes),
          ),
        // A worker that writes is asked to stop, and not ended, so that it removes its draft.
        { signal: name === WRITING_TOOL ? undefined : signal },
      );
      // A relative path could lead to another folder's file of that name.
      const isAmbiguous = view && !result.isError && (vscode.workspace.workspaceFolders?.length ?? 0) > 1;
      return resultOf(isAmbiguous ? { ...result, data: { ...result.data, file: view.path } } : result);
    },
  };
}
