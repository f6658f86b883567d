import type * as z from 'zod/mini';
import { castsDoubt, problemsWithSidecar } from '../app/check';
import { type OpenedFile, Opener, requireClip, type Source } from '../app/open';
import { scan } from '../app/scan';
import { isSidecar, readerFor } from '../core/formats';
import { ANY_ARRAY } from '../core/formats/arrays/keys';
import { counted, nameList, quoted } from '../core/formats/text/phrases';
import { encodingNamed } from '../core/formats/text/encoding';
import type { Clip } from '../core/model/clip';
import type { Overrides } from '../core/model/clipBase';
import type { FrameSpan } from '../core/model/frames';
import { namesOf } from '../core/model/positions';
import { Refusal } from '../core/model/refusal';
import { UNIT, UP_AXIS } from '../core/operations/parameters';
import type { ConfinedFolder } from '../platform/confinedFolder';
import type { FileAccess } from '../platform/fileAccess';
import { reasonOf } from '../platform/reasonOf';
import { inChunks } from '../platform/turns';
import type { FoundFile } from '../platform/walkFolder';
import { pageOf, sanitized } from './answer';
import type { Fields, Paging, Reading } from './fields';
import { SubjectMask } from './subjectMask';

/** What the editor's user has said of a file. Its paths are absolute, and count just within the folder. */
export interface FileSettings {
  readonly overrides?: Overrides;
  readonly encoding?: string;
  readonly skeleton?: string;
  /** Its content, if that has unsaved changes. */
  readonly unsaved?: Uint8Array;
}

/** What the editor's user is looking at. */
export interface View {
  readonly path: string;
  readonly shownIn: 'viewer' | 'text';
  /** Absent for the rest pose, or in a text's header. */
  readonly frameIndex?: number;
  readonly selection: readonly number[];
  readonly range?: FrameSpan;
}

/** A front end's part. */
export interface ToolHost {
  readonly folder: ConfinedFolder;
  readonly settingsFor?: (file: string) => Promise<FileSettings>;
  readonly view?: View;
  readonly signal?: AbortSignal;
}

export type OpenedClip = OpenedFile<string> & Source;

/** Its text is for a model, and stays English. */
export interface Tool<Input extends z.ZodMiniObject = z.ZodMiniObject> {
  readonly name: string;
  readonly description: string;
  readonly input: Input;
  readonly writes?: true;
  /** Gives plain data, which `runTool` masks and cuts to size. Throws `Refusal`. */
  run(input: z.output<Input>, call: ToolCall): Promise<Fields>;
}

/** Infers the input's type. */
export function defineTool<Input extends z.ZodMiniObject>(tool: Tool<Input>): Tool {
  return tool as unknown as Tool;
}

const MAX_NOTED_PROBLEMS = 3;

/** The last list that took a whole folder to make. */
let lastList: { readonly key: string; readonly list: unknown; readonly hasHidden: boolean } | undefined;

/** One run of a tool: the files that it reads, and what it may say of them. */
export class ToolCall {
  readonly notes: string[] = [];
  /** A PNG. */
  image?: Uint8Array;

  constructor(
    readonly host: ToolHost,
    readonly showsSubjects: boolean,
    readonly mask = new SubjectMask(),
    /** Files that are read alike share an opener, and so their sidecars. */
    private readonly openers = new Map<string, Opener<string>>(),
  ) {}

  /** A path from the caller, checked as far as it exists. Throws `Refusal`, with the path as `data.file`. */
  async locate(given: string, { mayBeNew = false } = {}): Promise<string> {
    const { folder } = this.host;
    try {
      const path = folder.locate(given);
      await (mayBeNew ? folder.find(path) : folder.resolve(path));
      return path;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new Refusal(error.code, `The path cannot be used: ${error.message}.`, { file: given });
    }
  }

  /** Never throws for the file's content: see `failure`. `file` is a path that was located or found. */
  async load(file: string, reading: Reading, withSkin = false): Promise<OpenedFile<string>> {
    this.host.signal?.throwIfAborted();
    const opener = await this.openerFor(file, reading);
    const opened = await opener.open(file, { item: reading.item, withSkin });
    if (!this.showsSubjects) this.mask.learn(opened);
    return opened;
  }

  /** Notes what puts the clip in doubt. Throws `Refusal` if there is none. */
  async open(file: string, reading: Reading, withSkin = false): Promise<OpenedClip> {
    const opened = withClip(await this.load(file, reading, withSkin));
    const doubts = problemsWithSidecar(opened).filter(castsDoubt);
    for (const { severity, code, message } of doubts.slice(0, MAX_NOTED_PROBLEMS))
      this.notes.push(`${opened.name} has the ${severity} ${code}: ${message}`);
    if (doubts.length > MAX_NOTED_PROBLEMS) this.notes.push('The check tool lists more problems.');
    const { item } = opened.clip;
    if (item && reading.item === undefined)
      this.notes.push(`${opened.name} holds ${item.count} clips, and this is item ${item.index}.`);
    return opened;
  }

  /** The motion files below a folder, in name order. Undefined for a file. */
  async filesBelow(
    path: string,
    { encoding, layout }: Reading,
  ): Promise<readonly FoundFile<string>[] | undefined> {
    const { folder, signal } = this.host;
    const entries = await folder.files.list(path).catch(() => undefined);
    // Off the disk, a file is listed as an empty folder.
    if (!entries || (entries.length === 0 && readerFor(path))) return undefined;
    const { found, unrecognized, otherCount } = await scan(
      folder.files,
      [{ location: path, isFolder: true }],
      {
        encoding,
        arrayChoice: layout && { array: ANY_ARRAY, layout },
        signal,
      },
    );
    const passedOver = unrecognized.length + otherCount;
    if (passedOver > 0)
      this.notes.push(`Passed over ${counted(passedOver, 'file')} with no motion that can be read.`);
    const closed = found.flatMap(({ file, failure }) => (failure ? file : []));
    if (closed.length > 0) this.notes.push(`Passed over what cannot be listed: ${nameList(closed)}.`);
    return found.filter(({ failure }) => !failure);
  }

