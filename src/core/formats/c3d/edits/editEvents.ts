import { t } from '@vscode/l10n';
import { checkedIndices } from '../../../model/chosen';
import type { TrialEvent } from '../../../model/clipBase';
import { type StoredValue, WORD_MAX } from '../c3dFile';
import { minutesAndSeconds } from '../events';
import { HEADER_OFFSETS } from '../header';
import { isPositive } from '../numbers';
import { assemble } from './bytes/assemble';
import { Draft } from './bytes/draft';
import { EMPTY_TEXT_LIST, listsOfLength, readList, withEntry, writeList } from './bytes/lists';
import { encodeNumbers, encodeRow, NO_BYTES } from './bytes/storedValue';
import { type Edited, type EditOf, type EditSource, refuseEdit } from './c3dEdit';

const USED = 'EVENT:USED';
const TIMES = 'EVENT:TIMES';
const ICONS = 'EVENT:ICON_IDS';

const TEXT_FIELDS = new Map<string, Exclude<keyof TrialEvent, 'time'>>([
  ['EVENT:CONTEXTS', 'context'],
  ['EVENT:LABELS', 'label'],
  ['EVENT:DESCRIPTIONS', 'description'],
  ['EVENT:SUBJECTS', 'subject'],
]);

/** The lists of a new EVENT group, empty. */
const STANDARD_LISTS = new Map<string, StoredValue>([
  ...[...TEXT_FIELDS.keys()].map((key) => [key, EMPTY_TEXT_LIST] as const),
  [TIMES, { type: 'float', dimensions: [2, 0], data: NO_BYTES }],
  [ICONS, { type: 'integer', dimensions: [0], data: NO_BYTES }],
  ['EVENT:GENERIC_FLAGS', { type: 'byte', dimensions: [0], data: NO_BYTES }],
]);

/** As Vicon numbers them. */
const ICON_IDS = new Map([
  ['foot strike', 1],
  ['foot off', 2],
]);

const HEADER_ARRAYS = [
  { offset: HEADER_OFFSETS.eventTimes, size: 4 },
  { offset: HEADER_OFFSETS.eventDisplayFlags, size: 1 },
  { offset: HEADER_OFFSETS.eventLabels, size: 4 },
] as const;

export function groupEventCount({ before }: Draft): number {
  const timed = Math.floor(before.numberList(TIMES).length / 2);
  return Math.min(before.count(USED) ?? timed, timed);
}

/** Where each of the trial's events is stored. Reading leaves out those with no usable time. */
function eventSlots(draft: Draft): { isInHeader: boolean; slot: number }[] {
  const times = draft.before.numberList(TIMES);
  return [
    ...draft.file.header.events.map(({ time }, slot) => ({ isInHeader: true, slot, time })),
    ...Array.from({ length: groupEventCount(draft) }, (_, slot) => ({
      isInHeader: false,
      slot,
      time: times[slot * 2] + times[slot * 2 + 1],
    })),
  ].filter(({ time }) => Number.isFinite(time));
}

/** Every array with an entry for each event, a vendor's included. */
function parallelLists(draft: Draft): Set<string> {
  if (draft.isDamaged)
    refuseEdit(
      t`The file's parameters are damaged and may hide part of the EVENT group, so it cannot gain or lose events.`,
    );
  const lengths = [groupEventCount(draft), readList(draft, TIMES).length];
  const keys = [...STANDARD_LISTS.keys(), ...listsOfLength(draft, 'EVENT', lengths)];
  return new Set(keys.filter((key) => key !== USED && draft.find(key)));
}

function encodeEntry(draft: Draft, key: string, values: readonly number[]): Uint8Array {
  const type = draft.find(key)?.value.type ?? 'char';
  if (type === 'char') refuseEdit(t`${key} holds text in this file; expected numbers.`);
  return encodeNumbers(key, values, type, draft.file.processor);
}

/** Stored times count by the file's own rate, whatever rate the user plays it at. */
export function requireInsideTrial({ file, trial }: EditSource, time: number): void {
  if (!Number.isFinite(time)) refuseEdit(t`An event's time cannot be ${time}.`);
  const rate = isPositive(file.header.frameRate) ? file.header.frameRate : trial.frameRate.value;
  const frameIndex = time * rate - (trial.firstFrame - 1);
  // The last frame's analog samples go on until the next frame would start.
  if (frameIndex >= -0.5 && frameIndex < trial.frameCount) return;
  const [first, last] = [0, trial.frameCount - 1].map((index) =>
    Number(((trial.firstFrame - 1 + index) / rate).toFixed(3)),
  );
  refuseEdit(t`${time} s is outside the trial, which runs from ${first} s to ${last} s.`);
}

