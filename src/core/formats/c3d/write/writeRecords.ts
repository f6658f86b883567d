import { t } from '@vscode/l10n';
import { productOf } from '../../../model/arithmetic';
import { groupBy } from '../../../model/groupBy';
import {
  BLOCK_BYTES,
  MAX_GROUPS,
  MAX_PARAMETER_BLOCKS,
  type ParameterType,
  type Processor,
  PROCESSOR_CODES,
  type StoredValue,
  TYPE_CODES,
  WORD_MAX,
} from '../c3dFile';
import { C3D_KEY } from '../header';
import { NumberView } from '../numbers';
import { groupOf, LIST_LENGTH } from '../parameters';
import { MAX_DIMENSIONS, SECTION_HEAD_BYTES, TERMINATOR_BYTES } from '../records';

interface ParameterBase {
  /** `GROUP:NAME`. */
  readonly key: string;
  readonly description?: string;
  readonly locked?: boolean;
}

/** One string or number is stored as a scalar, an array as a list unless `dimensions` shapes it. */
export type ParameterDescription =
  | (ParameterBase & { readonly type: 'char'; readonly value: string | readonly string[] })
  | (ParameterBase & {
      readonly type: Exclude<ParameterType, 'char'>;
      readonly value: number | readonly number[];
      readonly dimensions?: readonly number[];
    });

const MAX_NAME_BYTES = 127;
const SPACE = 0x20;
const encoder = new TextEncoder();

/** Throws rather than let a value wrap. */
export function requireInteger(what: string, value: number, lowest: number, highest: number): number {
  if (Number.isInteger(value) && value >= lowest && value <= highest) return value;
  throw new RangeError(t`${what} is ${value}; C3D stores a whole number from ${lowest} to ${highest}.`);
}

export function encodeRows(rows: readonly Uint8Array[]): StoredValue {
  // Blank rows keep a width of 1, since some readers lose count of rows that have none.
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), Math.min(1, rows.length));
  const data = new Uint8Array(width * rows.length).fill(SPACE);
  rows.forEach((row, index) => data.set(row, index * width));
  return { type: 'char', dimensions: [width, rows.length], data };
}

export function encodeValue(parameter: ParameterDescription): StoredValue {
  if (parameter.type === 'char') {
    const rows = encodeRows([parameter.value].flat().map((row) => encoder.encode(row)));
    return typeof parameter.value === 'string' ? { ...rows, dimensions: [rows.dimensions[0]] } : rows;
  }
  const { key, type, value } = parameter;
  const values = typeof value === 'number' ? [value] : value;
  const dimensions = parameter.dimensions ?? (typeof value === 'number' ? [] : [values.length]);
  const size = productOf(dimensions);
  if (size !== values.length) {
    throw new RangeError(`${key} has ${values.length} values; expected ${size} for its dimensions.`);
  }
  const view = new NumberView(new Uint8Array(size * TYPE_CODES[type]), 'intel');
  values.forEach((number, i) => {
    if (type === 'float') view.setFloat(i * 4, number);
    else if (type === 'integer') view.setWord(i * 2, requireInteger(key, number, -0x8000, WORD_MAX));
    else view.bytes[i] = requireInteger(key, number, -0x80, 0xff);
  });
  return { type, dimensions, data: view.bytes };
}

/** A record's texts as bytes, which may be in a file's own encoding. */
interface RecordText {
  readonly key: string;
  readonly name: Uint8Array;
  readonly description: Uint8Array;
  readonly locked?: boolean;
}

/** A parameter, or without a value a group. The record links to the byte after itself. */
export function encodeRecord(
  { key, name, description, locked }: RecordText,
  groupId: number,
  value: StoredValue | undefined,
): Uint8Array {
  const { dimensions = [] } = value ?? {};
  requireInteger(t`The number of dimensions of ${key}`, dimensions.length, 0, MAX_DIMENSIONS);
  for (const length of dimensions) requireInteger(t`A dimension of ${key}`, length, 0, LIST_LENGTH);
  requireInteger(t`The length of the name ${key}`, name.length, 1, MAX_NAME_BYTES);
  requireInteger(t`The description length of ${key}`, description.length, 0, 0xff);
  const head = [locked ? -name.length : name.length, value ? groupId : -groupId, ...name];
  const body = value ? [TYPE_CODES[value.type], dimensions.length, ...dimensions, ...value.data] : [];
  const bytes = Uint8Array.from([...head, 0, 0, ...body, description.length, ...description]);
  const link = requireInteger(t`The size of ${key}`, bytes.length - head.length, 1, WORD_MAX);
  new NumberView(bytes, 'intel').setWord(head.length, link);
  return bytes;
}

/** The texts of a new group or parameter, whose name is the last part of its key. */
export function recordText({ key, description = '', locked }: ParameterBase): RecordText {
  const name = encoder.encode(key.slice(key.indexOf(':') + 1));
  return { key, name, description: encoder.encode(description), locked };
}

/** Each group in order of first mention, followed by its parameters. */
export function encodeRecords(parameters: readonly ParameterDescription[]): Uint8Array[] {
  const groups = groupBy(parameters, ({ key }) => groupOf(key));
  requireInteger(t`The number of groups`, groups.size, 0, MAX_GROUPS);
  return [...groups].flatMap(([group, members], index) => [
    encodeRecord(recordText({ key: group }), index + 1, undefined),
    ...members.map((member) => encodeRecord(recordText(member), index + 1, encodeValue(member))),
  ]);
}

/** The records after the section's four leading bytes, with zeros to end them and to fill the last block. */
export function encodeSection(records: Uint8Array, processor: Processor): Uint8Array {
  const blockCount = Math.ceil((SECTION_HEAD_BYTES + records.length + TERMINATOR_BYTES) / BLOCK_BYTES);
  const section = new Uint8Array(blockCount * BLOCK_BYTES);
  section.set([1, C3D_KEY, Math.min(blockCount, MAX_PARAMETER_BLOCKS), PROCESSOR_CODES[processor]]);
  section.set(records, SECTION_HEAD_BYTES);
  return section;
}
