import { t } from '@vscode/l10n';
import { productOf, sum } from '../../../../model/arithmetic';
import {
  BLOCK_BYTES,
  type C3dFile,
  type C3dRecord,
  MAX_GROUPS,
  type StoredValue,
  TYPE_CODES,
  WORD_MAX,
} from '../../c3dFile';
import { NumberView } from '../../numbers';
import {
  type DecodeText,
  LIST_LENGTH,
  Parameters,
  partKey,
  recordKeys,
  textDecoderFor,
} from '../../parameters';
import { readParameterSection } from '../../records';
import { refuseEdit } from '../c3dEdit';
import { encodeNumbers, joinBytes, type NumberType, rowsOf, withRows } from './storedValue';

export const EMPTY_TEXT_LIST: StoredValue = { type: 'char', dimensions: [1, 0], data: new Uint8Array() };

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
  return Array.from({ length }, (_, i) => (i === index ? entry : (entries[i] ?? new Uint8Array())));
}

export interface DraftRecord {
  /** `GROUP:NAME` or `GROUP`, in upper case. */
  readonly key: string;
  readonly groupId: number;
  /** Absent from a record that the edit adds. */
  readonly original?: C3dRecord;
  /** The name's length with the lock, the group's number and the name. */
  readonly head: Uint8Array;
  /** Absent from a group. */
  value?: StoredValue;
  /** The description with its length, and any slack before the next record. */
  tail: Uint8Array;
}

export type DraftParameter = DraftRecord & { value: StoredValue };

function newRecord(key: string, name: string, id: number): DraftRecord {
  const head = Uint8Array.of(name.length, id, ...new TextEncoder().encode(name));
  return { key, groupId: Math.abs(id), head, tail: Uint8Array.of(0) };
}

/** A file's header and records while an edit changes them. What it leaves alone keeps its bytes. */
export class Draft {
  readonly header: NumberView;
  /** The values before the edit. */
  readonly before: Parameters;
  readonly decode: DecodeText;
  /** Records follow that cannot be read, so nothing in the section may move. */
  readonly isDamaged: boolean;
  readonly notes: string[] = [];
  records: DraftRecord[];

  constructor(
    readonly file: C3dFile,
    { dropsUnreadRecords = false } = {},
  ) {
    const { bytes, processor } = file;
    this.header = new NumberView(Uint8Array.from(bytes.subarray(0, BLOCK_BYTES)), processor);
    this.before = Parameters.of(file);
    this.decode = textDecoderFor(file.encoding);
    this.isDamaged =
      !dropsUnreadRecords &&
      !!readParameterSection(new NumberView(bytes, processor), file.header, this.decode).damage;
    const keys = recordKeys(file.records);
    this.records = file.records.map((original, index) => ({
      key: keys[index],
      groupId: original.groupId,
      original,
      head: bytes.subarray(original.offset, original.linkOffset),
      value: original.kind === 'parameter' ? original : undefined,
      tail: original.bytes.subarray(original.descriptionOffset - original.offset),
    }));
  }

  parameters(): DraftParameter[] {
    return this.records.filter((record): record is DraftParameter => !!record.value);
  }

  /** Groups can repeat, and their parameters with them. */
  findAll(key: string): DraftParameter[] {
    return this.records.filter((record): record is DraftParameter => record.key === key && !!record.value);
  }

  /** The one that reading uses. */
  find(key: string): DraftParameter | undefined {
    const all = this.findAll(key);
    return all.find(({ value }) => value.data.length > 0) ?? all.at(-1);
  }

  /** Adds a parameter after every other record, with its group if that is new too. */
  add(key: string, value: StoredValue): DraftParameter {
    if (this.isDamaged) refuseEdit(t`${key} cannot be added: it may be among the file's damaged parameters.`);
    if (this.file.parameterSection.offset === 0)
      refuseEdit(t`${key} cannot be added: the file has no parameter section.`);
    if (this.records.length === 0) this.addLayoutParameters();
    const [group, name] = key.split(':');
    const parameter = { ...newRecord(key, name, this.groupIdFor(group)), value };
    this.records.push(parameter);
    return parameter;
  }