function encodeTime(draft: Draft, time: number): Uint8Array {
  return encodeEntry(draft, TIMES, minutesAndSeconds(time));
}

function newEntries(
  draft: Draft,
  source: EditSource,
  key: string,
  events: readonly TrialEvent[],
): Uint8Array[] {
  const field = TEXT_FIELDS.get(key);
  const isText = draft.find(key)?.value.type === 'char';
  if (field && !isText) refuseEdit(t`${key} holds numbers in this file; expected text.`);
  if (field) return events.map((event) => encodeRow(source, key, event[field] ?? ''));
  if (key === TIMES) return events.map(({ time }) => encodeTime(draft, time));
  if (key !== ICONS || isText) return events.map(() => NO_BYTES);
  const icons = readList(draft, ICONS);
  const iconOf = new Map(draft.before.stringList('EVENT:LABELS').map((label, slot) => [label, icons[slot]]));
  return events.map(
    ({ label }) => iconOf.get(label) ?? encodeEntry(draft, ICONS, [ICON_IDS.get(label.toLowerCase()) ?? 0]),
  );
}

/** New events go to the EVENT group: the header has room for four characters and no context. */
export function addEvents(source: EditSource, { events }: EditOf<'addEvents'>): Edited {
  if (events.length === 0) return { bytes: source.file.bytes };
  for (const { time } of events) requireInsideTrial(source, time);
  const draft = new Draft(source.file);
  const count = groupEventCount(draft);
  if (count + events.length > WORD_MAX) refuseEdit(t`A file holds at most ${WORD_MAX} events.`);
  const keys = parallelLists(draft);
  const isNew = !keys.has(TIMES);
  if (!draft.find(USED)) draft.addNumber(USED, 'integer', 0);
  for (const [key, empty] of STANDARD_LISTS) {
    const field = TEXT_FIELDS.get(key);
    if (keys.has(key) || !(isNew || (field && events.some((event) => event[field])))) continue;
    draft.add(key, empty);
    keys.add(key);
  }
  for (const key of keys) {
    const old = readList(draft, key);
    const kept = Array.from({ length: count }, (_, slot) => old[slot] ?? NO_BYTES);
    writeList(draft, key, [
      ...kept,
      ...newEntries(draft, source, key, events),
      ...old.slice(count + events.length),
    ]);
  }
  draft.update(USED, count + events.length);
  return assemble(draft);
}

export function moveEvent(source: EditSource, { event, time }: EditOf<'moveEvent'>): Edited {
  const { file, trial } = source;
  checkedIndices([event], trial.events.length, t`event`);
  if (time === trial.events[event].time) return { bytes: file.bytes };
  requireInsideTrial(source, time);
  const draft = new Draft(file);
  const { isInHeader, slot } = eventSlots(draft)[event];
  if (isInHeader) {
    const stored = encodeNumbers(t`An event's time`, [time], 'float', file.processor);
    draft.header.bytes.set(stored, HEADER_OFFSETS.eventTimes + slot * stored.length);
  } else {
    writeList(draft, TIMES, withEntry(readList(draft, TIMES), slot, encodeTime(draft, time)));
  }
  return assemble(draft);
}

function deleteHeaderEvent({ header }: Draft, slot: number): void {
  const count = header.uint16(HEADER_OFFSETS.eventCount);
  for (const { offset, size } of HEADER_ARRAYS) {
    const end = offset + count * size;
    header.bytes.copyWithin(offset + slot * size, offset + (slot + 1) * size, end).fill(0, end - size, end);
  }
  header.setWord(HEADER_OFFSETS.eventCount, count - 1);
}

export function deleteEvents({ file, trial }: EditSource, { events }: EditOf<'deleteEvents'>): Edited {
  checkedIndices(events, trial.events.length, t`event`);
  if (events.length === 0) return { bytes: file.bytes };
  const draft = new Draft(file);
  const slots = eventSlots(draft);
  const inGroup = new Set<number>();
  for (const event of [...new Set(events)].sort((a, b) => b - a)) {
    if (slots[event].isInHeader) deleteHeaderEvent(draft, slots[event].slot);
    else inGroup.add(slots[event].slot);
  }
  if (inGroup.size > 0) {
    for (const key of parallelLists(draft)) {
      const kept = readList(draft, key).filter((_, slot) => !inGroup.has(slot));
      writeList(draft, key, kept);
    }
    draft.update(USED, groupEventCount(draft) - inGroup.size);
  }
  return assemble(draft);
}
