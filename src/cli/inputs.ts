import { CLIP_EXTENSIONS, ClipLoader, type LoadedFile } from '../platform/clipLoader';
import { isFolder, nodeFiles } from '../platform/nodeFiles';
import { CommandError, reasonOf } from './exit';
import type { ReadFlags } from './options';
import { showProgress, tell } from './terminal';

/** A file to read, or a folder that could not be listed. */
interface Input {
  readonly file: string;
  readonly failure?: Error;
}

/** The motion files at and below the paths, in name order, each once however many links lead to it. */
async function findInputs(paths: readonly string[], loader: ClipLoader<string>): Promise<Input[]> {
  const inputs: Input[] = [];
  const seen = new Set<string>();
  async function visit(path: string, folder: boolean): Promise<void> {
    const identity = await nodeFiles.identify(path);
    if (seen.has(identity)) return;
    seen.add(identity);
    if (!folder) return void inputs.push({ file: path });
    const entries = await nodeFiles
      .list(path)
      .catch((failure: Error) => void inputs.push({ file: path, failure }));
    for (const { name, isFolder } of entries?.sort((a, b) => (a.name < b.name ? -1 : 1)) ?? []) {
      // Hidden entries belong to tools: `.git`, or the `._walk.bvh` that macOS leaves beside a copy.
      if (name.startsWith('.')) continue;
      const child = nodeFiles.child(path, name);
      if (isFolder || (await loader.accepts(child))) await visit(child, isFolder);
    }
  }
  for (const path of paths) await visit(path, await isFolder(path));
  return inputs;
}

/** A skeleton that the user names has to be readable, whichever files turn out to need it. */
export async function createLoader({ skeleton, encoding, item }: ReadFlags): Promise<ClipLoader<string>> {
  const loader = new ClipLoader(nodeFiles, { skeleton, encoding, item });
  const failure = skeleton === undefined ? undefined : (await loader.load(skeleton)).failure;
  if (failure) throw new CommandError(`cannot read ${skeleton}: ${reasonOf(failure)}`);
  return loader;
}

/** Whether the clip is a stand-in for an item that the file lacks. */
export function lacksItem({ problems }: LoadedFile<string>): boolean {
  return problems.some(({ code }) => code === 'array-item');
}

/** One file at a time, so that memory holds one clip. */
export async function* loadInputs(
  paths: readonly string[],
  flags: ReadFlags,
): AsyncGenerator<LoadedFile<string>> {
  const loader = await createLoader(flags);
  const inputs = await findInputs(paths, loader);
  if (inputs.length === 0)
    tell([`mocap: found no motion files (${CLIP_EXTENSIONS.join(', ')}) in ${paths.join(', ')}`]);
  for (const [index, { file, failure }] of inputs.entries()) {
    if (inputs.length > 1) showProgress(`Reading file ${index + 1} of ${inputs.length}`);
    yield failure ? { file, failure, problems: [] } : await loader.load(file);
  }
  showProgress('');
}
