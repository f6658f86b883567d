// A fresh C3D keeps every group and parameter of the C3D that it comes from, but for the values that have changed.
import { t } from '@vscode/l10n';
import { groupBy } from '../../../model/groupBy';
import type { C3dHead, MarkerTrial } from '../../../model/markerTrial';
import { type C3dFile, type C3dParameter, MAX_GROUPS, type StoredValue } from '../c3dFile';
import { minutesAndSeconds } from '../events';
import { HEADER_OFFSETS, MAX_HEADER_EVENTS } from '../header';
import type { NumberView } from '../numbers';
import { groupOf, Parameters, recordKeys } from '../parameters';
import { readC3d } from '../readC3d';
import { dependentParameters } from './dependentParameters';
import { type C3dOutline, describeParameters } from './standardParameters';
import type { Inheritance, StreamedOutline } from './writeC3d';
import {
  encodeRecord,
  encodeRows,
  encodeValue,
  type ParameterDescription,
  recordText,
  requireInteger,
} from './writeRecords';

/** These say how the samples are stored, and a fresh file stores them in its own way. */
const STORAGE_KEYS = /:USED$|^ANALOG:(GEN_SCALE|SCALE|OFFSET|FORMAT)$/;

/** LABELS2 and LABELS3 are parts of the list LABELS. */
const listKeyOf = (key: string): string => key.replace(/\d+$/, '');
const valuesOf = (parts: readonly ParameterDescription[] = []): (string | number)[] =>
  parts.flatMap(({ value }) => value as string | number);

/** A stored value in Intel's byte order. Text keeps its bytes, whatever their encoding. */
function asIntel(stored: Parameters, parameter: C3dParameter, key: string): StoredValue {
  const { type, dimensions } = parameter;
  if (type === 'char') return parameter;
  return encodeValue({ key, type, dimensions, value: stored.numbersOf(parameter) });
}

/** A new value. Rows of text that read as before keep their bytes, which may not be UTF-8. */
function newValue(stored: Parameters, parameter: ParameterDescription): StoredValue {
  const old = stored.find(parameter.key);
  if (parameter.type !== 'char' || typeof parameter.value === 'string' || old?.type !== 'char')
    return encodeValue(parameter);
  const [oldWidth = 1] = old.dimensions;
  const oldRows = stored.stringsOf(old);
  const rows = parameter.value.map((text, row) =>
    text === oldRows[row]
      ? old.data.subarray(row * oldWidth, (row + 1) * oldWidth)
      : new TextEncoder().encode(text),
  );
  return encodeRows(rows);
}

/** New times for the stored events, in the header and in the EVENT group, whose other lists then stay true. */
function retimedEvents(
  file: C3dFile,
  stored: Parameters,
  newTimes: readonly number[],
): { headerTimes: number[]; parameters: ParameterDescription[] } {
  let next = 0;
  // Reading passes over an event that has no time, and over the slots beyond EVENT:USED.
  const retimed = (time: number): number =>
    Number.isFinite(time) && next < newTimes.length ? newTimes[next++] : time;
  const headerTimes = file.header.events.map(({ time }) => retimed(time));
  const parameters = stored.listKeys('EVENT:TIMES').flatMap((key): ParameterDescription[] => {
    const value = stored.numbers(key);
    for (let at = 0; at + 1 < value.length; at += 2) {
      const old = value[at] * 60 + value[at + 1];
      const time = retimed(old);
      if (Math.fround(time) !== Math.fround(old)) value.splice(at, 2, ...minutesAndSeconds(time));
    }
    return value.length > 0 ? [{ key, type: 'float', value, dimensions: stored.find(key)?.dimensions }] : [];
  });
  return { headerTimes, parameters };
}

function copyHeader(header: NumberView, file: C3dFile, eventTimes: readonly number[]): void {
  const { eventLabels, eventDisplayFlags } = HEADER_OFFSETS;
  header.setWord(HEADER_OFFSETS.maxInterpolationGap, file.header.maxInterpolationGap);
  header.setWord(HEADER_OFFSETS.eventCount, eventTimes.length);
  if (eventTimes.length === 0) return;
  eventTimes.forEach((time, slot) => header.setFloat(HEADER_OFFSETS.eventTimes + slot * 4, time));
  header.bytes.set(
    file.bytes.subarray(eventDisplayFlags, eventDisplayFlags + MAX_HEADER_EVENTS),
    eventDisplayFlags,
  );
  header.bytes.set(file.bytes.subarray(eventLabels, eventLabels + MAX_HEADER_EVENTS * 4), eventLabels);
}