  addNumber(key: string, type: NumberType, value: number): void {
    this.add(key, {
      type,
      dimensions: [],
      data: encodeNumbers(key, [value], type, this.file.processor, 'unsigned'),
    });
  }

  remove(record: DraftRecord): void {
    if (this.isDamaged) this.refuseResizing(record);
    this.records = this.records.filter((other) => other !== record);
  }

  /** Overwrites a parameter's leading values, as unsigned numbers of its own type. */
  overwrite(parameter: DraftParameter, values: readonly number[]): void {
    const { key, value } = parameter;
    if (value.type === 'char' || value.data.length < values.length * TYPE_CODES[value.type]) return;
    const leading = encodeNumbers(key, values, value.type, this.file.processor, 'unsigned');
    parameter.value = { ...value, data: joinBytes([leading, value.data.subarray(leading.length)]) };
  }

  /** Sets a number wherever the file states it, and adds no parameter. */
  update(key: string, value: number): void {
    for (const parameter of this.findAll(key)) this.overwrite(parameter, [value]);
  }

  /** The records, linked. A file that marks its last record with a link of 0 still does. */
  encodeRecords(): Uint8Array {
    const view = new NumberView(this.file.bytes, this.file.processor);
    const last = this.file.records.at(-1);
    const endsWithZero = last !== undefined && view.uint16(last.linkOffset) === 0;
    return joinBytes(
      this.records.map((record, index) => {
        const { key, head, value, tail, original } = record;
        const shape = value ? [TYPE_CODES[value.type], value.dimensions.length, ...value.dimensions] : [];
        let bytes = joinBytes([head, [0, 0], shape, value?.data ?? [], tail]);
        let link = endsWithZero && index === this.records.length - 1 ? 0 : bytes.length - head.length;
        if (this.isDamaged && original) {
          if (bytes.length > original.bytes.length) this.refuseResizing(record);
          bytes = joinBytes([bytes, new Uint8Array(original.bytes.length - bytes.length)]);
          link = view.uint16(original.linkOffset);
        }
        if (link > WORD_MAX) refuseEdit(t`${key} would take ${link} bytes; the limit is ${WORD_MAX}.`);
        new NumberView(bytes, this.file.processor).setWord(head.length, link);
        return bytes;
      }),
    );
  }

  private refuseResizing({ key }: DraftRecord): never {
    refuseEdit(
      t`${key} cannot change size: the file's parameters are damaged, and moving them could lose the rest.`,
    );
  }

  private groupIdFor(group: string): number {
    const existing = this.records.find(({ key, value }) => key === group && !value);
    if (existing) return existing.groupId;
    const used = new Set(this.records.map(({ groupId }) => groupId));
    let id = 1;
    while (used.has(id)) id++;
    if (id > MAX_GROUPS)
      refuseEdit(t`The ${group} group cannot be added: the file has all ${MAX_GROUPS} groups.`);
    this.records.push(newRecord(group, group, -id));
    return id;
  }

  /** A reader that finds any parameters expects these among them. */
  private addLayoutParameters(): void {
    const { header, layout, storage } = this.file;
    this.groupIdFor('POINT');
    this.addNumber('POINT:USED', 'integer', layout.pointCount);
    this.addNumber('POINT:SCALE', 'float', storage === 'float' ? -layout.pointScale : layout.pointScale);
    this.addNumber('POINT:RATE', 'float', header.frameRate);
    this.addNumber('POINT:DATA_START', 'integer', layout.dataOffset / BLOCK_BYTES + 1);
    this.addNumber('POINT:FRAMES', 'integer', Math.min(WORD_MAX, header.lastFrame - header.firstFrame + 1));
    this.addNumber('ANALOG:USED', 'integer', layout.channelCount);
    this.addNumber('ANALOG:RATE', 'float', header.frameRate * layout.samplesPerFrame);
    this.notes.push(t`The file had no parameters, so those that repeat its header were added too.`);
  }
}
