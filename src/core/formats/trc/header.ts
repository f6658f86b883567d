// A TRC's header: its settings, and the line of marker names, read against those and the first row.
import { t } from '@vscode/l10n';
import type { Fact, LengthUnit } from '../../model/clipBase';
import { markerNamed, type TrialPoint } from '../../model/markerTrial';
import type { TextRange } from '../../model/textRange';
import { unitSpelt } from '../../model/units';
import { fieldRange, type Line, numberIn, splitLine } from '../text/fields';
import { quoted } from '../text/phrases';
import type { TrcProblems } from './problems';

export interface Setting {
  /** As the file spells it. */
  readonly name: string;
  readonly text: string;
  readonly value: number;
  readonly range: TextRange;
}

/** By the name in lower case. */
export type Settings = ReadonlyMap<string, Setting>;

const SETTING_NAMES = ['datarate', 'numframes', 'nummarkers', 'units'];

const filled = ({ fields }: Line): number[] => fields.flatMap((field, i) => (field ? [i] : []));

export const namesSettings = ({ fields }: Line): boolean =>
  fields.filter((field) => SETTING_NAMES.includes(field.toLowerCase())).length >= 2;

/** Values go with names by order, as writers pad with tabs; by column if some value is left empty. */
export function readSettings(names: Line, values: Line): Settings {
  const [nameIndices, valueIndices] = [filled(names), filled(values)];
  const settings = new Map<string, Setting>();
  nameIndices.forEach((nameIndex, order) => {
    const name = names.fields[nameIndex].toLowerCase();
    const at = nameIndices.length === valueIndices.length ? valueIndices[order] : nameIndex;
    if (SETTING_NAMES.includes(name) && !settings.has(name) && values.fields[at])
      settings.set(name, {
        name: names.fields[nameIndex],
        text: values.fields[at],
        value: numberIn(values, at) ?? NaN,
        range: fieldRange(values, at),
      });
  });
  return settings;
}

export function unitOf(
  settings: Settings,
  columns: Line,
  problems: TrcProblems,
): Fact<LengthUnit> | undefined {
  const stated = settings.get('units');
  const unit = unitSpelt(stated?.text ?? '');
  if (unit) return { value: unit, source: 'stated' };
  problems.add('trc-unit', () => [
    stated?.range ?? fieldRange(columns, 0),
    t`Found ${stated ? t`the unit ${quoted(stated.text)}` : t`no Units`}; expected one such as mm, cm or m. The unit is guessed.`,
  ]);
  return undefined;
}

export interface Columns {
  readonly names: readonly string[];
  /** How many columns come before the first marker's. */
  readonly leadCount: number;
  readonly hasTime: boolean;
}

const FRAME_LABEL = /^#?frames?[ _]?(?:#|no\.?|num(?:ber)?)?$/i;
const TIME_LABEL = /^time(?:s|stamps?|secs?)?(?![a-z])/i;

