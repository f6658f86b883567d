// What `mocap gait` prints of one clip, as text.
import { frameOf, type MeasuredGait, type MeasuredSubject, MEASURES, secondsOf } from '../app/gait';
import { upName } from '../app/info';
import { eventSourceOf, eventSourceText, type Stride } from '../core/analysis/cycles/cycles';
import { oddStridesNote } from '../core/analysis/cycles/findCycles';
import { parameterCells, PARAMETERS, summarizeStrides } from '../core/analysis/cycles/strideParameters';
import { caveatOf, type GaitEvent } from '../core/analysis/gait/gait';
import type { Fact } from '../core/model/clipBase';
import { LIMB_SIDES } from '../core/model/humanoid/roles';
import { namesOf } from '../core/model/positions';
import { table } from './terminal';

const FEET_FROM = {
  names: 'by name',
  shape: 'guessed from shape; --left and --right correct it',
  user: 'as given',
};

function strideLines(report: MeasuredGait, { strides, leftOut }: MeasuredSubject['cycles']): string[] {
  const source = eventSourceOf(strides);
  if (!source) return [];
  const summary = summarizeStrides(strides);
  const rows = PARAMETERS.map((each) => [`${each.label()} (${each.unit})`, ...parameterCells(summary, each)]);
  const counts = LIMB_SIDES.map((side) => String(strides.filter((stride) => stride.side === side).length));
  const spans = (list: readonly Stride[]): string =>
    list
      .map(({ name, start }) => `${name} at ${secondsOf(report, { frame: start }).toFixed(2)} s`)
      .join(', ');
  return [
    '',
    `Stride parameters, from ${eventSourceText(source)}, with lengths between the toes:`,
    ...table(
      [['Mean ± SD', 'Left', 'Right', 'Symmetry (%)'], ['Strides', ...counts, ''], ...rows],
      (at) => at > 0,
    ),
    `Strides: ${spans(strides)}`,
    ...(leftOut.length > 0 ? [`Left out: ${spans(leftOut)}`] : []),
    ...oddStridesNote(strides),
  ];
}

function subjectLines(
  report: MeasuredGait,
  { subject, feet, feetFrom, beltSpeed, measures, events, cycles }: MeasuredSubject,
): string[] {
  const names = namesOf(report.clip);
  const [left, right] = feet.map(({ heel, toe }) =>
    [...new Set([heel, toe])].map((index) => names[index] || `#${index}`).join(', '),
  );
  const caveat = caveatOf(events, measures, report.placement.frameRate.value);
  const row = (label: string, cells: string[]): string =>
    label.padEnd(20) + cells.map((cell) => cell.padStart(8)).join('');
  const eventLine = (event: GaitEvent): string =>
    [
      secondsOf(report, event).toFixed(3).padStart(8),
      String(frameOf(report, event)).padStart(6),
      `${event.side} ${event.kind === 'strike' ? 'strike' : 'toe-off'}`.padEnd(13),
      event.plate === undefined ? 'motion' : `plate ${event.plate + 1}`,
    ].join('  ');
  return [
    '',
    ...(subject ? [`Subject: ${subject}`] : []),
    `Feet: left ${left}; right ${right} (${FEET_FROM[feetFrom]})`,
    ...(beltSpeed === undefined
      ? []
      : [`Treadmill or in place (assumed): measured against a floor moving at ${beltSpeed.toFixed(2)} m/s`]),
    ...(caveat ? [caveat] : []),
    '',
    row('', ['Both', 'Left', 'Right']),
    ...MEASURES.map(([key, label, factor, digits]) =>
      row(
        label,
        [measures, measures.left, measures.right].map(({ [key]: value }) =>
          value === undefined ? '-' : (value * factor).toFixed(digits),
        ),
      ),
    ),
    '',
    ...(events.length > 0
      ? ['Time (s)   Frame  Event          From', ...events.map(eventLine)]
      : ['No strikes or toe-offs.']),
    ...strideLines(report, cycles),
  ];
}

export function gaitLines(report: MeasuredGait): string[] {
  const { frameRate, unit, up } = report.placement;
  const marked = (text: string, { source }: Fact<unknown>): string =>
    source === 'assumed' ? `${text} (assumed)` : text;
  const facts = [
    marked(`${Number(frameRate.value.toFixed(3))} fps`, frameRate),
    marked(unit.value.name, unit),
    marked(`${upName(report.placement)} up`, up),
  ];
  return [
    `${report.file}: ${facts.join(', ')}`,
    ...report.subjects.flatMap((subject) => subjectLines(report, subject)),
  ];
}
