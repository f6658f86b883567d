import { t } from '@vscode/l10n';
import {
  extensionsOf,
  isSidecar,
  READABLE,
  readerFor,
  type ReadableFormat,
  readersFor,
} from '../core/formats';
import type { ByteSource, FolderEntry, Opened, ReadContext } from '../core/formats/format';
import type { FindBodyModel } from '../core/formats/smpl/bodyModel';
import type { Problem } from '../core/model/problem';
import type { BodyModels } from './bodyModels';
import type { FileAccess } from './fileAccess';
import { SideFiles } from './sideFiles';

export const CLIP_EXTENSIONS = extensionsOf(READABLE);

const MAX_LEVELS_ABOVE = 3;

export function isClipName(fileName: string): boolean {
  return readerFor(fileName) !== undefined;
}

export interface LoadOptions<Location> extends Omit<ReadContext, 'sidecar'> {
  /** The sidecar for every file that needs one, in place of a search. Any other file or folder is a `bodyModel`. */
  readonly skeleton?: Location;
  /** The user's model for SMPL parameters: a file, or a folder to choose from. */
  readonly bodyModel?: Location;
}

/** What one file of a job is read for, in place of the job's options. */
export type ReadChoice = Pick<ReadContext, 'item' | 'arrayChoice' | 'withSkin'>;

export interface LoadedFile<Location> extends Opened {
  readonly file: Location;
  /** Why the file could not be read at all. */
  readonly failure?: Error;
  /** The sidecar that supplied the skeleton, with its own problems. */
  readonly skeleton?: LoadedFile<Location>;
  /** The body model that was used, or else what the user named as one. It is no sidecar, and is never copied. */
  readonly bodyModel?: Location;
  /** The buffers and images that the file names and the reader asked for, be they there or not. */
  readonly sideFiles?: readonly Location[];
}

export function unreadFile<Location>(file: Location, error: unknown): LoadedFile<Location> {
  return { file, problems: [], failure: error instanceof Error ? error : new Error(String(error)) };
}

/** Says that the file lacks the item that was asked for. Its clip is then a stand-in. */
export function missingItemOf(problems: readonly Problem[]): Problem | undefined {
  return problems.find(({ code }) => code === 'array-item' || code === 'scene-item');
}

/** The clips of one array share their axes, and one that lies or tumbles shows little of which is up. */
async function withBatchUp({ batchSample, ...opened }: Opened): Promise<Opened> {
  if (!batchSample || !opened.clip) return opened;
  const { placeClip } = await import('../core/analysis/placement/placeClip');
  return { ...opened, clip: { ...opened.clip, up: { ...placeClip(batchSample).up, isShared: true } } };
}

/** Finds the sidecars of many files, listing each folder once. Undefined for a file that needs none or has none. */
export function createSkeletonSearch<Location>(
  files: FileAccess<Location>,
): (motion: Location, format?: ReadableFormat) => Promise<Location | undefined> {
  const listings = new Map<string, Promise<FolderEntry[]>>();
  const list = (folder: Location): Promise<FolderEntry[]> => {
    const listing = listings.get(String(folder)) ?? files.list(folder);
    listings.set(String(folder), listing);
    return listing;
  };
  return async (motion, format = readerFor(files.nameOf(motion))) => {
    const folder = files.parent(motion);
    if (folder === undefined) return undefined;
    const found = await format?.sidecar?.find<Location>(files.nameOf(motion), folder, { ...files, list });
    return found && files.child(found.folder, found.name);
  };
}

/** Reads clips from files. One loader serves one job: it remembers the sidecars that motions share. */
export class ClipLoader<Location> {
  private readonly sidecars = new Map<string, LoadedFile<Location>>();
  private readonly nearby = new Map<string, Promise<Uint8Array[] | undefined>>();
  private readonly searchSidecar: ReturnType<typeof createSkeletonSearch<Location>>;
  private bodyModels?: Promise<BodyModels<Location>>;

  constructor(
    private readonly files: FileAccess<Location>,
    private readonly options: LoadOptions<Location> = {},
  ) {
    this.searchSidecar = createSkeletonSearch(files);
  }

  /** Never rejects: see `failure`. */
  load(file: Location, choice?: ReadChoice): Promise<LoadedFile<Location>> {
    return this.read(file, { ...this.options, ...choice });
  }

