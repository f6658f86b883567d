// The flags of `convert`. Those of operations come from the registry, and one that would leave no trace is refused.
import { Option } from 'commander';
import type { SaveOptions } from '../app/save';
import { extensionsOf, readerFor, readersFor, WRITABLE, writerFor } from '../core/formats';
import type { Format, Stores } from '../core/formats/format';
import { type ExportOptions, ROTATION_FORMS, TABLES } from '../core/formats/writing/exporter';
import type { FactName } from '../core/model/change';
import type { LengthUnit, UpAxis } from '../core/model/clipBase';
import { upAxisName } from '../core/model/upAxis';
import { OPERATIONS, unmetFlag } from '../core/operations';
import type { Flag } from '../core/operations/operation';
import { usageError } from './exit';
import { FACT_FLAGS, factOptions, overridesOf, type ReadFlags, termOption, termParser } from './options';
import { hasInput, inputPhrase } from './unusedFlags';

/** With those of the operations, which the registry reads. */
export interface ConvertFlags extends ReadFlags, Omit<SaveOptions, 'operations'> {
  readonly allItems?: boolean;
  readonly force?: boolean;
  /** The extension of a folder's outputs, in lower case and with the dot. */
  readonly to?: string;
  readonly units?: LengthUnit;
  readonly up?: UpAxis;
}

export const OUTPUT_EXTENSIONS = extensionsOf(WRITABLE).join(', ');

function outputsWith(option: keyof ExportOptions): string {
  return extensionsOf(WRITABLE.filter(({ writing }) => writing.options?.includes(option))).join(' or ');
}

function outputOptions(): Option[] {
  return [
    termOption('--to <ext>', "the format of a folder's outputs, such as glb", {
      expected: `one of ${OUTPUT_EXTENSIONS}`,
      parse: (text) =>
        [`.${text.replace(/^\./, '').toLowerCase()}`].find((extension) => writerFor(extension)),
    }),
    new Option('--all-items', 'write each clip of a file that holds several, as OUT-NAME').conflicts('item'),
    new Option('--force', 'replace outputs that exist'),
    new Option('--normalize', "write the input's own format afresh, in place of patching its bytes"),
    new Option('--table <name>', `what a ${outputsWith('table')} holds (default: positions)`).choices(TABLES),
    new Option('--rotations <form>', `joint rotations in an ${outputsWith('rotations')}`).choices(
      ROTATION_FORMS,
    ),
    new Option('--smpl', `SMPL parameters in an ${outputsWith('smpl')}, as AMASS has them`).conflicts(
      'rotations',
    ),
    new Option(
      '--keep-baseline',
      `leave the plates' unloaded readings in a ${outputsWith('removeBaseline')}`,
    ).implies({
      removeBaseline: false,
    }),
    new Option('--remove-baseline', 'take those readings out (default)'),
    new Option(
      '--keep-points',
      `write points to a ${outputsWith('keepPoints')} as they are, and fit no skeleton`,
    ),
    new Option('--remove-subject-details', 'remove details of the subject, and list them'),
    new Option('--allow-float', 'change integer storage to float if a new value does not fit'),
  ];
}

function optionOf({ usage, help, term, repeats, conflicts }: Flag): Option {
  const option = new Option(usage, help);
  const parse = term ? termParser(term) : String;
  if (conflicts) option.conflicts(conflicts);
  if (repeats) return option.argParser((text, earlier: unknown[] = []) => [...earlier, parse(text)]);
  return term ? option.argParser(parse) : option;
}

export function convertOptions(): Option[] {
  const inGroup = (heading: string, options: Option[]): Option[] =>
    options.map((each) => each.helpGroup(heading));
  return [
    ...inGroup('The output:', outputOptions()),
    ...factOptions(),
    ...inGroup(
      'Operations, which apply in this order:',
      OPERATIONS.flatMap(({ flags }) => flags.map(optionOf)),
    ),
  ];
}

type Fault = string | false | undefined;
type GivenFlag = Flag & { readonly name: string; readonly accepts: readonly string[] };

function operationFlagsIn(flags: ConvertFlags): GivenFlag[] {
  return OPERATIONS.flatMap(({ flags: own, accepts }) =>
    own
      .filter((flag) => optionOf(flag).attributeName() in flags)
      .map((flag) => ({ ...flag, name: flag.usage.split(' ')[0], accepts })),
  );
}

/** A CSV holds one of several tables. */
const TABLE_STORES: Readonly<Record<NonNullable<ExportOptions['table']>, Stores>> = {
  positions: { rate: true, unit: true, positions: true, modelOutputs: true },
  channels: { rate: true, unit: true, positions: true, channels: true },
  analog: { rate: true, signals: true },
  events: { rate: true, events: true },
};

