import type { Command } from 'commander';
import { clipFault, findGait } from '../core/analysis/gait/findGait';
import {
  caveatOf,
  type Feet,
  type Foot,
  FOOT_SIDES,
  type GaitEvent,
  type GaitMeasures,
  type SubjectGait,
} from '../core/analysis/gait/gait';
import { placeClip } from '../core/analysis/placement/placeClip';
import { type Clip, type Fact, frameNumberOf, type LengthUnit, type UpAxis } from '../core/model/clip';
import { secondsAt } from '../core/model/clipBase';
import { frameClockOf, tickAt } from '../core/model/frameClock';
import type { Placement } from '../core/model/placement';
import { namesOf } from '../core/model/positions';
import { upAxisName } from '../core/model/upAxis';
import { UNIT, UP_AXIS } from '../core/operations/parameters';
import { CommandError, EXIT } from './exit';
import { loadClip } from './inputs';
import {
  encodingOption,
  itemOption,
  rateOption,
  type ReadFlags,
  skeletonOption,
  termOption,
} from './options';
import { print } from './terminal';

export interface GaitReport {
  readonly file: string;
  readonly clip: Clip;
  readonly placement: Placement;
  readonly subjects: readonly SubjectGait[];
}

const MEASURES: readonly (readonly [
  key: keyof GaitMeasures,
  label: string,
  factor: number,
  digits: number,
])[] = [
  ['strideCount', 'Whole strides', 1, 0],
  ['cadence', 'Cadence (steps/min)', 1, 1],
  ['speed', 'Speed (m/s)', 1, 2],
  ['strideLength', 'Stride length (m)', 1, 2],
  ['strideSeconds', 'Stride time (s)', 1, 2],
  ['stanceShare', 'Stance share (%)', 100, 1],
  ['footSlide', 'Foot slide (cm/s)', 100, 1],
];
const FEET_FROM = {
  names: 'by name',
  shape: 'guessed from shape; --left and --right correct it',
  user: 'as given',
};

const rounded = (value: number): number => Number(value.toFixed(4));
const upName = ({ up }: Placement): string => upAxisName(up.value).replace('+', '');

function secondsOf({ clip, placement }: GaitReport, { frame }: GaitEvent): number {
  const clock = clip.kind === 'skeleton' ? frameClockOf(clip) : undefined;
  return secondsAt(clip, placement.frameRate.value, tickAt(clock, frame));
}

function frameOf({ clip }: GaitReport, { frame }: GaitEvent): number {
  return frameNumberOf(clip, Math.min(clip.frameCount - 1, Math.round(frame)));
}

function measuresJson(measures: GaitMeasures): Record<string, number | null> {
  return Object.fromEntries(
    MEASURES.map(([key]) => [key, measures[key] === undefined ? null : rounded(measures[key])]),
  );
}

export function gaitJson(report: GaitReport): string[] {
  const { file, clip, placement } = report;
  const names = namesOf(clip);
  const subjects = report.subjects.map(({ subject, feet, feetFrom, beltSpeed, measures, events }) => {
    const [left, right] = FOOT_SIDES.map((side, i) => ({
      heel: { name: names[feet[i].heel], index: feet[i].heel },
      toe: { name: names[feet[i].toe], index: feet[i].toe },
      ...measuresJson(measures[side]),
    }));
    return {
      subject,
      feetFrom,
      beltSpeed: beltSpeed === undefined ? null : rounded(beltSpeed),
      caveat: caveatOf(events, measures, placement.frameRate.value) ?? null,
      ...measuresJson(measures),
      left,
      right,
      events: events.map((event) => ({
        side: event.side,
        kind: event.kind,
        time: rounded(secondsOf(report, event)),
        frameIndex: rounded(event.frame),
        frame: frameOf(report, event),
        plate: event.plate === undefined ? null : event.plate + 1,
      })),
    };
  });
  const { frameRate, unit, up } = placement;
  const facts = {
    frameRate,
    units: { value: unit.value.name, source: unit.source },
    up: { value: upName(placement), source: up.source },
  };
  return JSON.stringify({ file, ...facts, subjects }, undefined, 2).split('\n');
}

function subjectLines(
  report: GaitReport,
  { subject, feet, feetFrom, beltSpeed, measures, events }: SubjectGait,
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
  ];
}

export function gaitLines(report: GaitReport): string[] {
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

interface GaitFlags extends ReadFlags {
  readonly json?: boolean;
  readonly left?: string;
  readonly right?: string;
  readonly ignorePlates?: boolean;
  readonly units?: LengthUnit;
  readonly up?: UpAxis;
}

/** `HEEL` or `HEEL,TOE`, each a name or `#` and an index. */
function footOf(clip: Clip, text: string, flag: string): Foot {
  const names = namesOf(clip);
  const noun = clip.kind === 'skeleton' ? 'joint' : 'point';
  const indices = (names.includes(text) ? [text] : text.split(',')).map((part) => {
    const name = names.includes(part) ? part : part.trim();
    const index = names.includes(name) ? names.indexOf(name) : Number(/^#(\d+)$/.exec(name)?.[1]);
    if (index < names.length) return index;
    throw new CommandError(
      `${flag}: found no ${noun} "${name}"; expected a name, or #0 to #${names.length - 1}`,
      EXIT.usage,
    );
  });
  if (indices.length > 2)
    throw new CommandError(`${flag} names ${indices.length} ${noun}s; expected HEEL or HEEL,TOE`, EXIT.usage);
  return { heel: indices[0], toe: indices[indices.length - 1] };
}

async function gait(file: string, flags: GaitFlags): Promise<void> {
  const { left, right } = flags;
  if ((left === undefined) !== (right === undefined))
    throw new CommandError('give both --left and --right, or neither', EXIT.usage);
  const clip = await loadClip(
    file,
    { ...flags, fromUnits: flags.units, fromUp: flags.up },
    'found no motion',
  );
  const placement = placeClip(clip);
  const feet: Feet | undefined =
    left === undefined || right === undefined
      ? undefined
      : [footOf(clip, left, '--left'), footOf(clip, right, '--right')];
  const found = findGait(clip, placement, { feet, ignorePlates: flags.ignorePlates });
  if (!found.ok) {
    const hint = feet || clipFault(clip, placement) ? '' : ' Name them with --left and --right.';
    throw new CommandError(`cannot find the gait in ${file}. ${found.reason}${hint}`);
  }
  const report = { file, clip, placement, subjects: found.subjects };
  await print(flags.json ? gaitJson(report) : gaitLines(report));
}

export function addGait(program: Command): void {
  program
    .command('gait')
    .description('find strikes and toe-offs, and measure cadence, speed, stride, stance and foot slide')
    .argument('<file>', 'a clip in any format')
    .option('--json', 'print an object')
    .option('--left <heel[,toe]>', "the left foot's joints or markers, by name or as #INDEX from 0")
    .option('--right <heel[,toe]>', 'the same for the right foot')
    .option('--ignore-plates', 'time every event from the markers, even on a force plate')
    .addOption(rateOption())
    .addOption(termOption('--units <unit>', 'state the unit of length', UNIT))
    .addOption(termOption('--up <axis>', 'state the up axis', UP_AXIS))
    .addOption(skeletonOption())
    .addOption(itemOption())
    .addOption(encodingOption())
    .addHelpText(
      'after',
      '\nExamples:\n  mocap gait walk.bvh\n  mocap gait trial.c3d --left LHEE,LTOE --right RHEE,RTOE --json',
    )
    .action(gait);
}
