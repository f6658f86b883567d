// Cuts an answer to what a model can take: pages, short lists and short texts, without subjects' names.
import { toDigits } from '../core/model/arithmetic';
import { MAX_LIMIT, type Paging } from './fields';
import type { SubjectMask } from './subjectMask';

const MAX_PAGE_CHARACTERS = 16_000;
const MAX_UNPAGED = 12;
const MAX_CHARACTERS = 800;
const DIGITS = 7;
/** The fields that hold paths. They are the caller's way to a file, so they stay whole. */
const PATH_FIELDS = new Set(['file', 'other', 'skeleton', 'output', 'sidecars', 'unpaired', 'ambiguous']);
/** What a person who reviews the answer would not see. */
const INVISIBLE = /[\p{Cc}\p{Cf}\u2028\u2029]/gu;

interface Page<Entry> {
  readonly entries: Entry[];
  readonly page: { readonly offset: number; readonly total: number; readonly nextOffset?: number };
}

/** A page of long entries has fewer than were asked for. */
export function pageOf<Entry>(all: readonly Entry[], paging: Paging, usualLimit = 50): Page<Entry> {
  const { offset = 0, limit = usualLimit } = paging;
  const last = Math.min(offset + limit, all.length);
  let end = offset;
  for (let size = 0; end < last && size < MAX_PAGE_CHARACTERS; end++) size += JSON.stringify(all[end]).length;
  return {
    entries: all.slice(offset, end),
    page: { offset, total: all.length, nextOffset: end < all.length ? end : undefined },
  };
}

/** For a list that has no page of its own. */
export function firstOf<Entry>(values: readonly Entry[], limit = MAX_UNPAGED): readonly (Entry | string)[] {
  if (values.length <= limit) return values;
  return [...values.slice(0, limit), `… and ${values.length - limit} more`];
}

/** Masks plain data, and cuts it to size. */
export function sanitized<Data>(value: Data, mask: SubjectMask): Data;
export function sanitized(value: unknown, mask: SubjectMask): unknown {
  if (typeof value === 'number')
    return Number.isInteger(value) ? value : Number.isFinite(value) ? toDigits(value, DIGITS) : null;
  if (typeof value === 'string') {
    const text = value.length > MAX_CHARACTERS ? `${value.slice(0, MAX_CHARACTERS)}…` : value;
    return mask.hide(text).replace(INVISIBLE, '\ufffd');
  }
  if (Array.isArray(value))
    return firstOf(value, MAX_LIMIT).map((entry, at) => (at < MAX_LIMIT ? sanitized(entry, mask) : entry));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, field]) => field !== undefined)
      .map(([key, field]) => [key, PATH_FIELDS.has(key) ? field : sanitized(field, mask)]),
  );
}