  /** For one file of many, with a mask and notes of its own. */
  forOneFile(): ToolCall {
    return new ToolCall(this.host, this.showsSubjects, new SubjectMask(this.mask.status), this.openers);
  }

  /** The answer for one file of many. One that fails gives its `error`. */
  async row(file: string, work: (call: ToolCall) => Promise<Fields>): Promise<Fields> {
    const call = this.forOneFile();
    const row = call.answer(await work(call).catch((error: unknown) => ({ file, error: reasonOf(error) })));
    this.host.signal?.throwIfAborted();
    return row;
  }

  /** A page of rows, one for each of a folder's files that holds motion. Just that page's files are read. */
  async table(
    files: readonly FoundFile<string>[],
    input: Reading & Paging,
    rowOf: (opened: OpenedClip, call: ToolCall) => Fields,
  ): Promise<Fields> {
    const { entries, page } = pageOf(motionsAmong(files), input, 25);
    const rows: Fields[] = [];
    for (const file of entries)
      rows.push(await this.row(file, async (call) => rowOf(await call.open(file, input), call)));
    return { files: rows, page };
  }

  /**
   * For a list that is sorted over all of `files`, so that each page would read them all. A later page takes the list of
   * the call before, if that had the same input and none of the files has changed.
   */
  async keptForPages<List>(
    { offset, limit, ...input }: Paging,
    files: readonly { readonly file: string }[],
    make: () => Promise<List>,
  ): Promise<List> {
    const { files: access } = this.host.folder;
    const stamps: (string | undefined)[] = [];
    for (const { file } of files) stamps.push(await access.stampOf?.(file).catch(() => 'unreadable'));
    if (stamps.includes(undefined)) return make();
    const key = JSON.stringify([await access.identify('.'), input, files.map(({ file }) => file), stamps]);
    const { status } = this.mask;
    if (!offset || lastList?.key !== key) lastList = { key, list: await make(), ...status };
    status.hasHidden ||= lastList.hasHidden;
    return lastList.list as List;
  }

  /** The index of a joint or point that the caller names. Throws `Refusal`. */
  indexOf(clip: Clip, given: string | number): number {
    const names = namesOf(clip);
    const index = typeof given === 'number' ? given : names.indexOf(this.mask.unmask(given, names));
    if (index >= 0 && index < names.length) return index;
    const message = `There is no joint or marker ${quoted(String(given))}; inspect lists the ${names.length} names.`;
    throw new Refusal('bad-request', message);
  }

  /** The data with the notes so far, masked and cut to size. */
  answer(data: Fields): Fields {
    const notes = [...new Set(this.notes)];
    return sanitized({ ...data, ...(notes.length > 0 && { notes }) }, this.mask);
  }

  private async usersSkeleton({ skeleton }: FileSettings): Promise<string | undefined> {
    if (!skeleton) return undefined;
    const found = await this.locate(skeleton).catch(() => undefined);
    if (found === undefined)
      this.notes.push(
        'The skeleton or body model that the user chose is not in the folder, so it is not used.',
      );
    return found;
  }

  /** The call's input overrides the editor's settings. */
  private async openerFor(file: string, reading: Reading): Promise<Opener<string>> {
    const { folder, settingsFor } = this.host;
    const { overrides = {}, unsaved, ...settings } = (await settingsFor?.(file)) ?? {};
    const { frameRate, units, up, layout } = reading;
    const options = {
      encoding: reading.encoding === undefined ? settings.encoding : checkedEncoding(reading.encoding),
      skeleton:
        reading.skeleton === undefined
          ? await this.usersSkeleton(settings)
          : await this.locate(reading.skeleton),
      overrides: {
        ...overrides,
        ...(frameRate && { frameRate }),
        ...(units && { unit: UNIT.parse(units) }),
        ...(up && { up: UP_AXIS.parse(up) }),
        ...(layout && { arrayChoice: { array: ANY_ARRAY, layout } }),
      },
    };
    if (unsaved && (await folder.find(file))) {
      this.notes.push(`${folder.files.nameOf(file)} was read with its unsaved changes.`);
      return new Opener(withContent(folder.files, file, unsaved), options);
    }
    const key = JSON.stringify(options);
    const opener = this.openers.get(key) ?? new Opener(folder.files, options);
    this.openers.set(key, opener);
    return opener;
  }
}

export function motionsAmong(found: readonly FoundFile<string>[]): string[] {
  return found.map(({ file }) => file).filter((file) => !isSidecar(readerFor(file)));
}

/** A refusal names the file, as a call can open several. */
function withClip(loaded: OpenedFile<string>): OpenedClip {
  try {
    if (loaded.failure) throw new Error(`Cannot be read: ${reasonOf(loaded.failure)}.`);
    return requireClip(loaded);
  } catch (error) {
    throw new Refusal('no-clip', reasonOf(error), { file: loaded.file });
  }
}

function checkedEncoding(label: string): string {
  try {
    return encodingNamed(label);
  } catch {
    throw new Refusal('bad-request', 'Expected an encoding such as utf-8, windows-1252, gbk or shift_jis.');
  }
}

function withContent(files: FileAccess<string>, file: string, bytes: Uint8Array): FileAccess<string> {
  return {
    ...files,
    readBytes: async (path) => (path === file ? bytes : files.readBytes(path)),
    stream: async (path) => (path === file ? inChunks(bytes) : files.stream(path)),
  };
}
