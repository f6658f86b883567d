// A draft's lists, entry by entry: labels, event times, and a vendor's parallel arrays.
import { productOf, sum } from '../../../../model/arithmetic';
import { joinBytes } from '../../../bytes';
import { type StoredValue, TYPE_CODES } from '../../c3dFile';
import { LIST_LENGTH, partKey } from '../../parameters';
import type { Draft, DraftParameter } from './draft';
import { NO_BYTES, rowsOf, withRows } from './storedValue';

export const EMPTY_TEXT_LIST: StoredValue = { type: 'char', dimensions: [1, 0], data: NO_BYTES };

/** The shape of one entry of a numeric list. Some writers store event times as one flat run of pairs. */
function entryShape(key: string, { dimensions }: StoredValue): readonly number[] {
  return key === 'EVENT:TIMES' ? [2] : dimensions.slice(0, -1);
}

function entryBytes(key: string, value: StoredValue): number {
  return productOf(entryShape(key, value)) * Math.abs(TYPE_CODES[value.type]);
}

function entriesOf(key: string, value: StoredValue): Uint8Array[] {
  if (value.type === 'char') return rowsOf(value);
  const size = entryBytes(key, value);
  const length = size && Math.floor(value.data.length / size);
  return Array.from({ length }, (_, i) => value.data.subarray(i * size, (i + 1) * size));
}

function withEntries(key: string, old: StoredValue, entries: readonly Uint8Array[]): StoredValue {
  if (old.type === 'char') return withRows(key, old, entries);
  const size = entryBytes(key, old);
  const data = joinBytes(entries.map((entry) => (entry.length === size ? entry : new Uint8Array(size))));
  if (data.length === old.data.length) return { ...old, data };
  return { type: old.type, dimensions: [...entryShape(key, old), entries.length], data };
}

function partsOf(draft: Draft, key: string): DraftParameter[] {
  const parts: DraftParameter[] = [];
  for (let part = draft.find(key); part; part = draft.find(partKey(key, parts.length))) parts.push(part);
  return parts;
}

/** The stored bytes of each entry of a list, through LABELS, LABELS2 and so on. */
export function readList(draft: Draft, key: string): Uint8Array[] {
  return partsOf(draft, key).flatMap(({ value }) => entriesOf(key, value));
}

/** An empty entry is blank or zero. A list that the file lacks starts as `template`. */
export function writeList(
  draft: Draft,
  key: string,
  entries: readonly Uint8Array[],
  template = EMPTY_TEXT_LIST,
): void {
  const parts = partsOf(draft, key);
  if (parts.length === 0) parts.push(draft.add(key, template));
  let sizes = parts.map(({ value }) => entriesOf(key, value).length);
  if (sum(sizes) !== entries.length) {
    const length = Math.max(1, Math.ceil(entries.length / LIST_LENGTH));
    sizes = new Array<number>(length).fill(LIST_LENGTH);
  }
  let start = 0;
  sizes.forEach((size, index) => {
    const part = parts[index] ?? draft.add(partKey(key, index), parts[0].value);
    part.value = withEntries(key, part.value, entries.slice(start, start + size));
    start += size;
  });
  for (const part of parts.slice(sizes.length)) draft.remove(part);
}

/** A group's lists that have one of the given lengths, which is how a vendor's parallel arrays show. */
export function listsOfLength(draft: Draft, group: string, lengths: readonly number[]): string[] {
  const members = draft.parameters().filter(({ key }) => key.startsWith(`${group}:`));
  const keys = new Set(members.map(({ key }) => key));
  const lists = members.filter(({ key, value }) => {
    const isContinuation = /\d$/.test(key) && keys.has(key.replace(/\d+$/, ''));
    return !isContinuation && value.dimensions.length >= (value.type === 'char' ? 2 : 1);
  });
  return [...new Set(lists.map(({ key }) => key))].filter((key) =>
    lengths.includes(readList(draft, key).length),
  );
}

/** `entries` with one replaced, after blanks if the list stops short of it. */
export function withEntry(entries: readonly Uint8Array[], index: number, entry: Uint8Array): Uint8Array[] {
  const length = Math.max(entries.length, index + 1);
  return Array.from({ length }, (_, i) => (i === index ? entry : (entries[i] ?? NO_BYTES)));
}
