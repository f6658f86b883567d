import { t } from '@vscode/l10n';
import { isSidecar, readerFor, whyNotFrom, type WritableFormat, writerFor, stemOf } from '../core/formats';
import type { BatchItem } from '../core/model/clipBase';
import { Refusal, type RefusalCode } from '../core/model/refusal';
import { ClipLoader } from '../platform/clipLoader';
import type { FileAccess } from '../platform/fileAccess';
import type { FoundFile } from '../platform/walkFolder';
import { keepSidecars, type WrittenMotion } from './keepSidecars';
import type { Note } from './notes';
import { nameClaimer, namePart, outputNames } from './outputNames';

/** An input as its front end holds it. */
export interface ConvertInput<Location> {
  /** The sidecar that it was read with. */
  readonly skeleton?: { readonly file: Location };
  readonly bodyModel?: Location;
}

/** A front end's part of a conversion: the editor reads unsaved text and saves on a worker, the CLI does neither. */
export interface Converter<Location, Input extends ConvertInput<Location>> {
  readonly files: FileAccess<Location>;
  /** The sidecar that every output goes with, in place of its input's. */
  readonly sidecar?: Location;
  /** The same for every name of one file. Undefined if there is no such file. */
  idOf(file: Location): Promise<string | undefined>;
  /** `item` is given where every item of a file is converted. */
  open(file: Location, signal?: AbortSignal, item?: number): Promise<Input>;
  /** Writes what `save` makes of the input, whole or not at all. */
  write(input: Input, output: Location, signal?: AbortSignal): Promise<readonly Note[]>;
  /** Creates a file that is no more readable than its `sources`. */
  create(file: Location, bytes: Uint8Array, sources: readonly Location[]): Promise<void>;
}

/** What retargeting or joining adds to a conversion. */
export interface ConvertStep<Location> {
  /** The files that it has read, which no output may replace and a folder's search passes over. */
  readonly inputs: readonly Location[];
  /** Of the kind of file that a result is, which limits the formats that it can be written in. Absent: the input's. */
  readonly extension?: string;
  /** The skeleton's file, for an output that does not hold it. Absent: the input's. */
  readonly sidecar?: Location;
}

export interface ConvertOptions {
  /** Replace an output that exists. An input is never replaced. */
  readonly overwrite?: boolean;
  readonly signal?: AbortSignal;
}

export interface Converted<Input> {
  readonly input: Input;
  readonly notes: readonly Note[];
}

/** `guarded` holds the ids of other files that are not to be replaced. */
async function convertOne<Location, Input extends ConvertInput<Location>>(
  converter: Converter<Location, Input>,
  file: Location,
  output: Location,
  { overwrite, signal }: ConvertOptions,
  guarded?: ReadonlySet<string | undefined>,
): Promise<Converted<Input>> {
  const id = await converter.idOf(output);
  const name = converter.files.nameOf(output);
  const refuseToReplace = async (own: Location | undefined): Promise<void> => {
    if (id === undefined || own === undefined || id !== (await converter.idOf(own))) return;
    throw new Refusal('output-is-input', t`${name} is the input. Choose another name.`, { input: own });
  };
  await refuseToReplace(file);
  if (id !== undefined && guarded?.has(id))
    throw new Refusal('output-taken', t`${name} is another input or output of this run.`);
  if (id !== undefined && !overwrite) throw new Refusal('output-exists', t`${name} exists.`);
  const input = await converter.open(file, signal);
  await refuseToReplace(input.skeleton?.file);
  await refuseToReplace(input.bodyModel);
  return { input, notes: await converter.write(input, output, signal) };
}

/** Converts one file to the format that the output's name gives. Throws `Refusal`. */
export async function convertFile<Location, Input extends ConvertInput<Location>>(
  converter: Converter<Location, Input>,
  file: Location,
  output: Location,
  options: ConvertOptions = {},
): Promise<Converted<Input>> {
  const { input, notes } = await convertOne(converter, file, output, options);
  const rule = writerFor(converter.files.nameOf(output))?.sidecar;
  const sidecar = converter.sidecar ?? input.skeleton?.file;
  const written = sidecar ? [{ motion: output, sidecar }] : [];
  return { input, notes: rule ? [...notes, ...(await keepSidecars(written, rule, converter))] : notes };
}

