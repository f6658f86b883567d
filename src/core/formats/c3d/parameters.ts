import { TextDecoder } from '@exodus/bytes/encoding.js';
import type { C3dFile, C3dParameter, C3dRecord, Processor, Sign } from './c3dFile';
import { NumberView } from './numbers';

export type DecodeText = (bytes: Uint8Array) => string;

/** Decodes one field without its padding. Throws a RangeError if the encoding is unknown. */
export function textDecoderFor(encoding: string): DecodeText {
  const decoder = new TextDecoder(encoding);
  return (bytes) => {
    // Writers in C leave whatever was in memory after the terminator.
    const terminator = bytes.indexOf(0);
    return decoder.decode(terminator < 0 ? bytes : bytes.subarray(0, terminator)).trim();
  };
}

/** A list holds at most this many entries; LABELS goes on in LABELS2, LABELS3 and so on. */
export const LIST_LENGTH = 255;

/** Parameter values by `GROUP:NAME`, in upper case. Groups that share a name are searched in file order. */
export class Parameters {
  private readonly byKey = new Map<string, C3dParameter>();
  /** The first text asked for that is not valid in the encoding. */
  undecoded: { readonly key: string; readonly text: string; readonly offset: number } | undefined;

  constructor(
    records: readonly C3dRecord[],
    private readonly processor: Processor,
    private readonly decode: DecodeText,
  ) {
    recordKeys(records).forEach((key, index) => {
      const record = records[index];
      if (record.kind === 'parameter' && !this.byKey.get(key)?.data.length) this.byKey.set(key, record);
    });
  }

  static of(file: C3dFile): Parameters {
    return new Parameters(file.records, file.processor, textDecoderFor(file.encoding));
  }

  find(key: string): C3dParameter | undefined {
    return this.byKey.get(key);
  }

  /** Where a problem with a parameter's value belongs. */
  offsetOf(key: string, otherwise = 0): number {
    return this.find(key)?.offset ?? otherwise;
  }

  /** A record's values by its stored type, first dimension fastest; none for text. */
  numbersOf({ type, data }: C3dParameter, sign: Sign = 'signed'): number[] {
    if (type === 'char') return [];
    const view = new NumberView(data, this.processor);
    if (type === 'float') return [...view.floats(0, data.length / 4)];
    if (type === 'byte') return Array.from(data, (byte, i) => (sign === 'signed' ? view.int8(i) : byte));
    return Array.from(view.words(0, data.length / 2), (word) => (sign === 'signed' ? word : word & 0xffff));
  }

  /** A record's rows of text without padding; none for numbers. */
  stringsOf({ type, dimensions, data }: C3dParameter): string[] {
    if (type !== 'char' || data.length === 0) return [];
    const width = dimensions[0] ?? 1;
    return Array.from({ length: data.length / width }, (_, row) =>
      this.decode(data.subarray(row * width, (row + 1) * width)),
    );
  }

  numbers(key: string, sign: Sign = 'signed'): number[] {
    const parameter = this.find(key);
    return parameter ? this.numbersOf(parameter, sign) : [];
  }

  number(key: string): number | undefined {
    return this.numbers(key).at(0);
  }

  /** A count, frame number or block number, which is unsigned whatever its type. */
  count(key: string): number | undefined {
    const value = this.numbers(key, 'unsigned').at(0);
    return value !== undefined && Number.isFinite(value) && value >= 0 ? Math.round(value) : undefined;
  }

  strings(key: string): string[] {
    const parameter = this.find(key);
    if (!parameter) return [];
    const strings = this.stringsOf(parameter);
    const row = strings.findIndex((text) => text.includes('\ufffd'));
    if (row >= 0) {
      const offset = parameter.dataOffset + row * (parameter.dimensions[0] ?? 1);
      this.undecoded ??= { key, text: strings[row], offset };
    }
    return strings;
  }

  string(key: string): string {
    return this.strings(key).at(0) ?? '';
  }

  numberList(key: string, sign: Sign = 'signed'): number[] {
    return this.listKeys(key).flatMap((part) => this.numbers(part, sign));
  }

  stringList(key: string): string[] {
    return this.listKeys(key).flatMap((part) => {
      // A part of width 0 still stands for its rows, or the next part's would shift.
      const [width, rows = 0] = this.find(part)?.dimensions ?? [];
      return width === 0 ? new Array<string>(rows).fill('') : this.strings(part);
    });
  }

  /** The keys of a list's parts in the file. */
  listKeys(key: string): string[] {
    const keys = [key];
    while (this.byKey.has(partKey(key, keys.length))) keys.push(partKey(key, keys.length));
    return keys;
  }
}

/** The key of a list's part, from 0. */
export function partKey(key: string, part: number): string {
  return part === 0 ? key : `${key}${part + 1}`;
}

/** The group of `GROUP:NAME` or `GROUP`. */
export function groupOf(key: string): string {
  return key.split(':')[0];
}

/** Each record's `GROUP:NAME` or `GROUP` in upper case. A parameter without a group has `:NAME`. */
export function recordKeys(records: readonly C3dRecord[]): string[] {
  const groups = new Map<number, string>();
  for (const { kind, groupId, name } of records) {
    if (kind === 'group' && !groups.has(groupId)) groups.set(groupId, name);
  }
  return records.map(({ kind, groupId, name }) =>
    (kind === 'group' ? name : `${groups.get(groupId) ?? ''}:${name}`).toUpperCase(),
  );
}
