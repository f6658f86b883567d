import { t } from '@vscode/l10n';
import type { Fact, LengthUnit, UpAxis } from '../../model/clipBase';
import type { MarkerTrial, TrialPoint } from '../../model/markerTrial';
import { axisSpelt } from '../../model/upAxis';
import { unitSpelt } from '../../model/units';
import type { Parameters } from './parameters';
import type { Report } from './problems';

/** For each kind of model output, the POINT parameters that list it and give its unit. */
export const OUTPUT_PARAMETERS = [
  { kind: 'angle', list: 'ANGLES', unit: 'ANGLE_UNITS' },
  { kind: 'force', list: 'FORCES', unit: 'FORCE_UNITS' },
  { kind: 'moment', list: 'MOMENTS', unit: 'MOMENT_UNITS' },
  { kind: 'power', list: 'POWERS', unit: 'POWER_UNITS' },
  { kind: 'scalar', list: 'SCALARS', unit: 'SCALAR_UNITS' },
] as const;

/** Older writers keep four letters of a unit's name. */
const CUT_UNITS = new Map(Object.entries({ mill: 'mm', cent: 'cm', mete: 'm', metr: 'm' }));

export function readUnit(parameters: Parameters, report: Report): Fact<LengthUnit> | undefined {
  const text = parameters.string('POINT:UNITS');
  const unit = unitSpelt(CUT_UNITS.get(text.toLowerCase()) ?? text);
  if (!unit && text !== '') {
    report(
      'unknown-point-unit',
      parameters.offsetOf('POINT:UNITS'),
      t`POINT:UNITS is "${text}"; expected mm, cm, dm, m, in or ft. The unit is treated as unstated.`,
    );
  }
  return unit && { value: unit, source: 'stated' };
}

/** Y_SCREEN names the lab axis that points up the screen. */
export function readUpAxis(parameters: Parameters): Fact<UpAxis> | undefined {
  const value = axisSpelt(parameters.string('POINT:Y_SCREEN'));
  return value && { value, source: 'stated' };
}

export function readSubjects(parameters: Parameters): MarkerTrial['subjects'] {
  const names = parameters.strings('SUBJECTS:NAMES');
  const prefixes = parameters.strings('SUBJECTS:LABEL_PREFIXES');
  const listed = Math.max(names.length, prefixes.length);
  const length = Math.min(listed, parameters.count('SUBJECTS:USED') ?? listed);
  return Array.from({ length }, (_, index) => {
    const labelPrefix = prefixes[index] ?? '';
    return { name: names[index] || labelPrefix.replace(/:$/, ''), labelPrefix };
  }).filter(({ name }) => name !== '');
}

/** Finds the subject with the longest prefix of a label. A lone subject without one owns every point. */
function subjectFinder(subjects: MarkerTrial['subjects']): (label: string) => number {
  const byPrefix = new Map(subjects.map(({ labelPrefix }, index) => [labelPrefix, index]));
  if (subjects.length > 1) byPrefix.delete('');
  return (label) => {
    for (let length = label.length; length >= 0; length--) {
      const subject = byPrefix.get(label.slice(0, length));
      if (subject !== undefined) return subject;
    }
    return -1;
  };
}

export function readPoints(
  parameters: Parameters,
  pointCount: number,
  subjects: MarkerTrial['subjects'],
  markerUnit: string,
): TrialPoint[] {
  const labels = parameters.stringList('POINT:LABELS');
  const descriptions = parameters.stringList('POINT:DESCRIPTIONS');
  const outputs = new Map<string, Pick<TrialPoint, 'kind' | 'unit'>>();
  for (const { kind, list, unit } of OUTPUT_PARAMETERS) {
    const output = { kind, unit: parameters.string(`POINT:${unit}`) };
    for (const label of parameters.stringList(`POINT:${list}`)) outputs.set(label, output);
  }
  outputs.delete('');
  const findSubject = subjectFinder(subjects);
  return Array.from({ length: pointCount }, (_, index) => {
    const name = labels[index] ?? '';
    const subject = findSubject(name);
    const output = outputs.get(name) ?? outputs.get(name.slice(subjects[subject]?.labelPrefix.length));
    return {
      name,
      description: descriptions[index] ?? '',
      kind: output?.kind ?? 'marker',
      unit: output?.unit ?? markerUnit,
      subject,
    };
  });
}
