import { counted, nameList } from '../core/formats/text/phrases';
import type { ReadOptions } from '../core/formats/text/textModel';
import type { Clip } from '../core/model/clip';
import { blockingFiles } from '../platform/blockingFiles';
import { CLIP_EXTENSIONS, ClipLoader, isClipName, type LoadedFile } from '../platform/clipLoader';
import { isFolder, nodeFiles } from '../platform/nodeFiles';
import { reasonOf } from '../platform/reasonOf';
import { type FoundFile, walkFolder } from '../platform/walkFolder';
import type { SavedText } from '../platform/savedText';
import { CommandError } from './exit';
import { findingLine, findingsWithSkeleton } from './findings';
import type { ReadFlags } from './options';
import { showProgress, printNotes } from './terminal';

/** Counts the files that a walk through folders leaves out, so that none vanishes unremarked. */
export class PassedOver {
  /** Those whose names suit a format, and whose content does not. */
  private readonly unrecognized: string[] = [];
  private otherCount = 0;

  /** `named` are the identities of files that are read whatever they hold. */
  constructor(
    private readonly loader: ClipLoader<string>,
    private readonly named: ReadonlySet<string> = new Set(),
  ) {}

  async accepts(file: string): Promise<boolean> {
    if (await this.loader.accepts(file)) return true;
    if (!isClipName(file)) this.otherCount++;
    else if (!this.named.has(await blockingFiles.identify(file))) this.unrecognized.push(file);
    return false;
  }

  printNotes(): void {
    const { unrecognized, otherCount } = this;
    const parts = [
      unrecognized.length > 0 &&
        `${counted(unrecognized.length, 'file')} with no motion that can be read (${nameList(unrecognized)})`,
      otherCount > 0 && `${counted(otherCount, 'file')} of another type`,
    ].filter(Boolean);
    if (parts.length > 0) printNotes([`mocap: passed over ${parts.join(' and ')}`]);
  }
}

/** The motion files at and below the paths, in name order, each once however many links lead to it. */
export async function findInputs(
  paths: readonly string[],
  loader: ClipLoader<string>,
): Promise<FoundFile<string>[]> {
  const inputs: FoundFile<string>[] = [];
  const seen = new Set<string>();
  const passedOver = new PassedOver(
    loader,
    new Set(await Promise.all(paths.map((path) => blockingFiles.identify(path)))),
  );
  for (const path of paths) {
    if (await isFolder(path)) {
      for await (const input of walkFolder(blockingFiles, path, (file) => passedOver.accepts(file), seen))
        inputs.push(input);
    } else {
      const identity = await blockingFiles.identify(path);
      if (!seen.has(identity)) inputs.push({ file: path, path: '' });
      seen.add(identity);
    }
  }
  passedOver.printNotes();
  if (inputs.length === 0)
    printNotes([`mocap: found no motion files (${CLIP_EXTENSIONS.join(', ')}) in ${paths.join(', ')}`]);
  return inputs;
}

/** A skeleton that the user names has to be readable, whichever files turn out to need it. */
export async function createLoader({ skeleton, encoding, item }: ReadFlags): Promise<ClipLoader<string>> {
  const loader = new ClipLoader(blockingFiles, { skeleton, encoding, item });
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
  for (const [index, { file, failure }] of inputs.entries()) {
    if (inputs.length > 1) showProgress(`Reading file ${index + 1} of ${inputs.length}`);
    yield failure ? { file, failure, problems: [] } : await loader.load(file);
  }
  showProgress('');
}

/** How to read a loaded text again. */
export function readOptionsOf({ file, skeleton }: LoadedFile<string>, { bytes }: SavedText): ReadOptions {
  const skeletonClip = skeleton?.clip?.kind === 'skeleton' ? skeleton.clip : undefined;
  return { fileName: nodeFiles.nameOf(file), skeletonClip, sizeHint: bytes.length };
}

/** One file's clip, to be measured. Its errors are told; `noMotion` begins the message for a file without one. */
export async function loadClip(file: string, flags: ReadFlags, noMotion: string): Promise<Clip> {
  const loaded = await (await createLoader(flags)).load(file);
  const { clip } = loaded;
  printNotes(
    findingsWithSkeleton(loaded)
      .filter(({ severity, code }) => !clip || severity === 'error' || code === 'implausible-unit')
      .map(findingLine),
  );
  if (!clip) throw new CommandError(`${noMotion} in ${file}`);
  if (lacksItem(loaded)) throw new CommandError(`${file} has no item ${flags.item}`);
  if (clip.kind === 'markers' && clip.item && flags.item === undefined)
    printNotes([`mocap: ${file} holds ${clip.item.count} clips and this is item 0; --item chooses another`]);
  return clip;
}
