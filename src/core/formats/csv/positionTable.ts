import { t } from '@vscode/l10n';
import { frameRuns } from '../../model/frames';
import { namesOf, readPositions } from '../../model/positions';
import { Refusal } from '../../model/refusal';
import { type ExportSource } from '../writing/exporter';
import { leftOutNotes, modelOutputNotes, poseNotes, rateNotes } from '../writing/sourceNotes';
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

function* rows(source: ExportSource): Generator<string> {
  const { clip } = source;
  const headings = distinctNames(namesOf(clip)).flatMap((name, index) => {
    const point = clip.kind === 'markers' ? clip.points[index] : undefined;
    const unit = point && point.kind !== 'marker' ? point.unit : lengthUnitOf(source);
    return ['x', 'y', 'z'].map((axis) => heading(`${name}_${axis}`, unit));
  });
  yield csvRow(TIME_HEADINGS.concat(headings));
  for (const [first, count] of frameRuns(clip.frameCount, headings.length)) {
    const positions = readPositions(clip, first, count);
    for (let frame = first, at = 0; frame < first + count; frame++) {
      let row = timeCells(source, frame);
      for (let column = 0; column < headings.length; column++) row += sampleCell(positions[at++]);
      yield `${row}\n`;
    }
  }
}

export function positionTable(source: ExportSource): Table {
  const { clip } = source;
  if (namesOf(clip).length === 0)
    throw new Refusal(
      'export',
      t`The input has no points. Analog channels and events have tables of their own.`,
    );
  return {
    rows: rows(source),
    notes: [
      ...unitNotes(source),
      ...rateNotes(source),
      ...poseNotes(clip),
      ...modelOutputNotes(clip),
      ...leftOutNotes(clip, ['points']),
    ],
  };
}
