import { t } from '@vscode/l10n';
import type { Fact, LengthUnit } from '../../model/clip';
import type { TextRange } from '../../model/textRange';
import { unitSpelt } from '../../model/units';
import { quoted } from '../text/phrases';
import { fieldRange, type Line, numberIn } from './fields';
import type { TrcProblems } from './problems';

export interface Setting {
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

export function namesColumns({ fields }: Line): boolean {
  const [first = '', second = ''] = fields.filter(Boolean);
  return /^frame ?#$/i.test(first) || (/^frames?$/i.test(first) && /^time\b/i.test(second));
}

export const namesAxes = ({ fields }: Line): boolean =>
  fields.every((field) => /^([xyz] ?\d*)?$/i.test(field));

/** Values go with names by order, as writers pad with tabs; by column if some value is left empty. */
export function readSettings(names: Line, values: Line): Settings {
  const [nameIndices, valueIndices] = [filled(names), filled(values)];
  const settings = new Map<string, Setting>();
  nameIndices.forEach((nameIndex, order) => {
    const name = names.fields[nameIndex].toLowerCase();
    const at = nameIndices.length === valueIndices.length ? valueIndices[order] : nameIndex;
    if (SETTING_NAMES.includes(name) && !settings.has(name) && values.fields[at])
      settings.set(name, {
        text: values.fields[at],
        value: numberIn(values, at) ?? NaN,
        range: fieldRange(values, at),
      });
  });
  return settings;
}

/** The marker names, and how many columns come before the first marker's. */
export function readColumns(line: Line): { names: string[]; leadCount: number; hasTime: boolean } {
  const fields = line.fields.slice(line.fields.findIndex(Boolean));
  const labels = fields.filter(Boolean);
  const hasTime = /^time\b/i.test(labels[1] ?? '');
  const leadCount = !hasTime ? 1 : /^timestamp$/i.test(labels[2] ?? '') ? 3 : 2;
  // Where each name stands over its X column, a blank there is a marker without a name.
  const overColumns = fields.slice(leadCount);
  const isAligned = overColumns.every((field, i) => i % 3 === 0 || field === '');
  const names = isAligned ? overColumns.filter((_, i) => i % 3 === 0) : labels.slice(leadCount);
  return { names, leadCount, hasTime };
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
