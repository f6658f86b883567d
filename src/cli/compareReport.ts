import { comparisonRecord, type Report, standInText } from '../app/compare';
import { basisOf, basisText } from '../core/analysis/compare/comparison';
import { counted } from '../core/formats/text/phrases';
import { clamp } from '../core/model/arithmetic';
import { frameNumberOf } from '../core/model/clip';
import type { ParameterDifference } from '../core/queries/parameterTree';
import { clipTitle } from './inputs';
import { table } from './terminal';

const SHOWN_VALUES = 4;
const SHOWN_CHARACTERS = 60;
/** Positions are 32-bit floats, so a share of the figure below this is rounding. */
const RESOLUTION = 1e-5;

/** One object, with a field on each line. */
export function reportJson(report: Report): string[] {
  const fields = Object.entries(comparisonRecord(report)).map(
    ([key, value]) => `  "${key}": ${JSON.stringify(value)}`,
  );
  return ['{', ...fields.map((field, index) => (index < fields.length - 1 ? `${field},` : field)), '}'];
}

/** Long lists are shown from where they part. */
function parameterLine({ name, a, b }: ParameterDifference): string[] {
  let start = 0;
  if (a && b && Math.max(a.length, b.length) > SHOWN_VALUES)
    while (start < a.length && a[start] === b[start]) start++;
  const shown = (values: readonly string[] | null): string => {
    if (!values) return '(absent)';
    const text = values
      .slice(start, start + SHOWN_VALUES)
      .map((value) => value || '""')
      .join(', ');
    const isCut = values.length > start + SHOWN_VALUES || text.length > SHOWN_CHARACTERS;
    return `${text.slice(0, SHOWN_CHARACTERS) || '(nothing)'}${isCut ? '…' : ''}`;
  };
  return [start > 0 ? `${name}, from value ${start + 1}` : name, `${shown(a)} → ${shown(b)}`];
}

export function reportLines({ a, b, comparison, parameters }: Report): string[] {
  const { joints, worstFrame, firstIndex, frameCount, rootMatches, skippedSamples } = comparison;
  const decimals = clamp(Math.round(-Math.log10(a.placement.size * RESOLUTION)), 0, 12);
  const figure = (value: number): string => (Number.isNaN(value) ? '-' : value.toFixed(decimals));
  const unit = a.placement.unit.source === 'assumed' ? "in A's units" : a.placement.unit.value.name;
  const length = (value: number): string =>
    Number.isNaN(value) ? 'not measurable' : `${figure(value)} ${unit}`;
  const number = (frameIndex: number): string =>
    frameIndex < 0 ? '-' : String(frameNumberOf(a.clip, frameIndex));
  const root =
    rootMatches.length === 1 ? joints[rootMatches[0]].name : `the centre of ${rootMatches.length} points`;
  const { accelerationError } = comparison;
  const perSecond = a.placement.unit.source === 'assumed' ? `${unit} per s²` : `${unit}/s²`;
  const standIn = standInText({ a, b, comparison });
  const caveat = standIn ? `; ${standIn}` : '';
  const rows = [
    ['A', clipTitle(a.file, a.clip.item)],
    ['B', clipTitle(b.file, b.clip.item)],
    ['Mean error', `${length(comparison.meanError)} (${basisText(basisOf(comparison))}${caveat})`],
    ['Root-aligned', `${length(comparison.rootAlignedMeanError)} (root: ${root})`],
    ['Procrustes', length(comparison.procrustesMeanError)],
    [
      'Acceleration',
      Number.isNaN(accelerationError) ? 'not measurable' : `${figure(accelerationError)} ${perSecond}`,
    ],
    ['Worst frame', `${number(worstFrame.frameIndex)}, with ${length(worstFrame.error)}`],
    [
      'Frames',
      `${number(firstIndex)} to ${number(firstIndex + frameCount - 1)} of A (A has ${a.clip.frameCount}, B has ${b.clip.frameCount})`,
    ],
    ['Matched', `${counted(joints.length, 'joint')}, by ${comparison.matchedBy}`],
    ['Only in A', comparison.unmatchedA.join(', ')],
    ['Only in B', comparison.unmatchedB.join(', ')],
    ['Gaps', skippedSamples > 0 ? `${skippedSamples} of ${frameCount * joints.length} samples skipped` : ''],
    ...comparison.notes.map((note) => ['Note', note]),
  ];
  const jointRows = joints.map((joint) => [
    comparison.matchedBy === 'role' ? `${joint.name} = ${joint.nameB}` : joint.name,
    ...[joint.meanError, joint.rootAlignedMeanError, joint.procrustesMeanError, joint.maxError].map(figure),
    number(joint.worstFrameIndex),
  ]);
  return [
    ...table(rows.filter(([, value]) => value !== '')),
    '',
    ...table(
      [['Joint', 'Mean', 'Root-aligned', 'Procrustes', 'Largest', 'In frame'], ...jointRows],
      (column) => column > 0,
    ),
    ...(parameters?.length === 0 ? ['', 'No parameters differ.'] : []),
    ...(parameters?.length ? ['', ...table([['Parameter', 'A → B'], ...parameters.map(parameterLine)])] : []),
  ];
}
