// The one table that `mocap gait` prints of many clips.
import { gaitRecord, type MeasuredGait, type MeasuredSubject } from '../app/gait';
import { eventSourceOf } from '../core/analysis/cycles/cycles';
import {
  fixed,
  type ParameterName,
  PARAMETERS,
  spreadText,
  summarizeStrides,
} from '../core/analysis/cycles/strideParameters';
import { csvLine } from '../core/formats/csv/csvText';
import { toDigits } from '../core/model/arithmetic';
import { LIMB_SIDES } from '../core/model/humanoid/roles';
import { jsonTable, type TableFormat } from './streamedTable';

type Row = Pick<MeasuredSubject['cycles'], 'strides'> & { readonly subject: string; readonly note: string };

/** A subject is named where the trial has several, and a clip without feet has a row that says so. */
function rowsOf({ subjects, reason = '' }: MeasuredGait): Row[] {
  if (subjects.length === 0) return [{ subject: '', strides: [], note: reason }];
  return subjects.map(({ subject, cycles: { strides, caveat, notes } }) => ({
    subject: subjects.length > 1 ? subject : '',
    strides,
    note: strides.length > 0 ? [caveat ?? [], notes].flat().join(' ') : 'No whole stride.',
  }));
}

const countsOf = ({ strides }: Row): number[] =>
  LIMB_SIDES.map((side) => strides.filter((stride) => stride.side === side).length);

const UNIT_ENDINGS: Readonly<Record<string, string>> = { 'steps/min': '_steps_min', 'm/s': '_m_s', m: '_m' };

const CSV_TABLE: TableFormat<MeasuredGait> = {
  head: [
    csvLine([
      'file',
      'subject',
      'events',
      'left_strides',
      'right_strides',
      ...PARAMETERS.flatMap(({ name, unit, hasSymmetry }) => {
        const stem = name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
        const columns = LIMB_SIDES.map((side) => `${side}_${stem}${UNIT_ENDINGS[unit] ?? ''}`);
        return [
          ...columns.flatMap((each) => [each, `${each}_sd`]),
          ...(hasSymmetry ? [`${stem}_symmetry_percent`] : []),
        ];
      }),
      'notes',
    ]),
  ],
  lines: (clip) =>
    rowsOf(clip).map((row) => {
      const summary = summarizeStrides(row.strides);
      const values = PARAMETERS.flatMap(({ name, hasSymmetry }) => [
        ...LIMB_SIDES.flatMap((side) => [summary[side][name]?.mean, summary[side][name]?.sd]),
        ...(hasSymmetry ? [summary.symmetry[name]] : []),
      ]);
      const numbers = values.map((value) => value && toDigits(value, 5));
      return csvLine([
        clip.file,
        row.subject,
        eventSourceOf(row.strides),
        ...countsOf(row),
        ...numbers,
        row.note,
      ]);
    }),
};

/** Those that fit a terminal. */
const HEADS: Readonly<Partial<Record<ParameterName, readonly [string, string]>>> = {
  cadence: ['Cadence', '/min'],
  speed: ['Speed', 'm/s'],
  strideSeconds: ['Stride', 's'],
  stepSeconds: ['Step', 's'],
  strideLength: ['Stride', 'm'],
  stepLength: ['Step', 'm'],
  stepWidth: ['Width', 'm'],
  stanceShare: ['Stance', '%'],
  singleSupportSeconds: ['Single', 's'],
  doubleSupportSeconds: ['Double', 's'],
};
const COLUMNS = PARAMETERS.filter(({ name }) => HEADS[name]);

const textLine = (side: string, cells: readonly string[], events = '', file = ''): string =>
  `${side.padEnd(10)}${cells.map((cell) => cell.padStart(8)).join('')}  ${events.padEnd(8)}  ${file}`.trimEnd();

const TEXT_TABLE: TableFormat<MeasuredGait> = {
  head: [
    textLine('', ['Strides', ...COLUMNS.map(({ name }) => HEADS[name]?.[0] ?? '')], 'Events', 'File'),
    textLine('', ['', ...COLUMNS.map(({ name }) => HEADS[name]?.[1] ?? '')]),
  ],
  lines: (clip) =>
    rowsOf(clip).flatMap((row) => {
      const name = row.subject ? `${clip.file} (${row.subject})` : clip.file;
      const source = eventSourceOf(row.strides);
      if (!source) return [textLine('', ['0', ...COLUMNS.map(() => '')], '', `${name}: ${row.note}`)];
      const summary = summarizeStrides(row.strides);
      const sides = LIMB_SIDES.map((side, index) => {
        const means = COLUMNS.map((each) => spreadText({ mean: summary[side][each.name]?.mean }, each));
        return textLine(side, [String(countsOf(row)[index]), ...means], source, name);
      });
      const symmetry = COLUMNS.map((each) => (each.hasSymmetry ? fixed(summary.symmetry[each.name], 1) : ''));
      return [
        ...sides,
        textLine('symmetry %', ['', ...symmetry], source, row.note ? `${name}: ${row.note}` : name),
      ];
    }),
};

export function gaitTable({ json, csv }: { json?: boolean; csv?: boolean }): TableFormat<MeasuredGait> {
  return json ? jsonTable(gaitRecord) : csv ? CSV_TABLE : TEXT_TABLE;
}