/** The file's records in their order, with `changes` in place of their values, and then the changes that are new. */
function mergedRecords(
  file: C3dFile,
  stored: Parameters,
  changes: readonly ParameterDescription[],
  isDropped: (key: string) => boolean,
): Uint8Array[] {
  const { bytes } = file;
  const keys = recordKeys(file.records);
  const changeOf = new Map(changes.map((change) => [change.key, change]));
  const groupIds = new Map<string, number>();
  const records = file.records.flatMap((record, index) => {
    const [key, { offset, linkOffset, descriptionOffset, groupId }] = [keys[index], record];
    if (record.kind === 'group' && !groupIds.has(key)) groupIds.set(key, groupId);
    const change = changeOf.get(key);
    if (!change && isDropped(key)) return [];
    const tail = record.bytes.subarray(descriptionOffset - offset);
    const text = {
      key,
      name: bytes.subarray(offset + 2, linkOffset),
      description: tail.subarray(1, 1 + (tail.at(0) ?? 0)),
      locked: record.locked,
    };
    const value =
      record.kind === 'group' ? undefined : change ? newValue(stored, change) : asIntel(stored, record, key);
    return [encodeRecord(text, groupId, value)];
  });

  const usedIds = new Set(file.records.map(({ groupId }) => groupId));
  for (const change of changes.filter(({ key }) => !stored.find(key))) {
    const group = groupOf(change.key);
    let id = groupIds.get(group);
    if (id === undefined) {
      for (id = 1; usedIds.has(id);) id++;
      usedIds.add(requireInteger(t`The number of groups`, id, 1, MAX_GROUPS));
      groupIds.set(group, id);
      records.push(encodeRecord(recordText({ key: group }), id, undefined));
    }
    records.push(encodeRecord(recordText(change), id, newValue(stored, change)));
  }
  return records;
}

function outlineOf(trial: MarkerTrial): C3dOutline {
  return {
    ...trial,
    frameRate: trial.frameRate.value,
    unit: trial.unit?.value.name ?? '',
    up: trial.up?.value,
  };
}

/**
 * What a file with this outline takes over. A standard parameter is written where the trial now implies another value
 * than it did when read, or where the file lacks it.
 */
export function inheritanceOf(head: C3dHead, outline: StreamedOutline): Inheritance | undefined {
  const { file, trial: before } = readC3d(head.bytes, { encoding: head.encoding });
  if (!file || !before) return undefined;
  const stored = Parameters.of(file);
  const listsOf = (parameters: readonly ParameterDescription[]): Map<string, ParameterDescription[]> =>
    groupBy(parameters, ({ key }) => listKeyOf(key));
  const implied = listsOf(describeParameters(outlineOf(before), 0));
  const isUnchanged = (key: string, parts: readonly ParameterDescription[]): boolean => {
    const values = valuesOf(parts);
    const count = Math.max(stored.stringList(key).length, stored.numberList(key).length);
    return (
      stored.find(key) !== undefined &&
      (count >= values.length || values.every((value) => value === '')) &&
      !parts[0].locked &&
      !STORAGE_KEYS.test(key) &&
      JSON.stringify(values) === JSON.stringify(valuesOf(implied.get(key)))
    );
  };

  // A caller of the library can hand over other events than were read, and then the EVENT group is made afresh.
  const { events = [] } = outline;
  const namesOf = (list: typeof events): string =>
    JSON.stringify(
      list.map(({ label, context, subject, description }) => [label, context, subject, description]),
    );
  const hasStoredEvents = namesOf(events) === namesOf(before.events);
  const retimed = retimedEvents(
    file,
    stored,
    events.map(({ time }) => time),
  );
  const dependents = [
    ...dependentParameters(stored, before, head, outline),
    ...(hasStoredEvents ? retimed.parameters : []),
  ];

  return {
    completeHeader: (header) => copyHeader(header, file, hasStoredEvents ? retimed.headerTimes : []),
    records(standard) {
      const changed = [...listsOf(standard)].filter(
        ([key, parts]) => !(groupOf(key) === 'EVENT' ? hasStoredEvents : isUnchanged(key, parts)),
      );
      const changes = new Map(
        [...changed.flatMap(([, parts]) => parts), ...dependents].map((change) => [change.key, change]),
      );
      const replaced = new Set(changed.flatMap(([key]) => stored.listKeys(key)));
      const isDropped = (key: string): boolean =>
        replaced.has(key) || (!hasStoredEvents && groupOf(key) === 'EVENT' && key !== 'EVENT');
      return mergedRecords(file, stored, [...changes.values()], isDropped);
    },
  };
}
