import type { Command, Option } from 'commander';
import { compareClips } from '../core/analysis/compare/compareClips';
import type { Comparison } from '../core/analysis/compare/comparison';
import type { ComparedFile } from '../app/compare';
import { comparePair, pairFiles } from '../app/compareFolders';
import type { Opener } from '../app/open';
import { placeClip } from '../core/analysis/placement/placeClip';
import { storesOf } from '../core/formats';
import { NAMED_LAYOUTS, type NamedLayout } from '../core/formats/arrays/keys';
import type { C3dFile } from '../core/formats/c3d/c3dFile';
import { readC3d } from '../core/formats/c3d/readC3d';
import type { LengthUnit, UpAxis } from '../core/model/clipBase';
import { Refusal } from '../core/model/refusal';
import { POSITIVE_NUMBER, type Term, UNIT, UP_AXIS } from '../core/operations/parameters';
import { parameterDifferences } from '../core/queries/parameterTree';
import { isFolder, nodeFiles } from '../platform/nodeFiles';
import { folderJson, folderLines } from './compareFolders';
import { reportJson, reportLines } from './compareReport';
import { CommandError, EXIT, usageError } from './exit';
import { createOpener, loadClip, openOneOfMany, scanTrials } from './inputs';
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
  readonly layout?: NamedLayout;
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

const LAYOUT: Term<NamedLayout> = {
  expected: NAMED_LAYOUTS.join(' or '),
  parse: (text) => NAMED_LAYOUTS.find((name) => name === text),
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
  ['layout', 'name', `state what the arrays hold: ${LAYOUT.expected}`, LAYOUT],
];

function readingOf(side: 'A' | 'B', flags: CompareFlags): ReadFlags {
  return {
    encoding: flags.encoding,
    layout: flags[`layout${side}`] ?? flags.layout,
    skeleton: flags[`skeleton${side}`] ?? flags.skeleton,
    item: flags[`item${side}`] ?? flags.item,
    rate: flags[`rate${side}`] ?? flags.rate,
    fromUnits: flags[`units${side}`] ?? flags.units,
    fromUp: flags[`up${side}`] ?? flags.up,
  };
}

async function load(file: string, side: 'A' | 'B', flags: CompareFlags): Promise<ComparedFile> {
  const clip = await loadClip(file, readingOf(side, flags), 'found no motion to compare');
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

async function openItem(opener: Opener<string>, file: string, item?: number): Promise<ComparedFile> {
  const clip = await openOneOfMany(opener, file, item);
  return { file, clip, placement: placeClip(clip) };
}

/** Batches pair item by item, unless an item is chosen. */
async function compareFolders(folderA: string, folderB: string, flags: CompareFlags): Promise<void> {
  const [readA, readB] = [readingOf('A', flags), readingOf('B', flags)];
  const [openerA, openerB] = [await createOpener(readA), await createOpener(readB)];
  const { pairs, ...leftOver } = pairFiles(
    await scanTrials([folderA], readA),
    await scanTrials([folderB], readB),
  );
  const results = [];
  for (const [index, pair] of pairs.entries()) {
    showProgress(`Comparing file ${index + 1} of ${pairs.length}`);
    const result = await comparePair(pair, {
      offsetSeconds: flags.offset,
      scale: flags.scale,
      takesAll: readA.item === undefined && readB.item === undefined,
      itemOption: '--item',
      open: (side, file, item) => openItem(side === 'a' ? openerA : openerB, file, item),
    });
    results.push(result);
  }
  const [clips, failed] = [results.flatMap((each) => each.clips), results.flatMap((each) => each.failed)];
  const report = { clips, ...leftOver, failed };
  await print(flags.json ? folderJson(report) : folderLines(report));
  if (pairs.length === 0) throw new CommandError(`no file of ${folderA} is named like one of ${folderB}`);
  if (failed.length > 0) process.exitCode = EXIT.failure;
}

async function compare(pathA: string, pathB: string, flags: CompareFlags): Promise<void> {
  const [isFolderA, isFolderB] = [await isFolder(pathA), await isFolder(pathB)];
  if (isFolderA && isFolderB) return compareFolders(pathA, pathB, flags);
  if (isFolderA || isFolderB)
    throw usageError(`${isFolderA ? pathA : pathB} is a folder; expected two files or two folders`);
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
    .description("measure how far one clip's joints are from another's, for two files or two folders")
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
      '\nExamples:\n  mocap compare truth.bvh output.bvh\n  mocap compare truth.npy output.npy --item-b 3 --json\n  mocap compare captures/ outputs/',
    )
    .action(compare);
}