const FACT_PARTS: Readonly<Record<FactName, { readonly part: keyof Stores; readonly lack: string }>> = {
  frameRate: { part: 'rate', lack: 'frame rate; --fps resamples' },
  unit: { part: 'unit', lack: 'unit; --units converts' },
  up: { part: 'up', lack: 'up axis; --up turns' },
};

const PART_NAMES: Partial<Record<keyof Stores, string>> = {
  channels: 'joint channels',
  signals: 'analog data',
  modelOutputs: 'angles',
};

function writerFaults(flags: ConvertFlags, { writing }: Format): Fault[] {
  const needs = (option: keyof ExportOptions, flag: string): Fault =>
    option in flags && !writing?.options?.includes(option) && `${flag} needs ${outputsWith(option)} output`;
  return [
    needs('table', '--table'),
    needs('rotations', '--rotations'),
    needs('smpl', '--smpl'),
    // Commander's own check of conflicts would take the implied value for a given flag.
    'keepBaseline' in flags &&
      flags.removeBaseline &&
      '--keep-baseline cannot be used with --remove-baseline',
    needs('keepPoints', '--keep-points'),
    needs('removeBaseline', flags.removeBaseline ? '--remove-baseline' : '--keep-baseline'),
  ];
}

function inputFaults(
  { table, keepPoints }: ConvertFlags,
  given: readonly GivenFlag[],
  input: string,
): Fault[] {
  const format = readerFor(input);
  if (!format) return [];
  const { label, stores, reading } = format;
  const tablePart = table === 'analog' ? 'signals' : table === 'events' && table;
  // Whether points can have a skeleton shows once they are read.
  const needsMarkers = (flag: string): Fault =>
    !reading.kinds.includes('markers') && `${flag} needs markers, and the input holds a skeleton`;
  return [
    ...given.flatMap(({ name, accepts, needsMotion }) => [
      !accepts.includes('skeleton') && needsMarkers(name),
      needsMotion && !stores.motion && `${name} needs motion, and an ${label} holds none`,
    ]),
    keepPoints && needsMarkers('--keep-points'),
    tablePart &&
      !readersFor(input).some((each) => each.stores[tablePart]) &&
      `--table ${table} needs ${inputPhrase((each) => each.stores[tablePart])}`,
  ];
}

function outputFaults(flags: ConvertFlags, given: readonly GivenFlag[], format: Format): Fault[] {
  const { table, rotations, units, up } = flags;
  // Rotations come with the offsets that they turn.
  const stores: Stores = table
    ? TABLE_STORES[table]
    : { ...format.stores, ...(rotations && { skeleton: true }) };
  const output = table ? `--table ${table}` : `${format.extensions[0]} output`;
  const lost = (flag: string, lack: string): string =>
    `${flag} has no effect on ${output}, which holds no ${lack}`;
  const effectFault = ({ name, showsIn }: GivenFlag): Fault => {
    if (!showsIn || showsIn.some((part) => stores[part])) return false;
    return showsIn.includes('signals') && !table && format.writing?.options?.includes('table')
      ? `${name} needs --table analog for ${output}`
      : lost(name, PART_NAMES[showsIn[0]] ?? showsIn[0]);
  };
  // A fact about the input also serves the operations that rest on it.
  const factFault = (fact: FactName): Fault =>
    overridesOf(flags)[fact] !== undefined &&
    !stores[FACT_PARTS[fact].part] &&
    !given.some(({ uses }) => uses?.includes(fact)) &&
    lost(FACT_FLAGS[fact], FACT_PARTS[fact].lack);
  const { isYUp, units: allowed } = format.writing ?? {};
  return [
    ...(['frameRate', 'unit', 'up'] as const).map(factFault),
    ...given.map(effectFault),
    up && isYUp && upAxisName(up) !== '+Y' && `--up has no effect on ${output}, which always has +Y up`,
    units &&
      allowed?.includes(units.name) === false &&
      `--units cannot be ${units.name} for ${output}, which takes ${allowed.join(', ')}`,
  ];
}

/** In a folder, the files that a flag does not suit are named one by one later. */
export async function refuseUnusedConvertFlags(
  flags: ConvertFlags,
  input: { readonly path: string; readonly isFolder: boolean },
  output: Format,
): Promise<void> {
  const given = operationFlagsIn(flags);
  const fault = [
    ...writerFaults(flags, output),
    unmetFlag(flags),
    flags.smpl && flags.units && '--units has no effect with --smpl, whose lengths are always in metres',
    flags.allowFloat && given.length === 0 && '--allow-float needs an operation, such as --fill or --filter',
    ...(input.isFolder ? [] : inputFaults(flags, given, input.path)),
    ...outputFaults(flags, given, output),
    flags.normalize &&
      !(await hasInput([input.path], (format) => format === output)) &&
      `--normalize needs an input that is ${output.extensions[0]} too; another format is always written afresh`,
  ].find((text) => typeof text === 'string');
  if (fault) throw usageError(fault);
}
