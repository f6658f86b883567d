// Puts computed values into a file: model outputs as new points, and new samples for analog channels.
import { t } from '@vscode/l10n';
import { fullTurnOf } from '../../../model/angles';
import type { NewPoint, TrialEdit } from '../../../model/change';
import type { OutputParameters } from '../../../model/markerTrial';
import { readCalibration } from '../analog';
import { type C3dFile, type StoredValue, VALUE_BYTES, WORD_MAX } from '../c3dFile';
import { NumberView } from '../numbers';
import { Parameters } from '../parameters';
import { OUTPUT_PARAMETERS } from '../points';
import { assemble } from './bytes/assemble';
import { Draft } from './bytes/draft';
import { EMPTY_TEXT_LIST, readList, withEntry, writeList } from './bytes/lists';
import { encodeNumbers, encodeRow, NO_BYTES, rowsOf, withRows } from './bytes/storedValue';
import { type Edited, type EditSource, refuseEdit } from './c3dEdit';
import { perPointLists } from './editPoints';
import { SamplePatch } from './samplePatch';

const EMPTY_NUMBER_LIST: StoredValue = { type: 'float', dimensions: [0], data: NO_BYTES };
/** A tenth of a degree, which is what Vicon's own angles have in integer files. */
const MAX_STEP_DEGREES = 0.1001;

/** Whether the file's storage holds the points' values, and finely enough. */
export function canStore({ storage, layout: { pointScale } }: C3dFile, added: readonly NewPoint[]): boolean {
  const fits = ({ point, values }: NewPoint): boolean =>
    (pointScale * 360) / (fullTurnOf(point) ?? 360) <= MAX_STEP_DEGREES &&
    !values.some((value) => Math.abs(value) > pointScale * 0x7fff);
  return storage === 'float' || added.every(fits);
}

function framesWith({ bytes, layout, storage, processor }: C3dFile, added: readonly NewPoint[]): Uint8Array {
  const { dataOffset, frameBytes, frameCount, pointCount, pointScale } = layout;
  const valueBytes = VALUE_BYTES[storage];
  const pointsEnd = pointCount * 4 * valueBytes;
  const view = new NumberView(
    new Uint8Array(frameCount * (frameBytes + added.length * 4 * valueBytes)),
    processor,
  );
  let to = 0;
  const put = (value: number, step: number): void => {
    if (storage === 'float') view.setFloat(to, value);
    else view.setWord(to, Math.round(value / step));
    to += valueBytes;
  };
  const copy = (start: number, end: number): void => {
    view.bytes.set(bytes.subarray(start, end), to);
    to += end - start;
  };
  for (let frame = 0, at = dataOffset; frame < frameCount; frame++, at += frameBytes) {
    copy(at, at + pointsEnd);
    for (const { values } of added) {
      const isGap = Number.isNaN(values[frame * 3]);
      for (let axis = 0; axis < 3; axis++) put(isGap ? 0 : values[frame * 3 + axis], pointScale);
      put(isGap ? -1 : 0, 1);
    }
    copy(at + pointsEnd, at + frameBytes);
  }
  return view.bytes;
}

/** Vicon's programs look for a list of outputs only if POINT:TYPE_GROUPS pairs it with its singular. */
function declareType(draft: Draft, source: EditSource, list: string): void {
  const key = 'POINT:TYPE_GROUPS';
  const parameter = draft.find(key) ?? draft.add(key, EMPTY_TEXT_LIST);
  if (parameter.value.type !== 'char') return;
  const rows = rowsOf(parameter.value);
  if (rows.length % 2 === 1 || rows.some((row) => draft.decode(row).toUpperCase() === list)) return;
  rows.push(...[list, list.slice(0, -1)].map((text) => encodeRow(source, key, text)));
  const value = withRows(key, parameter.value, rows);
  parameter.value = { ...value, dimensions: [value.dimensions[0], 2, rows.length / 2] };
}