export interface PlannedFile<Location> extends FoundFile<Location> {
  readonly output: Location;
  /** Below the output folder, with `/` between names. */
  readonly outputPath: string;
  /** Another input would have had the same output. */
  readonly isRenamed: boolean;
  /** Why the format does not apply to it. */
  readonly refusal?: string;
  /** Which of the file's clips, where each gets an output. */
  readonly item?: number;
}

export interface FolderPlan<Location> {
  readonly format: WritableFormat;
  readonly files: readonly PlannedFile<Location>[];
}

/**
 * Leaves out the exports that an earlier run wrote among the inputs. They would be read in their turn, and their
 * sources would get outputs of other names.
 */
export async function withoutEarlierOutputs<Location>(
  files: FileAccess<Location>,
  found: readonly FoundFile<Location>[],
  outFolder: Location,
  format: WritableFormat,
): Promise<readonly FoundFile<Location>[]> {
  if (!format.writing.isExport) return found;
  const loader = new ClipLoader(files);
  const kept: FoundFile<Location>[] = [];
  for (const each of found) {
    const isOutput =
      writerFor(each.path) === format &&
      (await files.identify(below(files, outFolder, each.path))) === (await files.identify(each.file)) &&
      (await loader.probe(each.file)) === format;
    if (!isOutput) kept.push(each);
  }
  return kept;
}

function below<Location>(
  files: Pick<FileAccess<Location>, 'child'>,
  folder: Location,
  path: string,
): Location {
  return path.split('/').reduce((parent, name) => files.child(parent, name), folder);
}

/**
 * Where each input goes. Sidecars come last, when it is known which have served a motion and need no output.
 * `isAnonymous` numbers the outputs, as the names of files and folders often hold the subject's. With `extension`, each
 * input is judged as a file of that kind, as it is once it has been retargeted.
 */
export function planFolder<Location>(
  files: Pick<FileAccess<Location>, 'child'>,
  found: readonly FoundFile<Location>[],
  outFolder: Location,
  format: WritableFormat,
  { isAnonymous = false, extension: takenAs }: { isAnonymous?: boolean; extension?: string } = {},
): FolderPlan<Location> {
  const [extension] = format.extensions;
  const rank = ({ path }: FoundFile<Location>): number => Number(isSidecar(readerFor(path)));
  const inputs = [...found]
    .sort((a, b) => rank(a) - rank(b))
    .map((input) => ({ ...input, refusal: whyNotFrom(format, takenAs ?? input.path) }));
  const taken = inputs.filter(({ refusal, failure }) => !refusal && !failure).map(({ path }) => path);
  const names = new Map(outputNames(taken, extension).map((name, index) => [taken[index], name]));
  const digits = Math.max(3, String(inputs.length).length);
  const planned = inputs.map((input, index) => {
    const plain = stemOf(input.path) + extension;
    const numbered = `trial-${String(index + 1).padStart(digits, '0')}${extension}`;
    const outputPath = isAnonymous ? numbered : (names.get(input.path) ?? plain);
    const output = below(files, outFolder, outputPath);
    return { ...input, output, outputPath, isRenamed: !isAnonymous && outputPath !== plain };
  });
  return { format, files: planned };
}

/** The plan with an output for each item of the files that hold several, with the item's name or number in its own. */
export async function withEveryItem<Location>(
  files: Pick<FileAccess<Location>, 'child' | 'nameOf' | 'parent'>,
  plan: FolderPlan<Location>,
  firstItemOf: (file: Location) => Promise<BatchItem | undefined>,
): Promise<FolderPlan<Location>> {
  const reserved = plan.files.map(({ outputPath }) => outputPath);
  const claim = nameClaimer(plan.format.extensions[0], reserved);
  const planned: PlannedFile<Location>[] = [];
  for (const each of plan.files) {
    const folder = files.parent(each.output);
    const first = each.refusal || each.failure ? undefined : await firstItemOf(each.file);
    if (!first || folder === undefined) {
      planned.push(each);
      continue;
    }
    for (let item = 0; item < first.count; item++) {
      const part = namePart(first.all?.[item].name ?? '') || item;
      const outputPath = claim(`${stemOf(each.outputPath)}-${part}`);
      const output = files.child(folder, outputPath.slice(outputPath.lastIndexOf('/') + 1));
      planned.push({ ...each, item, output, outputPath, isRenamed: each.isRenamed && item === 0 });
    }
  }
  return { ...plan, files: planned };
}

