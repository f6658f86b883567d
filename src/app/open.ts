import { t } from '@vscode/l10n';
import type { Template } from '../core/formats/writing/exporter';
import type { FindBodyModel } from '../core/formats/smpl/bodyModel';
import type { Clip } from '../core/model/clip';
import type { Overrides } from '../core/model/clipBase';
import { withEvenSteps } from '../core/model/evenSteps';
import { withOverrides } from '../core/model/overrides';
import { Refusal } from '../core/model/refusal';
import {
  ClipLoader,
  type LoadedFile,
  type LoadOptions,
  missingItemOf,
  type ReadChoice,
} from '../platform/clipLoader';
import type { FileAccess } from '../platform/fileAccess';

export interface OpenOptions<Location> extends LoadOptions<Location> {
  /** Their item serves where `item` is absent. */
  readonly overrides?: Overrides;
}

/** A clip with what it was read from: all that saving needs. */
export interface Source {
  /** The file's, without folders. */
  readonly name: string;
  /** With `overrides` applied. */
  readonly clip: Clip;
  readonly overrides?: Overrides;
  readonly encoding?: string;
  /** What the format's sidecar gave. */
  readonly sidecar?: Clip;
  /** The buffers and images that the file names, as far as they were looked for. */
  readonly sideFiles?: readonly unknown[];
  readonly findBodyModel?: FindBodyModel;
  /** The file's content. Without it nothing is patched. */
  readonly bytes?: () => Promise<Uint8Array>;
  readonly template?: Template;
}

export interface OpenedFile<Location> extends LoadedFile<Location>, Omit<Source, 'clip' | 'sideFiles'> {}

/** Opens the files of one job, which share their sidecars. */
export class Opener<Location> {
  private readonly loader: ClipLoader<Location>;

  constructor(
    private readonly files: FileAccess<Location>,
    private readonly options: OpenOptions<Location> = {},
  ) {
    this.loader = new ClipLoader(files, options);
  }

  /** The user's rate, unit and up axis go into the clip here, and later code reads the clip. Never rejects: see `failure`. */
  async open(file: Location, choice: ReadChoice = {}): Promise<OpenedFile<Location>> {
    const { overrides: given = {}, encoding } = this.options;
    const item = choice.item ?? this.options.item ?? given.item;
    const arrayChoice = choice.arrayChoice ?? this.options.arrayChoice ?? given.arrayChoice;
    const loaded = await this.loader.load(file, { ...choice, item, arrayChoice });
    const overrides = item === undefined ? given : { ...given, item: loaded.clip?.item?.index ?? 0 };
    return {
      ...loaded,
      name: this.files.nameOf(file),
      clip: loaded.clip && withOverrides(loaded.clip, overrides),
      overrides,
      encoding,
      sidecar: loaded.skeleton?.clip,
      findBodyModel: this.loader.findBodyModel,
      bytes: () => this.files.readBytes(file),
    };
  }

  /** Whether a file met in a folder is a clip. */
  accepts(file: Location): Promise<boolean> {
    return this.loader.accepts(file);
  }
}

/** Throws `Refusal` unless the file gave the clip that was asked for. */
export function requireClip<Opened extends Pick<LoadedFile<unknown>, 'clip' | 'problems'>>(
  opened: Opened,
): Opened & { readonly clip: Clip } {
  const { clip, problems } = opened;
  const missingItem = missingItemOf(problems);
  if (missingItem) throw new Refusal('no-clip', missingItem.message, { lacksItem: true });
  if (clip) return { ...opened, clip };
  const cause = problems.find(({ severity }) => severity === 'error') ?? problems.at(0);
  throw new Refusal('no-clip', t`Nothing in it could be read. ${cause?.message ?? ''}`.trim());
}

/** `requireClip`, for whatever counts time in frames: a table's uneven rows are interpolated to even steps. */
export const requireEvenClip: typeof requireClip = (opened) => {
  const read = requireClip(opened);
  return { ...read, clip: withEvenSteps(read.clip).clip };
};
