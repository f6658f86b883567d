import { t } from '@vscode/l10n';
import { channelUnit, fileValue } from '../../model/channels';
import type { SkeletonClip } from '../../model/clip';
import { Refusal } from '../../model/refusal';
import { type ExportSource } from '../writing/exporter';
import { leftOutNotes, rateNotes } from '../writing/sourceNotes';
import {
  distinctNames,
  heading,
  lengthUnitOf,
  sampleCell,
  type Table,
  TIME_HEADINGS,
  timeCells,
  unitNotes,
} from './columns';
import { csvRow } from './csvText';

function* rows(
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

export function channelTable(source: ExportSource): Table {
  const { clip } = source;
  if (clip.kind === 'markers') {
    throw new Refusal(
      'export',
      t`The input has points and no skeleton, so it has no channels. Export its positions.`,
    );
  }
  return {
    rows: rows(source, clip),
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
