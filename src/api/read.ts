import { type OpenedFile, Opener } from '../app/open';
import { ANY_ARRAY, NAMED_LAYOUTS } from '../core/formats/arrays/keys';
import { filesAround } from '../app/operationFiles';
import { readerFor } from '../core/formats';
import type { Clip } from '../core/model/clip';
import type { Overrides } from '../core/model/clipBase';
import type { Problem } from '../core/model/problem';
import { Refusal } from '../core/model/refusal';
import { POSITIVE_NUMBER, type Term, UNIT, UP_AXIS } from '../core/operations/parameters';
import type { OperationFiles } from '../core/operations/prompts';
import type { FileAccess } from '../platform/fileAccess';
import { nodeFiles } from '../platform/nodeFiles';
import { inChunks } from '../platform/turns';

export interface ReadOptions {
  /** The path of an AMC's ASF or an OpenSim table's .osim, in place of a search beside the file and above it; or of an SMPL model or a folder of them. */
  readonly skeleton?: string;
  /** A label that `TextDecoder` knows. The default is UTF-8. */
  readonly encoding?: string;
  /** Which clip of a file that holds several: its index from 0, or a take's name. */
  readonly item?: number | string;
  /** What the arrays of a NumPy file or a pickle hold, in place of a guess. Each that fits is an item. */
  readonly layout?: 'positions' | 'smpl';
  /** Gives the meshes of an FBX, a glTF or a body model too, as `clip.skin`, and checks them. */
  readonly withSkin?: boolean;
  /** With `unit` and `up`: replaces what the file states or what would be guessed. No value is converted. */
  readonly frameRate?: number;
  readonly unit?: 'mm' | 'cm' | 'dm' | 'm' | 'in' | 'ft' | 'cmu';
  readonly up?: 'X' | 'Y' | 'Z' | '-X' | '-Y' | '-Z';
}

export interface ParseOptions extends Omit<ReadOptions, 'skeleton'> {
  /** The content of an ASF, an .osim or an SMPL model. */
  readonly skeleton?: Uint8Array;
}

export interface Reading {
  /** Absent if nothing in the file is usable; `problems` then says why. */
  readonly clip?: Clip;
  readonly problems: readonly Problem[];
  /** Those of the ASF or the .osim. */
  readonly skeletonProblems: readonly Problem[];
}

interface NamedBytes {
  readonly name: string;
  readonly bytes: Uint8Array;
}

const inMemory: FileAccess<NamedBytes> = {
  // There are no folders, so a search for a skeleton finds nothing.
  list: async () => [],
  parent: () => undefined,
  child: (folder) => folder,
  nameOf: ({ name }) => name,
  identify: async ({ name }) => name,
  readBytes: async ({ bytes }) => bytes,
  stream: async ({ bytes }) => inChunks(bytes),
};

interface Origin {
  readonly opened: OpenedFile<unknown>;
  /** Those that an operation names, and those beside the file. */
  readonly files: OperationFiles;
  /** Reads the file again. */
  withSkin(): Promise<OpenedFile<unknown>>;
}

const origins = new WeakMap<Reading, Origin>();
const filesByClip = new WeakMap<Clip, OpenedFile<unknown>>();

function statedIn(options: Omit<ReadOptions, 'skeleton'>): Overrides {
  const read = <T>(name: 'frameRate' | 'unit' | 'up', { parse, expected }: Term<T>): T | undefined => {
    if (options[name] === undefined) return undefined;
    const value = parse(String(options[name]));
    if (value === undefined) throw new RangeError(`${name} is "${options[name]}"; expected ${expected}.`);
    return value;
  };
  const { layout } = options;
  if (layout && !NAMED_LAYOUTS.includes(layout))
    throw new RangeError(`layout is "${layout}"; expected ${NAMED_LAYOUTS.join(' or ')}.`);
  return {
    ...(layout && { arrayChoice: { array: ANY_ARRAY, layout } }),
    frameRate: read('frameRate', POSITIVE_NUMBER),
    unit: read('unit', UNIT),
    up: read('up', UP_AXIS),
  };
}

async function load<Location>(
  files: FileAccess<Location>,
  file: Location,
  options: Omit<ReadOptions, 'skeleton'> & { readonly skeleton?: Location; readonly bodyModel?: Location },
  locate: (path: string) => Location,
): Promise<Reading> {
  const opener = new Opener(files, { ...options, overrides: statedIn(options) });
  const opened = await opener.open(file);
  const { clip, problems, failure, skeleton } = opened;
  const cause = failure ?? skeleton?.failure;
  if (cause) {
    const name = files.nameOf(failure || !skeleton ? file : skeleton.file);
    throw new Error(`Cannot read ${name}: ${cause.message}`, { cause });
  }
  const reading = { clip, problems, skeletonProblems: skeleton?.problems ?? [] };
  origins.set(reading, {
    opened,
    files: filesAround(files, file, locate, opened),
    withSkin: () => opener.open(file, { withSkin: true }),
  });
  if (clip) filesByClip.set(clip, opened);
  return reading;
}

/** The file behind a reading, which is kept out of the public type. */
export function originOf(reading: Reading): Origin {
  const origin = origins.get(reading);
  if (!origin) throw new TypeError('Expected the object that readClip or parseClip gave.');
  return origin;
}

/** Undefined for a clip that was changed, or made otherwise than by reading. */
export function fileOf(clip: Clip): OpenedFile<unknown> | undefined {
  return filesByClip.get(clip);
}

/** Reads a file in the format that its name gives. Rejects if it cannot be opened, and never for its content. */
export function readClip(path: string, options: ReadOptions = {}): Promise<Reading> {
  return load(nodeFiles, path, options, (other) => other);
}

/** `readClip` for content in memory. `fileName` gives the format. A marker trial keeps reading from `bytes`. */
export function parseClip(fileName: string, bytes: Uint8Array, options: ParseOptions = {}): Promise<Reading> {
  const extension = readerFor(fileName)?.sidecar?.format.extensions[0] ?? '';
  const skeleton = options.skeleton && { name: `skeleton${extension}`, bytes: options.skeleton };
  // The bytes are offered as both a sidecar and a body model, and the format takes the one that it needs.
  const bodyModel = options.skeleton && { name: 'model.npz', bytes: options.skeleton };
  return load(inMemory, { name: fileName, bytes }, { ...options, skeleton, bodyModel }, (path) => {
    throw new Refusal('bad-request', `${path} cannot be read for a clip that came from memory.`);
  });
}
