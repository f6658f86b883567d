import type { Command, Option } from 'commander';
import { compareClips } from '../core/analysis/compare/compareClips';
import type { Comparison } from '../core/analysis/compare/comparison';
import { placeClip } from '../core/analysis/placement/placeClip';
import { storesOf } from '../core/formats';
import type { C3dFile } from '../core/formats/c3d/c3dFile';
import { readC3d } from '../core/formats/c3d/readC3d';
import type { LengthUnit, UpAxis } from '../core/model/clip';
import { Refusal } from '../core/model/refusal';
import { POSITIVE_NUMBER, type Term, UNIT, UP_AXIS } from '../core/operations/parameters';
import { parameterDifferences } from '../core/queries/parameterTree';
import { nodeFiles } from '../platform/nodeFiles';
import { type ComparedFile, reportJson, reportLines } from './compareReport';
import { CommandError } from './exit';
import { loadClip } from './inputs';
import {
  encodingOption,
  ITEM,
  ITEM_HELP,
  type ReadFlags,
  SIDECAR_PATH,
  SKELETON_HELP,
  termOption,
} from './options';
import { print, showProgress } from './terminal';

/** What can be said of both files, as `--rate`, or of one, as `--rate-a`. */
interface FileFlags {
  readonly rate?: number;
  readonly units?: LengthUnit;
  readonly up?: UpAxis;
  readonly skeleton?: string;
  readonly item?: number | string;
}

type FlagsOf<Side extends string> = { readonly [Key in keyof FileFlags as `${Key}${Side}`]: FileFlags[Key] };

interface CompareFlags extends ReadFlags, FileFlags, FlagsOf<'A'>, FlagsOf<'B'> {
  readonly json?: boolean;
  readonly offset?: number;
  readonly scale?: number;
}

const SECONDS: Term<number> = {
  expected: 'a number of seconds, such as 0.5 or -2',
  parse: (text) => (text.trim() !== '' && Number.isFinite(Number(text)) ? Number(text) : undefined),
};

const FILE_OPTIONS: readonly (readonly [
  name: keyof FileFlags,
  value: string,
  help: string,
  term: Term<unknown>,
])[] = [
  ['rate', 'n', 'state the frames a second', POSITIVE_NUMBER],
  ['units', 'unit', 'state the unit of length', UNIT],
  ['up', 'axis', 'state the up axis', UP_AXIS],
  ['skeleton', 'file', SKELETON_HELP, SIDECAR_PATH],
  ['item', 'item', ITEM_HELP, ITEM],
];

async function load(file: string, side: 'A' | 'B', flags: CompareFlags): Promise<ComparedFile> {
  const reading = {
    encoding: flags.encoding,
    skeleton: flags[`skeleton${side}`] ?? flags.skeleton,
    item: flags[`item${side}`] ?? flags.item,
    rate: flags[`rate${side}`] ?? flags.rate,
    fromUnits: flags[`units${side}`] ?? flags.units,
    fromUp: flags[`up${side}`] ?? flags.up,
  };
  const clip = await loadClip(file, reading, 'found no motion to compare');
  return { file, clip, placement: placeClip(clip) };
}

async function c3dOf({ file }: ComparedFile, { encoding }: ReadFlags): Promise<C3dFile | undefined> {
  return readC3d(await nodeFiles.readBytes(file), { encoding }).file;
}

function measure(a: ComparedFile, b: ComparedFile, { offset, scale }: CompareFlags): Comparison {
  try {
    return compareClips(a, b, { offsetSeconds: offset, scale }, (share) =>
      showProgress(`Comparing: ${Math.floor(share * 100)}%`),
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new CommandError(`cannot compare ${a.file} (A) with ${b.file} (B). ${error.message}`);
  }
}

async function compare(pathA: string, pathB: string, flags: CompareFlags): Promise<void> {
  const a = await load(pathA, 'A', flags);
  const b = await load(pathB, 'B', flags);
  const comparison = measure(a, b, flags);
  const areTrials = storesOf(a.clip).parameters && storesOf(b.clip).parameters;
  const [fileA, fileB] = areTrials ? [await c3dOf(a, flags), await c3dOf(b, flags)] : [];
  const report = { a, b, comparison, parameters: fileA && fileB && parameterDifferences(fileA, fileB) };
  await print(flags.json ? reportJson(report) : reportLines(report));
}

function fileOptions(): Option[] {
  return FILE_OPTIONS.flatMap(([name, value, help, term]) => [
    termOption(`--${name} <${value}>`, `${help} (one file: --${name}-a, --${name}-b)`, term),
    ...['a', 'b'].map((side) => termOption(`--${name}-${side} <${value}>`, help, term).hideHelp()),
  ]);
}

export function addCompare(program: Command): void {
  const command = program
    .command('compare')
    .description("measure how far one clip's joints are from another's")
    .argument('<a>', 'the reference: errors are in its units, at its frames')
    .argument('<b>', 'the clip to judge, in any format')
    .option('--json', 'print an object, with the error of every joint and frame')
    .addOption(termOption('--offset <seconds>', 'start B this much later than A', SECONDS))
    .addOption(
      termOption('--scale <factor>', "multiply B's lengths by this, whatever the units", POSITIVE_NUMBER),
    );
  for (const option of fileOptions()) command.addOption(option);
  command
    .addOption(encodingOption())
    .addHelpText(
      'after',
      '\nExamples:\n  mocap compare truth.bvh output.bvh\n  mocap compare truth.npy output.npy --item-b 3 --json',
    )
    .action(compare);
}
