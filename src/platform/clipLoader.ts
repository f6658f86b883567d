import { t } from '@vscode/l10n';
import { readC3d } from '../core/formats/c3d/readC3d';
import { TEXT_FORMATS, textFormatFor } from '../core/formats/registry';
import { decodeChunks, decoderFor } from '../core/formats/text/encoding';
import { SNIFFED_CHARACTERS } from '../core/formats/text/textModel';
import { looksLikeTrc, TrcReader } from '../core/formats/trc/trcReader';
import type { Clip } from '../core/model/clip';
import type { Problem } from '../core/model/problem';
import type { FileAccess } from './fileAccess';
import { createSkeletonSearch } from './skeletonSearch';

const C3D_EXTENSION = '.c3d';
const TRC_EXTENSION = '.trc';
const ARRAY_EXTENSIONS = ['.npy', '.npz'];
export const CLIP_EXTENSIONS = [
  ...TEXT_FORMATS.map(({ extension }) => extension),
  C3D_EXTENSION,
  TRC_EXTENSION,
  ...ARRAY_EXTENSIONS,
];

/** Loading its inflater takes as long as reading a short clip, and every thread would do so. */
const loadArrayReader = (): Promise<typeof import('../core/formats/arrays/readArrays')> =>
  import('../core/formats/arrays/readArrays');

export function isArrayName(fileName: string): boolean {
  return ARRAY_EXTENSIONS.some((extension) => fileName.toLowerCase().endsWith(extension));
}

export function isTrcName(fileName: string): boolean {
  return fileName.toLowerCase().endsWith(TRC_EXTENSION);
}

export function isClipName(fileName: string): boolean {
  return CLIP_EXTENSIONS.some((extension) => fileName.toLowerCase().endsWith(extension));
}

export interface ReadProgress {
  /** Of the file's bytes, from 0 to 1. */
  readonly share: number;
  /** The frames read so far, if any. */
  readonly peek: () => Clip | undefined;
}

export interface LoadOptions<Location> {
  /** For texts without a byte-order mark, and for the strings in a C3D. The default is UTF-8. */
  readonly encoding?: string;
  /** The skeleton for every file that needs one, in place of a search. */
  readonly skeleton?: Location;
  /** Which clip of a file that holds several, from 0. */
  readonly item?: number;
  /** Ends the reading of a text at its next chunk, with a `failure`. */
  readonly signal?: AbortSignal;
  /** Called after each chunk of a text, but for a skeleton's and the last. */
  readonly onProgress?: (progress: ReadProgress) => void;
}

export interface LoadedFile<Location> {
  readonly file: Location;
  /** Absent if nothing in the file is usable. */
  readonly clip?: Clip;
  readonly problems: readonly Problem[];
  /** Why the file could not be read at all. */
  readonly failure?: Error;
  /** The file that supplied the skeleton, with its own problems. */
  readonly skeleton?: LoadedFile<Location>;
}

/** Reads clips from files. One loader serves one job: it remembers the skeletons that motions share. */
export class ClipLoader<Location> {
  private readonly skeletons = new Map<string, LoadedFile<Location>>();
  private readonly searchSkeleton: (motion: Location) => Promise<Location | undefined>;

  constructor(
    private readonly files: FileAccess<Location>,
    private readonly options: LoadOptions<Location> = {},
  ) {
    this.searchSkeleton = createSkeletonSearch(files);
  }

  /** Never rejects: see `failure`. */
  async load(file: Location): Promise<LoadedFile<Location>> {
    try {
      return await this.read(file);
    } catch (error) {
      return { file, problems: [], failure: error instanceof Error ? error : new Error(String(error)) };
    }
  }

  /** Whether a file met in a folder is a clip. One that cannot be opened counts if its name settles it. */
  async accepts(file: Location): Promise<boolean> {
    const fileName = this.files.nameOf(file);
    if (isArrayName(fileName)) return this.acceptsArray(file).catch(() => false);
    const recognizes = isTrcName(fileName) ? looksLikeTrc : textFormatFor(fileName)?.recognizes;
    if (!recognizes) return isClipName(fileName);
    try {
      for await (const chunk of (await this.files.stream(file)).chunks) {
        return recognizes(
          decoderFor(chunk, this.options.encoding).decode(chunk.subarray(0, SNIFFED_CHARACTERS)),
        );
      }
      return false;
    } catch {
      return false;
    }
  }

  private async acceptsArray(file: Location): Promise<boolean> {
    const { holdsMotion, mayHoldMotion } = await loadArrayReader();
    for await (const chunk of (await this.files.stream(file)).chunks) {
      if (!mayHoldMotion(chunk)) return false;
      break;
    }
    return holdsMotion(await this.files.readBytes(file));
  }

  private async read(file: Location): Promise<LoadedFile<Location>> {
    const fileName = this.files.nameOf(file);
    if (fileName.toLowerCase().endsWith(C3D_EXTENSION)) {
      const { trial, problems } = readC3d(await this.files.readBytes(file), {
        encoding: this.options.encoding,
      });
      return { file, clip: trial, problems };
    }
    if (isArrayName(fileName)) {
      const { readArrays } = await loadArrayReader();
      const { trial, problems } = readArrays(await this.files.readBytes(file), { item: this.options.item });
      return { file, clip: trial, problems };
    }
    if (isTrcName(fileName)) {
      const reader = await this.feed(
        file,
        () => new TrcReader(),
        () => undefined,
      );
      const { trial, problems } = reader.finish();
      return { file, clip: trial, problems };
    }
    const format = textFormatFor(fileName);
    if (!format) throw new Error(t`its name ends in none of ${CLIP_EXTENSIONS.join(', ')}`);
    const skeleton = format.needsSkeleton ? await this.loadSkeletonOf(file) : undefined;
    const skeletonClip = skeleton?.clip?.kind === 'skeleton' ? skeleton.clip : undefined;
    const reader = await this.feed(
      file,
      (sizeHint) => format.createReader({ fileName, skeletonClip, sizeHint }),
      format.id === 'asf' ? undefined : (unfinished) => unfinished.peek(),
    );
    const { clip, problems } = reader.finish();
    return { file, clip: clip.skeleton.joints.length > 0 ? clip : undefined, problems, skeleton };
  }

  /** Pushes a file's text into the reader that `create` makes for its size. */
  private async feed<Reader extends { push(text: string): void }>(
    file: Location,
    create: (byteCount: number) => Reader,
    /** Without it, no progress is told. */
    peek?: (reader: Reader) => Clip | undefined,
  ): Promise<Reader> {
    const { encoding, signal, onProgress } = this.options;
    // An unknown encoding throws here, before a stream is left open.
    const decode = decodeChunks(encoding, (text) => reader.push(text));
    const { byteCount, chunks } = await this.files.stream(file);
    const reader = create(byteCount);
    let bytesRead = 0;
    for await (const chunk of chunks) {
      signal?.throwIfAborted();
      decode(chunk);
      bytesRead += chunk.length;
      if (peek && bytesRead < byteCount)
        onProgress?.({ share: bytesRead / byteCount, peek: () => peek(reader) });
    }
    decode();
    return reader;
  }

  private async loadSkeletonOf(motion: Location): Promise<LoadedFile<Location> | undefined> {
    const file = this.options.skeleton ?? (await this.searchSkeleton(motion));
    if (file === undefined) return undefined;
    const identity = await this.files.identify(file);
    const skeleton = this.skeletons.get(identity) ?? (await this.load(file));
    this.skeletons.set(identity, skeleton);
    return skeleton;
  }
}
