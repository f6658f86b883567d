import { t } from '@vscode/l10n';
import type { Change } from '../model/change';
import type { Clip } from '../model/clip';
import type { ArrayChoice } from '../model/clipBase';
import type { Problem } from '../model/problem';
import type { LanguageSupport } from './text/language';
import type { Exporter, ExportOptions } from './writing/exporter';

/**
 * What is known of a format without loading its code. The extension reads every descriptor as it starts, so a
 * descriptor imports nothing heavy. Code outside a format's folder asks what it can do, never which it is.
 */
export interface Format {
  /** A clip's `format`, and the id of the editor's language. */
  readonly id: string;
  readonly label: string;
  /** In lower case, with the dot. A fresh file gets the first. */
  readonly extensions: readonly [string, ...string[]];
  readonly stores: Stores;
  /** Present if the codec has `read`. */
  readonly reading?: Reading;
  /** Present if the codec has `write`. */
  readonly writing?: Writing;
  /** Present if its files are a language in the editor. */
  readonly language?: LanguageDeclaration;
  readonly sidecar?: SidecarRule;
  /** The extensions of the files with a trial's forces and markers, on the clock and in the axes of its motion. */
  readonly overlaidBy?: readonly string[];
  load(): Promise<Codec>;
}

/** What a file of the format can hold. */
export interface Stores {
  /** Frames, in any form. A skeleton's definition has none. */
  readonly motion?: true;
  /** Where joints or markers are, directly or through their channels. */
  readonly positions?: true;
  /** A skeleton's own channel values. */
  readonly channels?: true;
  /** The skeleton itself, which a sidecar or the format's definition fixes otherwise. */
  readonly skeleton?: true;
  /** Every file names its joints or markers. */
  readonly names?: true;
  /** The file states these three, or the format fixes them and its writer converts. */
  readonly rate?: true;
  readonly unit?: true;
  readonly up?: true;
  readonly signals?: true;
  /** Points that are no markers, such as joint angles. */
  readonly modelOutputs?: true;
  readonly events?: true;
  readonly forcePlates?: true;
  /** A number for each frame, so that the numbers can skip. */
  readonly frameNumbers?: true;
  /** A time for each frame, so that the steps can be uneven. */
  readonly frameTimes?: true;
  /** How many frames there should be, which shows when a file is cut short. */
  readonly frameCount?: true;
  /** A tree of named parameters. */
  readonly parameters?: true;
  /** Samples as integers, which a new value may not fit. */
  readonly integers?: true;
  /** Details of the subject, which its codec can remove. */
  readonly subjectDetails?: true;
  /** A character's meshes. */
  readonly skin?: true;
  /** The parameters of a body model, such as SMPL. */
  readonly bodyParameters?: true;
  /** Several clips. */
  readonly items?: true;
}

export interface Reading {
  /** The kinds of clip that a file can give. */
  readonly kinds: readonly Clip['kind'][];
  /** What the user's encoding applies to: the whole of a text file, the strings in a binary one, or nothing. */
  readonly encoded: 'text' | 'strings' | 'nothing';
  /** Its files are text in an encoding that the format fixes. */
  readonly isText?: true;
  /** The setting that gives the encoding in the editor, in place of `files.encoding`. */
  readonly encodingSetting?: string;
  /** What a click opens: VS Code's text editor, the viewer, or the format's own editor `mocap.ID`. */
  readonly editor: 'text' | 'viewer' | 'own';
  /** Most files with this extension are something else, so the name alone never claims one. */
  readonly hasCommonExtension?: true;
  /** Programs often leave the up axis at a default, so the motion may overrule it. */
  readonly hasDoubtfulUp?: true;
}

export interface Writing {
  /** What it is good for, as a phrase beside the label. */
  readonly purpose: string;
  /** Which input formats it takes, with a phrase that names what it needs. Absent: all. */
  readonly needs?: { readonly phrase: string; isMetBy(input: Format): boolean };
  /** It refuses many clips even of those inputs, so a menu tries the writer before it offers the format. */
  readonly isSelective?: true;
  /** Its files are exports, never captures. Other layouts have its extension too, so an input is never just copied. */
  readonly isExport?: true;
  /** The units that its lengths can have. Absent: any. */
  readonly units?: readonly string[];
  /** Every clip is turned so that +Y is up. */
  readonly isYUp?: true;
  /** The options that it heeds. */
  readonly options?: readonly (keyof ExportOptions)[];
}

/** For a format that stores a skeleton, to which positions can be fitted. */
export const NEEDS_BONES: Writing['needs'] = {
  get phrase() {
    return t`a skeleton, or points with known bones`;
  },
  isMetBy: ({ stores }) => (stores.skeleton ?? stores.channels ?? stores.positions) === true,
};

/** A language, and what the manifest says of it. Paths are from the project's root, and the scope is `source.ID`. */
export interface LanguageDeclaration {
  readonly aliases: readonly string[];
  /** A pattern by which it claims a file, in place of its extensions, which other programs use too. */
  readonly firstLine?: string;
  readonly grammar: string;
  readonly configuration: string;
  /** Defaults for the editor's settings in this language. */
  readonly settings?: Readonly<Record<string, string | boolean>>;
  /** Apart from the codec, as reading a file needs no fixes or completions. */
  load(): Promise<LanguageSupport>;
}

export interface FolderEntry {
  readonly name: string;
  readonly isFolder: boolean;
}