const cellsOf = ({ fields }: Line): readonly string[] => fields.slice(fields.findIndex(Boolean));
const wordsOf = ({ text, index }: Line): readonly string[] =>
  splitLine(text.replace(/(frame) #/i, '$1#'), index, ' ').fields;

export function namesColumns(line: Line): boolean {
  return [line.fields.filter(Boolean), wordsOf(line)].some(
    ([first = '', second = '']) =>
      FRAME_LABEL.test(first) && (first.includes('#') || TIME_LABEL.test(second)),
  );
}

/** The labels of a line such as `X1 Y1 Z1 X2…`; undefined for any other line. */
export function axisLabels({ text }: Line): string[] | undefined {
  const labels = text.replace(/([xyz]) (?=\d)/gi, '$1').match(/[^\s,;"]+/g) ?? [];
  const isAxes = /^[xyz]_?\d*$/i.test(labels[0] ?? '') && labels.every((label) => /^[a-z]/i.test(label));
  return isAxes ? labels : undefined;
}

/** Where each name stands over its X column, a blank there is a marker without a name. */
function namesIn(cells: readonly string[], leadCount: number): string[] {
  const overColumns = cells.slice(leadCount);
  return overColumns.every((cell, i) => i % 3 === 0 || cell === '')
    ? overColumns.filter((_, i) => i % 3 === 0)
    : cells.filter(Boolean).slice(leadCount);
}

/** One name for each three of `HEAD HEAD HEAD` or `HEAD_x HEAD_y HEAD_z`; else the names as they are. */
function oneForEachTriple(names: readonly string[]): readonly string[] {
  const stems = names.map((name, i) =>
    names[0] === names[1] ? name : name.replace(new RegExp(`[_.: ]?${'xyz'[i % 3]}$`, 'i'), ''),
  );
  const isTripled = stems.length % 3 === 0 && stems.every((stem, i) => stem === stems[i - (i % 3)]);
  return isTripled ? stems.filter((_, i) => i % 3 === 0) : names;
}

function readingsOf(cells: readonly string[], firstRow: Line | undefined): Columns[] {
  const [, second = '', third = ''] = cells.filter(Boolean);
  if (TIME_LABEL.test(second)) {
    const leadCount = /^timestamp$/i.test(third) ? 3 : 2;
    return [{ names: namesIn(cells, leadCount), leadCount, hasTime: true }];
  }
  if (firstRow === undefined || firstRow.fields.length % 3 !== 2)
    return [{ names: namesIn(cells, 1), leadCount: 1, hasTime: false }];
  // The row has a second leading column, whose label is blank, in another language, or left out.
  return [cells.with(1, 'Time'), cells.toSpliced(1, 0, 'Time')].map((labelled) => ({
    names: namesIn(labelled, 2),
    leadCount: 2,
    hasTime: true,
  }));
}

/**
 * Writers part names by tabs, spaces or both, and names may hold spaces. So the line is cut in the first way that
 * gives one of `markerCounts`, which NumMarkers and the axis line state, and failing that at its separator.
 */
export function readColumns(
  line: Line,
  markerCounts: readonly number[],
  firstRow: Line | undefined,
): Columns {
  const cells = cellsOf(line);
  const byWideSpaces = line.text
    .trim()
    .replace(/(frame ?#?) (?=time)|(time) (?![([])/gi, '$1$2\t')
    .split(/\s{2,}|\t/);
  // Names that each stand over their own columns keep their single spaces.
  const isSpread = line.separator !== ' ' && cells.slice(2).includes('');
  const cuts = [cells, byWideSpaces, ...(isSpread ? [] : [wordsOf(line)])].filter(([first]) =>
    FRAME_LABEL.test(first),
  );
  const readings = (cuts.length > 0 ? cuts : [wordsOf(line)])
    .flatMap((cut) => readingsOf(cut.length > 1 ? cut : [...cut, ''], firstRow))
    .flatMap((reading) => [reading, { ...reading, names: oneForEachTriple(reading.names) }]);
  return readings.find(({ names }) => markerCounts.includes(names.length)) ?? readings[0];
}

/** Plug-in Gait stores its results as points, and exporters pass them on among the markers. */
const MODEL_OUTPUT =
  /(?:^|:)[LR](?:Head|Neck|Thorax|Spine|Waist|Pelvis|Shoulder|Elbow|Wrist|Hip|Knee|(?:Abs)?Ankle|FootProgress|GroundReaction)(Angle|Force|Moment|Power)s?$/;
const OUTPUT_KINDS: Record<string, TrialPoint['kind']> = {
  Angle: 'angle',
  Force: 'force',
  Moment: 'moment',
  Power: 'power',
};

export function pointNamed(name: string, unit: string | undefined): TrialPoint {
  const output = /(?:^|:)[LR]NormalisedGRF$/.test(name) ? 'Force' : MODEL_OUTPUT.exec(name)?.[1];
  return output ? { ...markerNamed(name), kind: OUTPUT_KINDS[output] } : markerNamed(name, unit);
}
