import { InvalidArgumentError, Option } from 'commander';
import type { EditOf } from '../../core/formats/c3d/edits/c3dEdit';
import { POSITIVE_NUMBER, type Term } from '../../core/language/repairTerms';
import { HIGHEST_ORDER } from '../../core/signal/butterworth';
import { CommandError, EXIT } from '../exit';
import { namesOption, termOption } from '../options';

type FillMethod = EditOf<'fillGaps'>['method'];

export interface TrialFlags {
  readonly fill?: readonly FillMethod[];
  readonly longestGap?: number;
  readonly filter?: number;
  readonly filterAnalog?: number;
  readonly channel?: readonly string[];
  readonly filterOrder?: number;
  readonly removeSubjectDetails?: boolean;
  readonly allowFloat?: boolean;
}

function wholeNumber(highest = Infinity): Term<number> {
  return {
    expected: highest < Infinity ? `a whole number from 1 to ${highest}` : 'a whole number above zero',
    parse: (text) =>
      [Number(text)].find((value) => Number.isInteger(value) && value >= 1 && value <= highest),
  };
}

/** In the order in which they apply. */
export function trialOptions(): Option[] {
  return [
    new Option('--fill <method>', 'fill gaps by "spline" or from "neighbours"; may be repeated').argParser(
      (method, earlier: FillMethod[] = []): FillMethod[] => {
        if (method === 'spline' || method === 'neighbours') return [...earlier, method];
        throw new InvalidArgumentError('Expected spline or neighbours.');
      },
    ),
    termOption(
      '--longest-gap <frames>',
      'leave longer gaps unfilled (default: 0.1 s for spline, 0.5 s for neighbours)',
      wholeNumber(),
    ),
    termOption('--filter <hz>', 'low-pass the markers, without lag', POSITIVE_NUMBER),
    termOption('--filter-analog <hz>', 'low-pass the analog channels, without lag', POSITIVE_NUMBER),
    namesOption('--channel <name>', 'limit --filter-analog to this channel; may be repeated'),
    termOption(
      '--filter-order <n>',
      'the order of each of the two passes (default: 2)',
      wholeNumber(HIGHEST_ORDER),
    ),
    new Option('--remove-subject-details', 'remove details of the subject, and list them'),
    new Option('--allow-float', 'change integer storage to float if a new value does not fit'),
  ];
}

/** The flags given that apply to a C3D and to nothing else. */
export function trialFlagsIn(flags: TrialFlags): string[] {
  return trialOptions()
    .filter((option) => option.attributeName() in flags)
    .map((option) => `--${option.name()}`);
}

/** Refuses a flag that would have no effect. */
export function checkTrialFlags(flags: TrialFlags, isC3d: boolean): void {
  const [first] = trialFlagsIn(flags);
  const fault = [
    first && !isC3d && `${first} needs a C3D input`,
    flags.longestGap && !flags.fill && '--longest-gap needs --fill',
    flags.channel && !flags.filterAnalog && '--channel needs --filter-analog',
    flags.filterOrder &&
      !flags.filter &&
      !flags.filterAnalog &&
      '--filter-order needs --filter or --filter-analog',
    flags.allowFloat &&
      !flags.fill &&
      !flags.filter &&
      !flags.filterAnalog &&
      '--allow-float needs --fill, --filter or --filter-analog',
  ].find((text) => typeof text === 'string');
  if (fault) throw new CommandError(fault, EXIT.usage);
}
