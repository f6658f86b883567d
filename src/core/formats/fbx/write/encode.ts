// Records as the bytes of a binary FBX 7400.
import { fromHex } from '@exodus/bytes/hex.js';
import { t } from '@vscode/l10n';
import { zlibSync } from 'fflate';
import { Refusal } from '../../../model/refusal';
import { bytesOf, joinBytes, totalLength, uint32Bytes } from '../../bytes';

export const VERSION = 7400;

/** A value with its type code, as the file has it. */
export interface EncodedValue {
  readonly chunks: readonly Uint8Array[];
}

type NumberArray = Int32Array | BigInt64Array | Float32Array | Float64Array;

/** A number is a 32-bit integer, a `bigint` a 64-bit one, and a `Uint8Array` raw bytes. */
export type Value = number | bigint | string | Uint8Array | NumberArray | EncodedValue;

export interface EncodedRecord {
  readonly name: string;
  readonly chunks: readonly Uint8Array[];
  readonly valueCount: number;
  readonly children?: readonly EncodedRecord[];
}

const utf8 = new TextEncoder();
const tagged = (code: string, ...chunks: Uint8Array[]): EncodedValue => ({
  chunks: [Uint8Array.of(code.charCodeAt(0)), ...chunks],
});

export const double = (value: number): EncodedValue => tagged('D', bytesOf(Float64Array.of(value)));

/** Shorter arrays gain little by deflating, and 32-bit floats nothing. */
const MIN_DEFLATED_BYTES = 1024;

/** Encode an array that several records hold just once. */
export function encodedArray(array: NumberArray): EncodedValue {
  const code =
    array instanceof Int32Array
      ? 'i'
      : array instanceof BigInt64Array
        ? 'l'
        : array instanceof Float32Array
          ? 'f'
          : 'd';
  const isDeflated = code !== 'f' && array.byteLength >= MIN_DEFLATED_BYTES;
  const bytes = isDeflated ? zlibSync(bytesOf(array), { level: 1 }) : bytesOf(array);
  return tagged(code, uint32Bytes(array.length, Number(isDeflated), bytes.length), bytes);
}

function encoded(value: Value): EncodedValue {
  if (typeof value === 'number') return tagged('I', bytesOf(Int32Array.of(value)));
  if (typeof value === 'bigint') return tagged('L', bytesOf(BigInt64Array.of(value)));
  if (typeof value === 'string') {
    const bytes = utf8.encode(value);
    return tagged('S', uint32Bytes(bytes.length), bytes);
  }
  if ('chunks' in value) return value;
  return value instanceof Uint8Array ? tagged('R', uint32Bytes(value.length), value) : encodedArray(value);
}

/** With `children`, even none, the record ends in a null record, which Autodesk's reader wants of every object. */
export function record(
  name: string,
  values: readonly Value[],
  children?: readonly EncodedRecord[],
): EncodedRecord {
  return {
    name,
    chunks: values.flatMap((value) => encoded(value).chunks),
    valueCount: values.length,
    children,
  };
}

/** A record of one value for each entry. */
export function fields(values: Readonly<Record<string, Value>>): EncodedRecord[] {
  return Object.entries(values).map(([name, value]) => record(name, [value]));
}

/** Autodesk's reader checks these three against one another, so every file claims the same time of creation. */
export const FILE_ID = fromHex('28b32aebb624ccc2bfc8b02aa92bfcf1');
export const CREATION_TIME = '1970-01-01 10:00:00:000';
const FOOTER_ID = fromHex('fabcab09d0c8d466b176fb831cf7267e');
const FOOTER_END = fromHex('f85a8c6adef5d97eece90ce3758f290b');
const SIGNATURE = utf8.encode('Kaydara FBX Binary  \0\x1a\0');
const NULL_RECORD = new Uint8Array(13);
/** Offsets have 32 bits, and some readers take them as signed. */
const MAX_FILE_BYTES = 2 ** 31;

export function encodeFile(records: readonly EncodedRecord[]): Uint8Array {
  const chunks: Uint8Array[] = [];
  let length = 0;
  function add(...more: Uint8Array[]): void {
    chunks.push(...more);
    length += totalLength(more);
  }
  function addRecords(list: readonly EncodedRecord[]): void {
    for (const { name, chunks: values, valueCount, children } of list) {
      const head = Uint32Array.of(0, valueCount, totalLength(values));
      add(bytesOf(head), Uint8Array.of(name.length), utf8.encode(name), ...values);
      if (children) addRecords(children);
      head[0] = length;
    }
    add(NULL_RECORD);
  }
  add(SIGNATURE, uint32Bytes(VERSION));
  addRecords(records);
  add(FOOTER_ID, uint32Bytes(0));
  add(new Uint8Array(16 - (length % 16)), uint32Bytes(VERSION), new Uint8Array(120), FOOTER_END);
  if (length >= MAX_FILE_BYTES) throw new Refusal('export', t`The FBX would take over 2 GB.`);
  return joinBytes(chunks);
}
