import type { ToolResult } from '../../agent';
import type { FileSettings, View } from '../../agent/toolCall';
import { ownBytes } from '../../core/formats/writing/chunks';
import { ConfinedFolder, type CreateFile } from '../../platform/confinedFolder';
import { disk } from '../../platform/node/disk';
import { shareJoined } from '../../platform/sharedMemory';
import { type FileRequest, workerFiles } from '../../platform/workerFiles';

export interface ToolRequest {
  readonly name: string;
  readonly input: unknown;
  /** The workspace folder's path. */
  readonly root: string;
  readonly view?: View;
}

/** `request` and `create` are given for a folder that just the host reaches. */
export async function runAgentTool(
  { name, input, root, view }: ToolRequest,
  settingsFor: (file: string) => Promise<FileSettings>,
  signal: AbortSignal,
  request?: FileRequest,
  create?: (path: string, bytes: Uint8Array) => Promise<void>,
): Promise<ToolResult> {
  // Imported lazily: most workers run no tool.
  const { EDITOR_TOOLS, runTool } = await import('../../agent');
  const createFile: CreateFile = async (path, chunks, sources) =>
    create ? create(path, shareJoined([...ownBytes(chunks)])) : disk?.createOutput(path, chunks, sources);
  const folder = await ConfinedFolder.at(root, workerFiles(request), createFile);
  const [tool] = EDITOR_TOOLS.filter((each) => each.name === name);
  return runTool(tool, input, { folder, settingsFor, view, signal });
}
