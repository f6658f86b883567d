// What the binary and ASCII forms share: a tree of named records, each with a list of values. A record is parsed
// when it is asked for, so a take costs nothing until it is played, nor a mesh until it is shown.
import { t } from '@vscode/l10n';
import { MEGABYTE } from '../bytes';
import { Unreadable } from '../scene/problems';

/** An integer is a `bigint` if a number cannot hold it, as with some ids. A lone letter is its character code. */
export type Value = number | bigint | string;

/** Of 64-bit integers too. Never to be changed, as equal arrays are shared. */
export type Numbers = Float64Array | Float32Array | Int32Array | Uint8Array;

export interface FbxRecord {
  readonly name: string;
  /** Bytes from the start of the file. */
  readonly offset: number;
  /** Up to `MAX_VALUES`. An object's name is spelt `Class::Name`. */
  values(): Value[];
  /** Its array or, in the files before 7000 that have none, all of its values. */
  numbers(): Numbers;
  /** An embedded file. */
  content(): Uint8Array;
  children(): Iterable<FbxRecord>;
}

/** More than any record has whose values are not a list of numbers. */
export const MAX_VALUES = 12;
/** Names and paths are cut here. */
export const MAX_TEXT_BYTES = 4096;
/** Kinds of child, or properties, that are read of one record. */
export const MAX_FIELDS = 10_000;
/** Takes, channels or sets of UVs in one record. */
const MAX_ALIKE = 100_000;
export const NO_NUMBERS: Numbers = new Float64Array(0);

/** Real files unpack to less than ten times their size. Past the allowance, far more is a deflate bomb. */
const MAX_RATIO = 30;
const ALLOWANCE_BYTES = 128 * MEGABYTE;
const MAX_UNPACKED_BYTES = 2048 * MEGABYTE;

/** What one pass over a file has cost, and what it found wrong. */
export class ParseState {
  /** Where the record begins that the file's end cuts through. */
  cutAt?: number;
  /** Where the first record begins that makes no sense. */
  damagedAt?: number;
  private room: number;

  constructor(
    readonly bytes: Uint8Array,
    readonly decode: (bytes: Uint8Array) => string,
  ) {
    this.room = Math.min(MAX_UNPACKED_BYTES, Math.max(ALLOWANCE_BYTES, MAX_RATIO * bytes.length));
  }

  /** Counts bytes that are parsed, inflated or gone through, which bounds the time and memory that any file can take. */
  spend(byteCount: number, offset: number): void {
    if ((this.room -= byteCount) >= 0) return;
    throw new Unreadable(
      'scene-too-large',
      t`Its data unpacks to more than the limit: 2 GB, and above 128 MB ${MAX_RATIO} times the file's size.`,
      offset,
    );
  }

  /** Short ASCII text, such as a record's name, skips the decoder, which is slow to call. */
  text(start: number, end: number): string {
    const { bytes } = this;
    let text = '';
    for (let at = start; at < end; at++) {
      if (bytes[at] > 127 || end - start > 32) return this.decode(bytes.subarray(start, end));
      text += String.fromCharCode(bytes[at]);
    }
    return text;
  }
}

/** Throws `Unreadable`, at the record that is one too many. */
export function requireAtMost(
  limit: number,
  count: number,
  { name, offset }: Pick<FbxRecord, 'name' | 'offset'>,
): void {
  if (count <= limit) return;
  throw new Unreadable(
    'scene-too-large',
    t`It has more than ${limit} records such as "${name}", which is the limit.`,
    offset,
  );
}

export function asSafeNumber(integer: bigint): number | bigint {
  return Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
}

/** The first child of each name. */
export function fieldsOf(record: FbxRecord | undefined): Map<string, FbxRecord> {
  const fields = new Map<string, FbxRecord>();
  for (const child of record?.children() ?? []) {
    if (!fields.has(child.name)) fields.set(child.name, child);
    if (fields.size === MAX_FIELDS) break;
  }
  return fields;
}

export function* childrenNamed(record: FbxRecord | undefined, name: string): Iterable<FbxRecord> {
  let count = 0;
  for (const child of record?.children() ?? []) {
    if (child.name !== name) continue;
    requireAtMost(MAX_ALIKE, ++count, child);
    yield child;
  }
}

export function childNamed(record: FbxRecord | undefined, name: string): FbxRecord | undefined {
  for (const child of childrenNamed(record, name)) return child;
  return undefined;
}

export function textOf(record: FbxRecord | undefined): string {
  return String(record?.values()[0] ?? '');
}

export function numbersOf(record: FbxRecord | undefined): Numbers {
  return record?.numbers() ?? NO_NUMBERS;
}
