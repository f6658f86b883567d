import { t } from '@vscode/l10n';
import { channelUnit, fileValue } from '../../model/channels';
import { frameNumberOf, type SkeletonClip } from '../../model/clip';
import { type AnalogData, recordedSecondsAt } from '../../model/clipBase';
import { reliabilityOf } from '../../model/estimates';
import { namesOf } from '../../model/positions';
import { Refusal } from '../../model/refusal';
import { storesOf } from '..';
import { eachFramePositions, rowChunks } from '../writing/chunks';
import type { Exported, Exporter, ExportSource } from '../writing/exporter';
import { float32Text } from '../writing/float32Text';
import { uniqueNames } from '../writing/nodeNames';
import { leftOutNotes, modelOutputNotes, poseNotes, rateNotes } from '../writing/notes';
import { csvRow } from './csvText';

const TIME_HEADINGS = ['frame', 'time (s)'];

function heading(name: string, unit: string): string {
  return unit ? `${name} (${unit})` : name;
}

function lengthUnitOf({ placement: { unit } }: ExportSource): string {
  return unit.source === 'assumed' ? `assumed ${unit.value.name}` : unit.value.name;
}

function unitNotes({ placement: { unit } }: ExportSource): string[] {
  return unit.source === 'assumed'
    ? [t`The input states no unit; the headers assume ${unit.value.name}.`]
    : [];
}

/** Names that tell columns apart: a repeat gets `#2`, and a blank its place from 1, as in `#7`. */
export function distinctNames(names: readonly string[]): string[] {
  const wanted = names.map((name, index) => name || `#${index + 1}`);
  return uniqueNames(wanted, '#', (index) => names[index] !== '');
}

/** To the nanosecond, which drops the noise of a division. */
function roundedSeconds(seconds: number): number {
  return Math.round(seconds * 1e9) / 1e9;
}

/** A row's first two cells. */
function timeCells({ clip, placement }: ExportSource, frameIndex: number, fraction = 0): string {
  const seconds = recordedSecondsAt(clip, placement.frameRate.value, frameIndex + fraction);
  return `${frameNumberOf(clip, frameIndex)},${roundedSeconds(seconds)}`;
}

/** With its leading comma; a gap is empty. */
function sampleCell(value: number): string {
  return Number.isFinite(value) ? `,${float32Text(value)}` : ',';
}

function* analogRows(source: ExportSource, analog: AnalogData): Generator<string> {
  const { frameCount } = source.clip;
  const { channels, samplesPerFrame } = analog;
  const names = distinctNames(channels.map(({ name }) => name));
  yield csvRow(TIME_HEADINGS.concat(channels.map(({ unit }, index) => heading(names[index], unit))));
  const columns = channels.map((_, index) => analog.read(index));
  for (let frame = 0; frame < frameCount; frame++) {
    for (let sample = 0; sample < samplesPerFrame; sample++) {
      let row = timeCells(source, frame, sample / samplesPerFrame);
      for (const column of columns) row += sampleCell(column[frame * samplesPerFrame + sample]);
      yield `${row}\n`;
    }
  }
}

function analogTable(source: ExportSource): Exported {
  const { clip } = source;
  if (!clip.analog?.channels.length) {
    throw new Refusal('export', t`The input has no analog channels.`);
  }
  return {
    chunks: rowChunks(analogRows(source, clip.analog)),
    notes: [...rateNotes(source), ...leftOutNotes(clip, ['analog'])],
  };
}

function eventTable(source: ExportSource): Exported {
  const { clip } = source;
  const { events = [] } = clip;
  if (events.length === 0 && !storesOf(clip).events)
    throw new Refusal('export', t`The input has no events; a C3D file can have them.`);
  const rows = events
    .toSorted((one, other) => one.time - other.time)
    .map(({ frame, time, label, context, subject, description }) =>
      csvRow([Math.round(frame), roundedSeconds(time), label, context, subject, description]),
    );
  return {
    chunks: rowChunks(
      [csvRow([...TIME_HEADINGS, 'label', 'context', 'subject', 'description'])].concat(rows),
    ),
    notes: [
      ...(events.length === 0 ? [t`The input has no events, so the table has just its header.`] : []),
      ...rateNotes(source),
      ...leftOutNotes(clip, ['events']),
    ],
  };
}

function* channelRows(
  source: ExportSource,
  { skeleton, values, held, frameCount }: SkeletonClip,
): Generator<string> {
  const names = distinctNames(skeleton.joints.map(({ name }) => name));
  const columns = skeleton.joints.flatMap(({ channels, firstColumn }, joint) =>
    channels.map((channel, i) => ({
      channel,
      index: firstColumn + i,
      title: heading(`${names[joint]}_${channel.name}`, channelUnit(skeleton, channel, lengthUnitOf(source))),
    })),
  );
  const cell = values instanceof Float32Array ? sampleCell : (value: number): string => `,${value}`;
  yield csvRow(TIME_HEADINGS.concat(columns.map(({ title }) => title)));
  for (let frame = 0; frame < frameCount; frame++) {
    const start = frame * skeleton.columnCount;
    let row = timeCells(source, frame);
    for (const { channel, index } of columns)
      row += held?.[start + index] ? ',' : cell(fileValue(channel, values[start + index]));
    yield `${row}\n`;
  }
}

function channelTable(source: ExportSource): Exported {
  const { clip } = source;
  if (clip.kind === 'markers') {
    throw new Refusal(
      'export',
      t`The input has points and no skeleton, so it has no channels. Export its positions.`,
    );
  }
  return {
    chunks: rowChunks(channelRows(source, clip)),
    notes: [
      ...unitNotes(source),
      ...rateNotes(source),
      ...(clip.hasRootSteps
        ? [t`The root's channels hold its summed path, where the input stores steps.`]
        : []),
      ...leftOutNotes(clip, ['jointRotations']),
    ],
  };
}

function* positionRows(source: ExportSource): Generator<string> {
  const { clip } = source;
  const headings = distinctNames(namesOf(clip)).flatMap((name, index) => {
    const point = clip.kind === 'markers' ? clip.points[index] : undefined;
    const unit = point && point.kind !== 'marker' ? point.unit : lengthUnitOf(source);
    const qualifiers = point ? reliabilityOf(point).map((each) => (each === 'measured' ? '' : each)) : [];
    return ['x', 'y', 'z'].map((axis, at) =>
      heading(`${name}_${axis}`, `${qualifiers[at] ?? ''} ${unit}`.trim()),
    );
  });
  yield csvRow(TIME_HEADINGS.concat(headings));
  for (const [frame, positions] of eachFramePositions(clip)) {
    let row = timeCells(source, frame);
    for (const value of positions) row += sampleCell(value);
    yield `${row}\n`;
  }
}

function positionTable(source: ExportSource): Exported {
  const { clip } = source;
  if (namesOf(clip).length === 0)
    throw new Refusal(
      'export',
      t`The input has no points. Analog channels and events have tables of their own.`,
    );
  return {
    chunks: rowChunks(positionRows(source)),
    notes: [
      ...unitNotes(source),
      ...rateNotes(source),
      ...poseNotes(clip),
      ...modelOutputNotes(clip),
      ...leftOutNotes(clip, ['points']),
    ],
  };
}

const TABLES = { positions: positionTable, channels: channelTable, analog: analogTable, events: eventTable };

export const exportCsv: Exporter = (source, { table = 'positions' }) => TABLES[table](source);
