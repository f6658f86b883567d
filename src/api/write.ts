import { requireClip, type Source } from '../app/open';
import { withFilesRead } from '../app/operationFiles';
import { save, type SaveOptions } from '../app/save';
import { writerFor } from '../core/formats';
import type { ExportOptions } from '../core/formats/writing/exporter';
import { ownBytes } from '../core/formats/writing/chunks';
import type { Clip, SkeletonClip } from '../core/model/clip';
import type { Skeleton } from '../core/model/skeleton';
import { fileOf, originOf, type Reading } from './read';

export interface ExportedFile {
  /** The file's content, made as it is read, and to be read once. `writeFile` of `node:fs/promises` takes it. */
  readonly pieces: Iterable<Uint8Array>;
  /** Sentences on what the format cannot hold, and on guesses that the result rests on. */
  readonly notes: readonly string[];
}

/** By skeleton, so that an operation which changes just the motion keeps the target, and any other drops it. */
const targets = new WeakMap<Skeleton, Pick<Source, 'template' | 'encoding' | 'findBodyModel'>>();

/** A retargeted clip, which `exportClip` writes as `mocap retarget` does. */
export function withTarget(clip: SkeletonClip, target: Clip): SkeletonClip {
  const file = fileOf(target);
  if (!file) return clip;
  const { bytes, encoding, findBodyModel } = file;
  // A copy, as the skeleton can be the source's own.
  const skeleton = { ...clip.skeleton };
  targets.set(skeleton, { template: { clip: target, bytes }, encoding, findBodyModel });
  return { ...clip, skeleton };
}

async function saveAs(source: Source, fileName: string, options: SaveOptions): Promise<ExportedFile> {
  const { chunks, notes } = await save(source, fileName.replace(/^.*[/\\]/, ''), options);
  return { pieces: ownBytes(chunks), notes: notes.map(({ message }) => message) };
}

/** Makes a fresh file in the format that `fileName` gives. Rejects with `Refusal` if that cannot hold the clip. */
export function exportClip(clip: Clip, fileName: string, options: ExportOptions = {}): Promise<ExportedFile> {
  const target = clip.kind === 'skeleton' ? targets.get(clip.skeleton) : undefined;
  const encoding = options.encoding ?? target?.encoding;
  return saveAs({ name: '', clip, ...target, encoding }, fileName, options);
}

/**
 * What `mocap convert` writes for a file that was read, after `options.operations`. In the file's own format that is its
 * bytes, changed just where the operations need it. Rejects with `Refusal`.
 */
export async function saveClip(
  reading: Reading,
  fileName: string,
  options: SaveOptions = {},
): Promise<ExportedFile> {
  const { opened, files, withSkin } = originOf(reading);
  const { clip } = opened;
  const lacksSkin = clip?.kind === 'skeleton' && clip.meshCount && !clip.skin;
  const source = lacksSkin && writerFor(fileName)?.stores.skin ? await withSkin() : opened;
  const read = requireClip(source);
  const operations = await withFilesRead(options.operations ?? [], read.clip, files);
  return saveAs(read, fileName, { ...options, operations });
}
