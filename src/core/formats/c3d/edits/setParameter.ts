import { t } from '@vscode/l10n';
import { isUnsignedAnalog } from '../analog';
import { type C3dParameter, type Sign, type StoredValue, TYPE_CODES } from '../c3dFile';
import { assemble } from './bytes/assemble';
import { Draft } from './bytes/draft';
import { readList } from './bytes/lists';
import { encodeNumbers, encodeRow, rowsOf, withRows } from './bytes/storedValue';
import { type Edited, type EditOf, type EditSource, refuseEdit } from './c3dEdit';
import { requireInsideTrial } from './editEvents';
import { followLabels } from './editPoints';
import { whyFixed } from './parameterRules';

function signOf(draft: Draft, key: string): Sign {
  const isUnsigned = /^ANALOG:OFFSET\d*$/.test(key)
    ? isUnsignedAnalog(draft.before, draft.file.layout.channelCount)
    : /:USED$|^FORCE_PLATFORM:(ZERO|CHANNEL)$/.test(key);
  return isUnsigned ? 'unsigned' : 'signed';
}

/** What a value should be, if it fits its type and would still make the samples unreadable. */
function expectation({ file, before }: Draft, key: string, value: number | string): string | undefined {
  const upTo = (limit: number, what: string): string | undefined =>
    Number(value) >= 0 && Number(value) <= limit ? undefined : t`at most ${limit}, the number of ${what}`;
  if (key === 'FORCE_PLATFORM:USED')
    return upTo(before.numbers('FORCE_PLATFORM:TYPE').length, t`plates described`);
  if (key === 'FORCE_PLATFORM:CHANNEL') return upTo(file.layout.channelCount, t`analog channels`);
  if (key === 'FORCE_PLATFORM:ZERO') return upTo(file.layout.frameCount, t`frames`);
  if (key === 'ANALOG:FORMAT' && !/^(UN)?SIGNED$/.test(String(value))) return t`SIGNED or UNSIGNED`;
  if (/^ANALOG:(GEN_SCALE|SCALE\d*)$/.test(key) && Math.fround(Number(value)) === 0)
    return t`a number other than 0`;
  return undefined;
}

function requireSense(draft: Draft, key: string, value: number | string): void {
  const expected = expectation(draft, key, value);
  if (expected) refuseEdit(t`${key} cannot be ${value}; expected ${expected}.`);
}

function requireCount(key: string, values: readonly unknown[], count: number): void {
  if (values.length !== count) refuseEdit(t`${key} takes ${count} values; ${values.length} were given.`);
}

/** Entries whose value is the same keep their bytes, here and for numbers. */
function newText(
  draft: Draft,
  source: EditSource,
  key: string,
  old: C3dParameter,
  values: readonly unknown[],
): StoredValue {
  const rows = old.data.length === 0 && old.dimensions.length === 1 ? [old.data] : rowsOf(old);
  if (old.data.length === 0 && values.length === 0) return old;
  requireCount(key, values, rows.length);
  const changed = values.map((value, index) => {
    if (typeof value !== 'string') refuseEdit(t`${key} holds text, not numbers.`);
    if (value.trim() === draft.decode(rows[index])) return rows[index];
    requireSense(draft, key, value.trim());
    return encodeRow(source, key, value);
  });
  return withRows(key, old, changed);
}

function newNumbers(draft: Draft, key: string, old: C3dParameter, values: readonly unknown[]): StoredValue {
  const { type } = old;
  if (type === 'char') return old;
  const sign = signOf(draft, key);
  const readings = [draft.before.numbersOf(old), draft.before.numbersOf(old, sign)];
  requireCount(key, values, readings[0].length);
  const data = Uint8Array.from(old.data);
  values.forEach((value, index) => {
    if (typeof value !== 'number') refuseEdit(t`${key} holds numbers, not text.`);
    const stored = type === 'float' && Number.isFinite(Math.fround(value)) ? Math.fround(value) : value;
    if (readings.some((reading) => reading[index] === stored || Object.is(reading[index], stored))) return;
    data.set(encodeNumbers(key, [value], type, draft.file.processor, sign), index * TYPE_CODES[type]);
    requireSense(draft, key, value);
  });
  return { ...old, data };
}

/** Of the pairs of minutes and seconds, those that change. */
function requireEventsInside(
  source: EditSource,
  draft: Draft,
  old: C3dParameter,
  values: readonly unknown[],
): void {
  const before = draft.before.numbersOf(old);
  const after = values.map((value) => Math.fround(Number(value)));
  for (let at = 0; at + 1 < before.length; at += 2) {
    if (Object.is(before[at], after[at]) && Object.is(before[at + 1], after[at + 1])) continue;
    requireInsideTrial(source, Number(values[at]) * 60 + Number(values[at + 1]));
  }
}

/** The type, the number of values, the description and the lock stay. Text widens as needed. */
export function setParameter(source: EditSource, { record, values }: EditOf<'setParameter'>): Edited {
  const { file, trial } = source;
  const reason = whyFixed(file, record);
  const old = file.records[record];
  if (reason !== undefined || old.kind !== 'parameter') refuseEdit(reason ?? '');
  const draft = new Draft(file);
  const target = draft.records[record];
  const { key } = target;
  target.value =
    old.type === 'char' ? newText(draft, source, key, old, values) : newNumbers(draft, key, old, values);
  if (old.type === 'char' && /^POINT:LABELS\d*$/.test(key)) {
    const labels = readList(draft, 'POINT:LABELS').slice(0, trial.points.length);
    followLabels(draft, source, new Map(labels.map((row, point) => [point, draft.decode(row)])));
  }
  if (/^EVENT:TIMES\d*$/.test(key)) requireEventsInside(source, draft, old, values);
  if (old.locked) draft.notes.push(t`${key} is marked as locked. It was changed, and keeps the mark.`);
  return assemble(draft);
}
