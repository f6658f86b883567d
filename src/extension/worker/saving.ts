// Saving and C3D edits on a worker. The bytes that come back are in shared memory.
import type { Note } from '../../app/notes';
import type { Source } from '../../app/open';
import { retargetSource, targetOf } from '../../app/retarget';
import { save, type Saved, type SaveOptions } from '../../app/save';
import { transform } from '../../app/transform';
import { needsSkeleton, whyNotFrom, WRITABLE } from '../../core/formats';
import { ownBytes } from '../../core/formats/writing/chunks';
import type { Overrides } from '../../core/model/clipBase';
import { Refusal } from '../../core/model/refusal';
import { runAtOnce } from '../../core/model/slices';
import type { OperationRequest } from '../../core/operations';
import type { DocumentEdit } from '../../core/operations/editC3d';
import { hasKnownBones } from '../../core/operations/fit/jointTree';
import type { JointMap } from '../../core/operations/retarget/jointMap';
import { ClipLoader } from '../../platform/clipLoader';
import { disk } from '../../platform/node/disk';
import type { Disk } from '../../platform/platform';
import { clipFrom, shareClip, type SharedClip, shareJoined } from '../../platform/sharedMemory';

export interface SharedSource extends Omit<Source, 'clip' | 'sidecar' | 'bytes' | 'findBodyModel'> {
  readonly clip: SharedClip;
  readonly sidecar?: SharedClip;
  /** The file's bytes, or its path on this machine's disk. Without it nothing is patched. */
  readonly content?: Uint8Array | string;
  /** The user's body model, or folder of them, on this machine's disk. */
  readonly bodyModelPath?: string;
  /** The skeleton or character that is saved, with this clip's motion. */
  readonly target?: { readonly source: SharedSource; readonly map?: JointMap };
}

function requireDisk(): Disk {
  if (!disk) throw new Error('This platform has no disk.');
  return disk;
}

function sourceFrom({ clip, sidecar, content, bodyModelPath, ...rest }: SharedSource): Source {
  const bytes = async (): Promise<Uint8Array> =>
    typeof content === 'string' ? requireDisk().files.readBytes(content) : new Uint8Array(content ?? []);
  return {
    ...rest,
    clip: clipFrom(clip),
    sidecar: sidecar && clipFrom(sidecar),
    findBodyModel:
      bodyModelPath === undefined
        ? undefined
        : new ClipLoader(requireDisk().files, { bodyModel: bodyModelPath }).findBodyModel,
    bytes: content ? bytes : undefined,
  };
}

function retargetedFrom({ target, ...shared }: SharedSource): { result: Source; notes: Note[] } {
  const source = sourceFrom(shared);
  return target
    ? retargetSource(source, targetOf(sourceFrom(target.source), target.map))
    : { result: source, notes: [] };
}

async function saveShared(shared: SharedSource, name: string, options: SaveOptions): Promise<Saved> {
  const { result, notes } = retargetedFrom(shared);
  const saved = await save(result, name, options);
  return { ...saved, notes: [...notes, ...saved.notes] };
}

/** The ids of the formats to offer for a source that was read from a file with this extension. */
export async function formatsFor(shared: SharedSource, extension: string): Promise<string[]> {
  const source = retargetedFrom({ ...shared, content: undefined }).result;
  const ids: string[] = [];
  const lacksBones = source.clip.kind === 'markers' && !hasKnownBones(source.clip);
  const suited = WRITABLE.filter(
    (format) => !whyNotFrom(format, extension) && !(lacksBones && needsSkeleton(format)),
  );
  for (const { id, extensions, writing } of suited) {
    try {
      // A writer refuses before it makes any chunk.
      if (writing.isSelective) await save(source, `clip${extensions[0]}`, { removeBaseline: false });
      ids.push(id);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return ids;
}

/** The output is no more readable than the files and folders at `inputPaths`. */
export async function saveToDisk(
  source: SharedSource,
  name: string,
  options: SaveOptions,
  { path, inputPaths }: { readonly path: string; readonly inputPaths: readonly string[] },
  signal?: AbortSignal,
): Promise<readonly Note[]> {
  const { chunks, notes } = await saveShared(source, name, options);
  function* untilCancelled(): Generator<string | Uint8Array> {
    for (const chunk of chunks) {
      signal?.throwIfAborted();
      yield chunk;
    }
  }
  await requireDisk().writeOutput(path, untilCancelled(), inputPaths);
  return notes;
}

export async function saveToMemory(
  source: SharedSource,
  name: string,
  options: SaveOptions,
): Promise<{ bytes: Uint8Array; notes: readonly Note[] }> {
  const { chunks, notes } = await saveShared(source, name, options);
  return { bytes: shareJoined([...ownBytes(chunks)]), notes };
}

/** Gives no result if nothing would change. */
export async function tryOperation(
  shared: SharedClip,
  request: OperationRequest,
): Promise<{ result?: SharedClip; notes: readonly string[] }> {
  const before = clipFrom(shared);
  const { clip, notes = [] } = (await transform(before, [request])).change;
  return { result: clip === before ? undefined : runAtOnce(shareClip(clip)), notes };
}

export async function joinClips(
  shared: readonly SharedSource[],
  blendSeconds?: number,
): Promise<{ source: SharedSource; notes: string[] }> {
  const { joinSources } = await import('../../app/join');
  const { result, notes } = joinSources(shared.map(sourceFrom), blendSeconds);
  const [{ name, encoding, bodyModelPath }] = shared;
  return {
    source: { name, encoding, bodyModelPath, clip: runAtOnce(shareClip(result.clip)) },
    notes: notes.map(({ message }) => message),
  };
}

/** Gives no bytes if nothing changed. */
export async function editC3d(
  shared: Uint8Array,
  edits: readonly DocumentEdit[],
  encoding: string,
  overrides?: Overrides,
): Promise<{ bytes?: Uint8Array; notes: readonly string[] }> {
  const { applyEdits } = await import('../../core/operations/editC3d');
  const before = new Uint8Array(shared);
  const { bytes, notes } = applyEdits(before, edits, encoding, overrides);
  return { bytes: bytes === before ? undefined : shareJoined([bytes]), notes };
}
