import { t } from '@vscode/l10n';
import type { Fact, LengthUnit } from '../../model/clip';
import type { TextRange } from '../../model/textRange';
import { unitSpelt } from '../../model/units';
import { quoted } from '../text/phrases';
import { fieldRange, type Line, numberIn } from './fields';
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
