import { t } from '@vscode/l10n';
import { groupBy } from '../../../../model/groupBy';
import { joinBytes } from '../../../bytes';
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
import { type DecodeText, Parameters, recordKeys, textDecoderFor } from '../../parameters';
import { readParameterSection } from '../../records';
import { refuseEdit } from '../c3dEdit';
import { encodeNumbers, type NumberType } from './storedValue';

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
  private list: readonly DraftRecord[] = [];
  /** An edit can look up every key of a file, so a search of the list would take quadratic time. */
  private byKey = new Map<string, DraftRecord[]>();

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

  get records(): readonly DraftRecord[] {
    return this.list;
  }

  set records(records: readonly DraftRecord[]) {
    this.list = records;
    this.byKey = groupBy(records, ({ key }) => key);
  }

  parameters(): DraftParameter[] {
    return this.records.filter((record): record is DraftParameter => !!record.value);
  }

  /** Groups can repeat, and their parameters with them. */
  findAll(key: string): DraftParameter[] {
    return (this.byKey.get(key) ?? []).filter((record): record is DraftParameter => !!record.value);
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
    this.records = [...this.records, parameter];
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
    this.records = [...this.records, newRecord(group, group, -id)];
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
