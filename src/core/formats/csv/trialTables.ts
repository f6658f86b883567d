import { t } from '@vscode/l10n';
import type { AnalogData } from '../../model/clipBase';
import { Refusal } from '../../model/refusal';
import { type ExportSource } from '../writing/exporter';
import { leftOutNotes, rateNotes } from '../writing/sourceNotes';
import { storesOf } from '..';
import {
  distinctNames,
  heading,
  roundedSeconds,
  sampleCell,
  type Table,
  TIME_HEADINGS,
  timeCells,
} from './columns';
import { csvRow } from './csvText';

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

export function analogTable(source: ExportSource): Table {
  const { clip } = source;
  if (!clip.analog?.channels.length) {
    throw new Refusal('export', t`The input has no analog channels.`);
  }
  return {
    rows: analogRows(source, clip.analog),
    notes: [...rateNotes(source), ...leftOutNotes(clip, ['analog'])],
  };
}

export function eventTable(source: ExportSource): Table {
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
    rows: [csvRow([...TIME_HEADINGS, 'label', 'context', 'subject', 'description'])].concat(rows),
    notes: [
      ...(events.length === 0 ? [t`The input has no events, so the table has just its header.`] : []),
      ...rateNotes(source),
      ...leftOutNotes(clip, ['events']),
    ],
  };
}