/** Folders as the caller knows them: paths in the CLI, URIs in the editor. */
export interface FolderTree<Folder> {
  list(folder: Folder): Promise<readonly FolderEntry[]>;
  parent(folder: Folder): Folder | undefined;
  child(folder: Folder, name: string): Folder;
  /** Of a child that is a file. */
  readBytes(file: Folder): Promise<Uint8Array>;
}

export interface FoundSidecar<Folder> {
  readonly folder: Folder;
  readonly name: string;
  /** Why this one, as a phrase for the user. */
  readonly reason: string;
}

/** A second file that supplies the skeleton. */
export interface SidecarRule {
  readonly format: Format;
  /** Without one, a file still gives a clip, of signals alone. */
  readonly isOptional?: true;
  /** Undefined where there is none, or several fit equally. */
  find<Folder>(
    fileName: string,
    folder: Folder,
    tree: FolderTree<Folder>,
  ): Promise<FoundSidecar<Folder> | undefined>;
}

export interface ByteStream {
  readonly byteCount: number;
  /** To be read once. A chunk's memory may be used again as soon as the next is asked for. */
  readonly chunks: AsyncIterable<Uint8Array>;
  /** The whole file, if it is in memory already. */
  readonly bytes?: Uint8Array;
  /** Any part of the file, if it can be read by itself. Past the end there are no bytes. */
  readonly range?: (offset: number, byteCount: number) => Promise<Uint8Array>;
}

/** A file, wherever it is. */
export interface ByteSource {
  /** Without folders. */
  readonly name: string;
  stream(): Promise<ByteStream>;
  bytes(): Promise<Uint8Array>;
  /**
   * A file that this one names, by a path from its folder with either kind of slash and no percent-encoding.
   * Undefined if it cannot be read, or lies outside that folder's tree.
   */
  sideFile?(path: string): Promise<Uint8Array | undefined>;
  /** The files with these names in the nearest folder that has them all: this file's own, or one a little above it. */
  filesNearby?(names: readonly string[]): Promise<Uint8Array[] | undefined>;
}

export interface ReadProgress {
  /** Of the file's bytes, from 0 to 1. */
  readonly share: number;
  /** The frames read so far, if any. */
  readonly peek: () => Clip | undefined;
}

export interface ReadContext {
  /** For texts without a byte-order mark, and for the strings in a binary file. The default is UTF-8. */
  readonly encoding?: string;
  /** What the format's sidecar gave. */
  readonly sidecar?: Clip;
  /** Which clip of a file that holds several: its index from 0, or its name. */
  readonly item?: number | string;
  /** In place of the reader's guess. A file without such an array is read as if there were no choice. */
  readonly arrayChoice?: ArrayChoice;
  /** Reads the meshes, materials and images too, and checks them. Motion alone is much quicker. */
  readonly withSkin?: boolean;
  /** Ends the reading of a text at its next chunk. */
  readonly signal?: AbortSignal;
  /** Called after each chunk of a text but the last. */
  readonly onProgress?: (progress: ReadProgress) => void;
}

/** One value in a file of arrays. */
export interface StoredKey {
  /** With `/` between the levels of nested dictionaries and lists. Empty for a file that is one array. */
  readonly name: string;
  readonly shape: readonly number[];
  /** Such as `float32` or `str`, or the name of a Python class. */
  readonly type: string;
  /** The ways in which its shape lets it be read as motion. */
  readonly layouts: readonly { readonly id: string; readonly label: string }[];
}

export interface Opened {
  /** Absent if nothing in the file is usable. */
  readonly clip?: Clip;
  readonly problems: readonly Problem[];
  /** What a file of arrays holds, motion or not. A long list is cut. */
  readonly contents?: readonly StoredKey[];
  /** Frames from all over the clip's batch, the same for each of its clips, where it states no up axis. */
  readonly batchSample?: Clip;
}

export interface PatchOptions {
  /** Change integer storage to float if a new value does not fit, in place of refusing with `needs-float`. */
  readonly allowFloat?: boolean;
}

export interface Patched {
  readonly bytes: Uint8Array;
  readonly notes?: readonly string[];
}

export interface Patchable {
  readonly clip: Clip;
  /**
   * The file with a change to `clip`, and its other bytes as they were. Undefined if it must be written afresh; throws
   * `Refusal` if no file of the format could hold the change.
   */
  patch(change: Change, options?: PatchOptions): Patched | undefined;
}

/** A format's code, loaded when first used. */
export interface Codec {
  /** Never throws on content. */
  read?(input: ByteSource, context: ReadContext): Promise<Opened>;
  /** For an extension that other files share: whether this one is meant as motion of this format. */
  probe?(input: ByteSource, context: ReadContext): Promise<boolean>;
  readonly write?: Exporter;
  /** Reads a file with all of its digits, to change the clip and patch the change into these bytes. */
  readonly openToPatch?: (
    bytes: Uint8Array,
    context: ReadContext & { readonly name: string },
  ) => Promise<Patchable>;
  /** Keeps just what is known to be technical. */
  readonly removeSubjectDetails?: (bytes: Uint8Array, context: ReadContext) => Promise<Patched>;
}

const HEAD_BYTES = 16_384;

/** A file's first bytes, for a probe. */
export async function headOf(input: ByteSource): Promise<Uint8Array> {
  // Copied, as closing the stream frees the chunk's memory for another.
  for await (const chunk of (await input.stream()).chunks)
    return Uint8Array.from(chunk.subarray(0, HEAD_BYTES));
  return new Uint8Array(0);
}