  private async read(file: Location, context: ReadContext): Promise<LoadedFile<Location>> {
    try {
      const candidates = readersFor(this.files.nameOf(file));
      // A file that was asked for is read even if no probe knows it, so that its problems say what is wrong.
      const format = (candidates.length > 1 && (await this.probe(file))) || candidates[0];
      const codec = await format?.load();
      if (!codec?.read) throw new Error(t`its name ends in none of ${CLIP_EXTENSIONS.join(', ')}`);
      const skeleton = format.sidecar && (await this.loadSidecar(file, format));
      const sideFiles = new SideFiles(this.files, file);
      const source = { ...this.sourceOf(file), sideFile: (path: string) => sideFiles.read(path) };
      const opened = await this.withBodyModel(
        await withBatchUp(await codec.read(source, { ...context, sidecar: skeleton?.clip })),
        context,
      );
      return { file, ...opened, skeleton, ...(sideFiles.asked.length > 0 && { sideFiles: sideFiles.asked }) };
    } catch (error) {
      return unreadFile(file, error);
    }
  }

  private namedSidecar(): Location | undefined {
    const { skeleton } = this.options;
    return skeleton !== undefined && isSidecar(readerFor(this.files.nameOf(skeleton))) ? skeleton : undefined;
  }

  private namedBodyModel(): Location | undefined {
    return this.options.bodyModel ?? (this.namedSidecar() === undefined ? this.options.skeleton : undefined);
  }

  private models(location: Location): Promise<BodyModels<Location>> {
    this.bodyModels ??= import('./bodyModels').then(({ BodyModels }) => new BodyModels(this.files, location));
    return this.bodyModels;
  }

  private async withBodyModel(
    opened: Opened,
    { withSkin }: ReadContext,
  ): Promise<Omit<LoadedFile<Location>, 'file'>> {
    const bodyModel = this.namedBodyModel();
    if (bodyModel === undefined) return opened;
    const hasBody = opened.clip?.kind === 'skeleton' && opened.clip.smpl;
    return {
      bodyModel,
      ...(hasBody ? await (await this.models(bodyModel)).apply(opened, withSkin) : opened),
    };
  }

  readonly findBodyModel: FindBodyModel = async (body) => {
    const location = this.namedBodyModel();
    return location === undefined ? undefined : (await this.models(location)).find(body);
  };

  /** Whether a file met in a folder is a clip. One that cannot be opened counts if its name settles it. */
  async accepts(file: Location): Promise<boolean> {
    return (await this.probe(file)) !== undefined;
  }

  /** The format that a file's content shows, among those that its name allows. */
  async probe(file: Location): Promise<ReadableFormat | undefined> {
    for (const format of readersFor(this.files.nameOf(file))) {
      const { probe } = await format.load();
      if (!probe || (await probe(this.sourceOf(file), this.options).catch(() => false))) return format;
    }
    return undefined;
  }

  private sourceOf(file: Location): ByteSource {
    const { files } = this;
    return {
      name: files.nameOf(file),
      stream: () => files.stream(file),
      bytes: () => files.readBytes(file),
      filesNearby: (names) => this.filesNearby(file, names),
    };
  }

  /** The thousands of files in a folder mostly ask for the same ones. */
  private async filesNearby(
    file: Location,
    names: readonly string[],
    levelsLeft = MAX_LEVELS_ABOVE,
  ): Promise<Uint8Array[] | undefined> {
    const { files } = this;
    const folder = files.parent(file);
    if (folder === undefined || levelsLeft < 0) return undefined;
    const key = JSON.stringify([await files.identify(folder), names]);
    const reading =
      this.nearby.get(key) ??
      Promise.all(names.map((name) => files.readBytes(files.child(folder, name)))).catch(() => undefined);
    this.nearby.set(key, reading);
    return (await reading) ?? this.filesNearby(folder, names, levelsLeft - 1);
  }

  private async loadSidecar(
    motion: Location,
    format: ReadableFormat,
  ): Promise<LoadedFile<Location> | undefined> {
    const { encoding, signal } = this.options;
    const named = this.namedSidecar();
    const serves = named !== undefined && readerFor(this.files.nameOf(named)) === format.sidecar?.format;
    const file = serves ? named : await this.searchSidecar(motion, format);
    if (file === undefined) return undefined;
    const identity = await this.files.identify(file);
    const sidecar = this.sidecars.get(identity) ?? (await this.read(file, { encoding, signal }));
    this.sidecars.set(identity, sidecar);
    return sidecar;
  }
}
