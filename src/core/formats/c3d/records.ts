import { t } from '@vscode/l10n';
import { productOf } from '../../model/arithmetic';
import { MEGABYTE } from '../bytes';
import { type C3dHeader, type C3dRecord, offsetOfBlock, type ParameterType, TYPE_CODES } from './c3dFile';
import type { NumberView } from './numbers';
import type { DecodeText } from './parameters';

export const SECTION_HEAD_BYTES = 4;
/** A name length and a group number of 0 end the records. */
export const TERMINATOR_BYTES = 2;
export const MAX_DIMENSIONS = 7;
/** The section's block count is one byte, so a sound one holds under 19,000 of the smallest records. */
const MAX_RECORDS = 65_536;
/** A sound section has 128 KiB at most. This leaves room for the labels of 65,535 points and channels. */
const MAX_SECTION_MEBIBYTES = 8;

const TYPES = new Map<number, ParameterType>(
  Object.entries(TYPE_CODES).map(([type, code]) => [code, type as ParameterType]),
);

export interface ParameterSection {
  readonly offset: number;
  readonly endOffset: number;
  readonly records: readonly C3dRecord[];
  /** Why the walk stopped early. */
  readonly damage?: { readonly offset: number; readonly reason: string };
}

const overrun = (): string => t`runs past the end of the parameter section`;

function limitPassed(recordCount: number, byteCount: number): string | undefined {
  if (recordCount >= MAX_RECORDS) return t`is past the limit of ${MAX_RECORDS} records`;
  return byteCount >= MAX_SECTION_MEBIBYTES * MEGABYTE
    ? t`is past the limit of ${MAX_SECTION_MEBIBYTES} MiB of parameters`
    : undefined;
}

/** One record and where its link leads (0 from the last), or why it is impossible. */
function readRecord(
  view: NumberView,
  offset: number,
  limit: number,
  decode: DecodeText,
): { record: C3dRecord; nextOffset: number } | string {
  const { bytes } = view;
  const nameLength = view.int8(offset);
  const id = view.int8(offset + 1);
  if (id === 0) return t`has group number 0; expected 1 to 127`;
  const linkOffset = offset + 2 + Math.abs(nameLength);
  if (linkOffset + 2 > limit) return overrun();
  const link = view.uint16(linkOffset);
  let nextOffset = link === 0 ? 0 : linkOffset + link;

  let descriptionOffset = linkOffset + 2;
  let value;
  if (id > 0) {
    if (linkOffset + 4 > limit) return overrun();
    const typeCode = view.int8(linkOffset + 2);
    const type = TYPES.get(typeCode);
    if (!type) return t`has type ${typeCode}; expected -1, 1, 2 or 4`;
    const rank = bytes[linkOffset + 3];
    if (rank > MAX_DIMENSIONS) return t`has ${rank} dimensions; expected at most ${MAX_DIMENSIONS}`;
    const dataOffset = linkOffset + 4 + rank;
    const dimensions = [...bytes.subarray(linkOffset + 4, dataOffset)];
    descriptionOffset = dataOffset + productOf(dimensions) * Math.abs(typeCode);
    if (descriptionOffset > limit) return overrun();
    value = { type, dimensions, dataOffset, data: bytes.subarray(dataOffset, descriptionOffset) };
  }
  const ownEnd = descriptionOffset + 1 + bytes[descriptionOffset];
  // The last link leads nowhere that matters, and MIPS writers leave its bytes in the other order.
  const isAstray = nextOffset < descriptionOffset || nextOffset > limit;
  if (isAstray && ownEnd <= limit && bytes.subarray(ownEnd, limit).every((byte) => byte === 0))
    nextOffset = 0;
  if (nextOffset !== 0 && nextOffset < descriptionOffset) return t`places the next record inside itself`;

  const isLinked = nextOffset !== 0 && nextOffset <= limit;
  const room = isLinked ? nextOffset : limit;
  const descriptionEnd = descriptionOffset < room ? Math.min(room, ownEnd) : room;
  const base = {
    name: decode(bytes.subarray(offset + 2, linkOffset)),
    groupId: Math.abs(id),
    locked: nameLength < 0,
    description: decode(bytes.subarray(descriptionOffset + 1, descriptionEnd)),
    offset,
    linkOffset,
    descriptionOffset,
    bytes: bytes.subarray(offset, isLinked ? nextOffset : descriptionEnd),
  };
  return {
    record: value ? { kind: 'parameter', ...base, ...value } : { kind: 'group', ...base },
    nextOffset,
  };
}

/**
 * Walks the records as far as the data section, whatever block count the section declares: writers
 * get that count wrong. Links are unsigned, so the walk only moves forward.
 */
export function readParameterSection(
  view: NumberView,
  header: C3dHeader,
  decode: DecodeText,
): ParameterSection {
  const { bytes } = view;
  const start = offsetOfBlock(header.parameterBlock);
  if (header.parameterBlock < 2 || start + SECTION_HEAD_BYTES > bytes.length)
    return { offset: 0, endOffset: 0, records: [] };
  const dataOffset = offsetOfBlock(header.dataBlock);
  const limit = Math.min(bytes.length, dataOffset > start ? dataOffset : Infinity);

  const records: C3dRecord[] = [];
  let endOffset = start + SECTION_HEAD_BYTES;
  let damage: ParameterSection['damage'];
  for (let offset = endOffset; offset !== 0 && offset + 2 <= limit && bytes[offset] !== 0;) {
    const result = limitPassed(records.length, offset - start) ?? readRecord(view, offset, limit, decode);
    if (typeof result === 'string') {
      damage = { offset, reason: result };
      break;
    }
    records.push(result.record);
    endOffset = offset + result.record.bytes.length;
    if (result.nextOffset > limit) damage = { offset, reason: t`places the next record outside the section` };
    offset = result.nextOffset;
  }
  return { offset: start, endOffset, records, damage };
}