type IdFinder<Location> = Pick<Converter<Location, never>, 'idOf'>;

async function inputIdsOf<Location>(
  converter: IdFinder<Location>,
  plan: FolderPlan<Location>,
): Promise<Set<string | undefined>> {
  const ids = new Set<string | undefined>();
  for (const { file } of plan.files) ids.add(await converter.idOf(file));
  return ids;
}

/** How many files `overwrite` would replace. */
export async function countReplaced<Location>(
  converter: IdFinder<Location>,
  plan: FolderPlan<Location>,
): Promise<number> {
  const inputs = await inputIdsOf(converter, plan);
  let count = 0;
  for (const { output, refusal, failure } of plan.files) {
    const id = refusal || failure ? undefined : await converter.idOf(output);
    if (id !== undefined && !inputs.has(id)) count++;
  }
  return count;
}

/** A file is skipped where the conversion does not apply to it, and fails where it or the request is at fault. */
export type FileOutcome<Input> =
  | ({ readonly status: 'converted' } & Converted<Input>)
  | { readonly status: 'skipped' | 'failed'; readonly error: unknown };

const FAILURES: readonly RefusalCode[] = ['bad-request', 'needs-float', 'no-clip'];

export interface FolderOptions<Location, Input> extends ConvertOptions {
  readonly onStart?: (index: number) => void;
  /** Not called for a sidecar that has served a motion. */
  readonly onDone: (planned: PlannedFile<Location>, outcome: FileOutcome<Input>) => void;
}

/** Converts one file at a time, so that memory holds one clip. A cancelled run stops, and keeps what it has written. */
export async function convertFolder<Location, Input extends ConvertInput<Location>>(
  converter: Converter<Location, Input>,
  plan: FolderPlan<Location>,
  options: FolderOptions<Location, Input>,
): Promise<Note[]> {
  const { files } = converter;
  const guarded = await inputIdsOf(converter, plan);
  const served = new Set<string>();
  const written: WrittenMotion<Location>[] = [];
  async function convert(planned: PlannedFile<Location>): Promise<Converted<Input>> {
    const { file, output, refusal, failure, item } = planned;
    async function open(): Promise<Input> {
      const input = await converter.open(file, options.signal, item);
      if (input.skeleton) served.add(await files.identify(input.skeleton.file));
      return input;
    }
    if (failure) throw failure;
    if (refusal) throw new Refusal('export', t`${refusal}.`);
    const converted = await convertOne({ ...converter, open }, file, output, options, guarded);
    guarded.add(await converter.idOf(output));
    const sidecar = converter.sidecar ?? converted.input.skeleton?.file;
    if (sidecar) written.push({ motion: output, sidecar });
    return converted;
  }

  for (const [index, planned] of plan.files.entries()) {
    if (options.signal?.aborted) break;
    options.onStart?.(index);
    if (isSidecar(readerFor(planned.path)) && served.has(await files.identify(planned.file))) continue;
    const outcome = await convert(planned).then(
      (converted): FileOutcome<Input> => ({ status: 'converted', ...converted }),
      (error: unknown): FileOutcome<Input> => ({
        status: error instanceof Refusal && !FAILURES.includes(error.code) ? 'skipped' : 'failed',
        error,
      }),
    );
    if (outcome.status === 'converted' || !options.signal?.aborted) options.onDone(planned, outcome);
  }
  return plan.format.sidecar ? keepSidecars(written, plan.format.sidecar, converter) : [];
}
