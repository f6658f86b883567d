import { Console } from 'node:console';
import { resolve } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { Command } from 'commander';
import { name, version } from '../../../package.json';
import type { ToolResult } from '../../agent';
import { ConfinedFolder } from '../../platform/confinedFolder';
import { isFolder, nodeFiles } from '../../platform/nodeFiles';
import { serve } from '../../platform/workerCalls';
import { WorkerPool } from '../../platform/workerPool';
import { createOutput } from '../../platform/writeWhole';
import { usageError } from '../exit';

const WORKER_COMMAND = 'mcp-worker';
/** Leaves a cancelled worker that writes the time to remove its draft. */
const GRACE_MILLISECONDS = 3000;
/** An agent can take this long between its calls. */
const IDLE_MILLISECONDS = 60_000;
const INSTRUCTIONS =
  'Tools for the motion capture files in one folder. Start with inspect on the path ".". Frame indices count from 0.';

function resultOf({ data, isError, image }: ToolResult): CallToolResult {
  const text = { type: 'text', text: JSON.stringify(data) } as const;
  if (!image) return { content: [text], structuredContent: data, isError };
  // No structured content: a client may show that in place of the rest, and so drop the picture.
  return {
    content: [text, { type: 'image', mimeType: 'image/png', data: Buffer.from(image).toString('base64') }],
  };
}

/** The worker's side of a call. */
async function callTool(
  root: string,
  name: string,
  input: unknown,
  signal: AbortSignal,
): Promise<ToolResult> {
  const { runTool, TOOLS } = await import('../../agent');
  const [tool] = TOOLS.filter((each) => each.name === name);
  return runTool(tool, input, { folder: await ConfinedFolder.at(root, nodeFiles, createOutput), signal });
}

/** Serves until stdin ends. */
async function mcp(path: string): Promise<void> {
  if (!(await isFolder(path))) throw usageError(`${path} is not a folder`);
  const root = resolve(path);
  const { failureOf, listTools, TOOLS } = await import('../../agent');
  const sdk = await import('./libraries');
  // Not the SDK's `McpServer`, which checks inputs itself: its errors would differ from the editor's.
  const server = new sdk.Server(
    { name, version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler(sdk.ListToolsRequestSchema, () => ({
    tools: listTools(TOOLS).map(({ writes, ...tool }) => ({
      ...tool,
      annotations: { readOnlyHint: !writes, destructiveHint: false, openWorldHint: false },
    })),
  }));
  // On a thread, a file that takes all memory or never ends costs just its call. One call at a time, so that memory
  // holds one call's clips.
  const pool = new WorkerPool<{ callTool: typeof callTool }>({
    size: 1,
    script: __filename,
    argv: [WORKER_COMMAND],
    idleMilliseconds: IDLE_MILLISECONDS,
  });
  const calls = new Set<Promise<ToolResult>>();
  process.stdin.once('end', () => void Promise.all(calls).then(() => pool.dispose()));
  server.setRequestHandler(sdk.CallToolRequestSchema, async ({ params }, { signal }) => {
    const tool = TOOLS.find((each) => each.name === params.name);
    if (tool) {
      const call = pool
        .run((worker) => worker.callTool(root, tool.name, params.arguments, signal), {
          signal,
          graceMilliseconds: tool.writes ? GRACE_MILLISECONDS : 0,
        })
        .catch(failureOf)
        .finally(() => calls.delete(call));
      calls.add(call);
      return resultOf(await call);
    }
    const names = TOOLS.map((each) => each.name).join(', ');
    throw new sdk.McpError(sdk.ErrorCode.InvalidParams, `There is no such tool. The tools are ${names}.`);
  });
  await server.connect(new sdk.StdioServerTransport());
}

export function addMcp(program: Command): void {
  program
    .command('mcp')
    .description('serve tools for coding agents on stdin and stdout, by the Model Context Protocol')
    .argument('[folder]', 'the one folder that the tools can read and add files to', '.')
    .addHelpText('after', '\nExample:\n  mocap mcp captures/')
    .action(mcp);
  if (isMainThread) return;
  program.command(WORKER_COMMAND).action(() => {
    // Stdout carries the protocol, and a library may log as it reads.
    globalThis.console = new Console(process.stderr);
    serve({ callTool });
  });
}