function listByKind(draft: Draft, source: EditSource, added: readonly NewPoint[]): void {
  for (const { kind, list, unit } of OUTPUT_PARAMETERS) {
    const members = added.map(({ point }) => point).filter((point) => point.kind === kind);
    if (members.length === 0) continue;
    const [listKey, unitKey] = [`POINT:${list}`, `POINT:${unit}`];
    const rows = readList(draft, listKey).filter((row) => draft.decode(row) !== '');
    const unlisted = members.filter(({ name }) => !rows.some((row) => draft.decode(row) === name));
    writeList(draft, listKey, [...rows, ...unlisted.map(({ name }) => encodeRow(source, listKey, name))]);
    declareType(draft, source, list);
    if (draft.before.string(unitKey) === members[0].unit) continue;
    const data = encodeRow(source, unitKey, members[0].unit);
    const value = { type: 'char', dimensions: [data.length], data } as const;
    (draft.find(unitKey) ?? draft.add(unitKey, value)).value = value;
  }
}

function setLists(draft: Draft, source: EditSource, parameters: OutputParameters): void {
  for (const [key, values] of Object.entries(parameters)) {
    if (values.length === 0 && !draft.find(key)) continue;
    const entries = values.map((value) =>
      typeof value === 'string'
        ? encodeRow(source, key, value)
        : encodeNumbers(key, [value], 'float', source.file.processor),
    );
    writeList(draft, key, entries, typeof values[0] === 'string' ? EMPTY_TEXT_LIST : EMPTY_NUMBER_LIST);
  }
}

/** The new points follow the file's own, in its lists too. The storage must be one that `canStore` them. */
export function addOutputs(
  source: EditSource,
  { added, parameters }: Extract<TrialEdit, { kind: 'outputs' }>,
): Edited {
  const { file } = source;
  const before = file.layout.pointCount;
  const pointCount = before + added.length;
  if (pointCount > WORD_MAX)
    refuseEdit(t`The file would have ${pointCount} points; the limit is ${WORD_MAX}.`);
  const draft = new Draft(file);
  const fields: Partial<Record<string, 'name' | 'description' | 'unit'>> = {
    'POINT:LABELS': 'name',
    'POINT:DESCRIPTIONS': 'description',
    'POINT:UNITS': 'unit',
  };
  for (const key of new Set(['POINT:LABELS', 'POINT:DESCRIPTIONS', ...perPointLists(draft)])) {
    const [entries, field] = [readList(draft, key), fields[key]];
    while (entries.length < before) entries.push(NO_BYTES);
    const own = added.map(({ point }) => (field ? encodeRow(source, key, point[field]) : NO_BYTES));
    writeList(draft, key, entries.toSpliced(before, 0, ...own));
  }
  listByKind(draft, source, added);
  setLists(draft, source, parameters);
  draft.update('POINT:USED', pointCount);
  return assemble(draft, { frames: framesWith(file, added), pointCount });
}

/** For a file with float storage. The channels lose their offsets, beside which small values would be rounded. */
export function setChannels(
  source: EditSource,
  { channels }: Extract<TrialEdit, { kind: 'channels' }>,
): Edited {
  const { file, trial } = source;
  const parameters = Parameters.of(file);
  const calibrationOf = readCalibration(parameters, file.layout.channelCount);
  // In a file that does not say that it is unsigned, its offsets do, so they stay.
  const keepsOffsets =
    calibrationOf(0).isUnsigned && parameters.string('ANALOG:FORMAT').toUpperCase() !== 'UNSIGNED';

  const patch = new SamplePatch(file, trial);
  for (const { index, values } of channels) {
    const { scale, offset } = calibrationOf(index);
    const kept = keepsOffsets ? offset : 0;
    patch.mapChannel(index, () => Float64Array.from(values, (value) => value / scale + kept));
  }
  const draft = new Draft({ ...file, bytes: patch.bytes });
  const setEntry = (key: string, index: number, entry: Uint8Array): void =>
    writeList(draft, key, withEntry(readList(draft, key), index, entry));
  for (const { index, unit } of channels) {
    if (!keepsOffsets && calibrationOf(index).offset) setEntry('ANALOG:OFFSET', index, NO_BYTES);
    if (unit !== trial.analog.channels[index].unit)
      setEntry('ANALOG:UNITS', index, encodeRow(source, 'ANALOG:UNITS', unit));
  }
  return assemble(draft);
}
