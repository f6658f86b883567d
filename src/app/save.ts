import { t } from '@vscode/l10n';
import { placeClip } from '../core/analysis/placement/placeClip';
import {
  extensionOf,
  formatById,
  SKELETON_OUTPUT,
  stemOf,
  storesOf,
  wantsSkeleton,
  type WritableFormat,
  writerFor,
} from '../core/formats';
import type { Format } from '../core/formats/format';
import { ownBytes } from '../core/formats/writing/chunks';
import type { ExportOptions } from '../core/formats/writing/exporter';
import { rateNotes } from '../core/formats/writing/notes';
import { writeClip } from '../core/formats/writing/writeClip';
import type { Clip } from '../core/model/clip';
import type { Fact } from '../core/model/clipBase';
import { withOverrides } from '../core/model/overrides';
import type { Placement } from '../core/model/placement';
import { Refusal } from '../core/model/refusal';
import { restValues } from '../core/model/skeleton';
import type { OperationRequest } from '../core/operations';
import { type Note, notesOf } from './notes';
import type { Source } from './open';
import { fitIfPossible, transform } from './transform';

export interface SaveOptions extends Omit<ExportOptions, 'encoding'> {
  /** Applied in this order. */
  readonly operations?: readonly OperationRequest[];
  /** Write the input's own format afresh, in place of patching its bytes. */
  readonly normalize?: boolean;
  /** Change integer storage to float if a new value does not fit. */
  readonly allowFloat?: boolean;
  /** Keep just what is known to be technical. The notes list what goes. */
  readonly removeSubjectDetails?: boolean;
}

export interface Saved {
  /** The file, to be read once. Each chunk is made when asked for, so that a long clip need not fit in memory. */
  readonly chunks: Iterable<string | Uint8Array>;
  readonly notes: readonly Note[];
}

/**
 * The content of a file named `outputName`, which has no folders. In the source's own format that is the source's bytes,
 * changed just where the operations need it; otherwise a fresh file, with notes on what it cannot hold. Throws `Refusal`.
 */
export async function save(source: Source, outputName: string, options: SaveOptions = {}): Promise<Saved> {
  if (options.removeSubjectDetails) return saveAnonymous(source, outputName, options);
  const extension = extensionOf(outputName);
  const own = formatById(source.clip.format);
  // The extension's writer gives joint positions, which a copy of parameters, features or a pickle would lack.
  const isAfresh =
    options.normalize === true ||
    options.smpl === true ||
    writerFor(extension)?.writing.isExport ||
    (own?.writing && (source.clip.kind === 'skeleton' ? source.clip.smpl : source.clip.isDecoded));
  const bytes = own?.extensions.includes(extension) && !isAfresh ? source.bytes : undefined;
  if (own && bytes) {
    if (isCopy(own, source, options)) return { chunks: [await bytes()], notes: sideFileNotes(source) };
    const patched = await patch(own, source, bytes, options);
    if (patched) return patched;
  }
  const format = writerFor(extension);
  if (!format) {
    const message = own?.extensions.includes(extension)
      ? t`A ${extension} file can be copied, but not written with changes. Convert it to another format.`
      : t`No format has the extension "${extension}".`;
    throw new Refusal('export', message);
  }
  const { chunks, notes } = await writeAfresh(format, source, stemOf(outputName), options);
  const afresh = bytes && [
    t`These changes cannot be patched into the input's bytes, so the file is written afresh.`,
  ];
  return { chunks, notes: [...itemNotes(source), ...notes, ...notesOf('written-afresh', afresh)] };
}

async function bytesOf(chunks: Saved['chunks']): Promise<Uint8Array> {
  return new Uint8Array(await new Blob([...ownBytes(chunks)] as Uint8Array<ArrayBuffer>[]).arrayBuffer());
}

async function saveAnonymous(source: Source, outputName: string, options: SaveOptions): Promise<Saved> {
  const { name, encoding, overrides = {} } = source;
  const codec = await formatById(source.clip.format)?.load();
  if (!codec?.removeSubjectDetails || !codec.openToPatch || !source.bytes)
    throw new Refusal('bad-request', t`Subject details cannot be removed from this format.`);
  // The gait model finds its measurements and markers by the subject's name, and adds parameters of its own.
  const { operations = [], allowFloat } = options;
  const split = operations.findLastIndex(({ kind }) => kind === 'jointAngles') + 1;
  const modelled =
    split > 0 && (await save(source, name, { operations: operations.slice(0, split), allowFloat }));
  const named = modelled ? await bytesOf(modelled.chunks) : await source.bytes();
  const { bytes, notes } = await codec.removeSubjectDetails(named, { encoding });
  const { clip } = await codec.openToPatch(bytes, { name, encoding });
  const anonymous = { ...source, clip: withOverrides(clip, overrides), bytes: async () => bytes };
  const saved = await save(anonymous, outputName, {
    ...options,
    operations: operations.slice(split),
    removeSubjectDetails: false,
  });
  return {
    ...saved,
    notes: [...(modelled ? modelled.notes : []), ...notesOf('subject-details', notes), ...saved.notes],
  };
}

function isCopy({ stores }: Format, { overrides = {} }: Source, options: SaveOptions): boolean {
  const { frameRate, unit, up, item, arrayChoice } = overrides;
  const statesFact = (frameRate && stores.rate) || (unit && stores.unit) || (up && stores.up);
  return (
    !options.operations?.length && !statesFact && item === undefined && !arrayChoice && !options.rotations
  );
}

/** Undefined if the format cannot patch the change. */
async function patch(
  format: Format,
  { name, encoding, sidecar, overrides = {} }: Source,
  bytes: () => Promise<Uint8Array>,
  { operations = [], allowFloat }: SaveOptions,
): Promise<Saved | undefined> {
  const { openToPatch } = await format.load();
  if (!openToPatch) return undefined;
  // The source's clip is in single precision, which would lose a text's last digits.
  const exact = await openToPatch(await bytes(), { name, encoding, sidecar });
  const { change, notes } = await transform(withOverrides(exact.clip, overrides), operations);
  // A skeleton that is fitted to points is no change of their bytes.
  if (change.clip.kind !== exact.clip.kind) return undefined;
  const patched = exact.patch(change, { allowFloat });
  if (!patched) return undefined;
  const unstored = format.stores.rate ? [] : unstoredRateNotes(change.clip);
  return { chunks: [patched.bytes], notes: [...notes, ...notesOf('export', patched.notes), ...unstored] };
}

function unstoredRateNotes({ frameRate: { value: frameRate, source } }: Clip): Note[] {
  const message = t`This format stores no rate, so read the output at ${frameRate} fps.`;
  return source === 'user' ? [{ code: 'rate-not-stored', data: { frameRate }, message }] : [];
}

function sideFileNotes({ sideFiles }: Source): Note[] {
  const message = t`The file is copied as it is, without the side files that it names. Writing it afresh embeds them.`;
  return notesOf('export', sideFiles ? [message] : []);
}

export function itemNotes({ clip, overrides }: Source): Note[] {
  if (!clip.item || overrides?.item !== undefined) return [];
  const { index, count, name } = clip.item;
  const message = t`The file holds ${count} clips, and this is the first, "${name}".`;
  return [{ code: 'item', data: { index, count }, message }];
}

/** A skeleton's definition stands for one frame of its rest pose. */
function withRestPose(clip: Clip): Clip {
  if (clip.kind !== 'skeleton' || storesOf(clip).motion || clip.frameCount > 0) return clip;
  return { ...clip, frameCount: 1, values: Float64Array.from(restValues(clip.skeleton)), held: undefined };
}

async function writeAfresh(
  format: WritableFormat,
  source: Source,
  name: string,
  options: SaveOptions,
): Promise<Saved> {
  const input = withRestPose(source.clip);
  const { findBodyModel, template } = source;
  const { table, rotations, smpl } = options;
  const removeBaseline =
    format.writing.options?.includes('removeBaseline') && options.removeBaseline !== false;
  const asked = options.operations ?? [];
  const operations = removeBaseline && input.kind === 'markers' ? withBaselineRemoved(asked) : asked;
  // Another format's rotations become this one's angles in the writing, so those are tidied after it.
  const convertsAngles = format.stores.channels && format.stores.skeleton && format.id !== input.format;
  const tidying = operations.filter(
    ({ kind }) => convertsAngles && (kind === 'rotationOrder' || kind === 'unwrap'),
  );

  const first = operations.filter((operation) => !tidying.includes(operation));
  const transformed = await transform(input, first);
  const { change, notes } = wantsSkeleton(format, options) ? await fitIfPossible(transformed) : transformed;
  let { clip } = change;
  if (format.sidecar) requireSameSkeleton(input, clip);
  if (table === 'events' && operations.some(({ kind }) => kind === 'crop')) clip = withEventsInside(clip);
  const placement =
    clip === input ? placeClip(source.clip, source.overrides) : placementAfter(source, clip, first);
  // A length that was converted from a guess is a guess still.
  if (change.assumed?.unit && clip.unit) clip = { ...clip, unit: { ...clip.unit, source: 'assumed' } };

  const isUnitChosen = operations.some(({ kind }) => kind === 'units');
  const write = (result: Clip): ReturnType<typeof writeClip> =>
    writeClip(
      format,
      { clip: result, placement, name, isUnitChosen, findBodyModel, template },
      { table, rotations, smpl, removeBaseline, encoding: source.encoding },
    );
  const written = await write(clip);
  const allNotes = [...notes, ...writerNotes(written.notes, placement, notes)];
  const openToPatch = tidying.length > 0 && (await format.load()).openToPatch;
  if (!openToPatch) return { chunks: written.chunks, notes: allNotes };
  const readBack = await openToPatch(await bytesOf(written.chunks), { name });
  const tidied = await transform(readBack.clip, tidying);
  return { chunks: (await write(tidied.change.clip)).chunks, notes: [...tidied.notes, ...allNotes] };
}

/** An assumed rate gets its code, and is not noted twice. */
function writerNotes(messages: readonly string[], placement: Placement, earlier: readonly Note[]): Note[] {
  const [assumedRate] = rateNotes({ placement });
  const isNoted = earlier.some((note) => note.code === 'assumed' && note.data.fact === 'frameRate');
  return messages.flatMap((message): Note[] => {
    if (message !== assumedRate) return [{ code: 'export', message }];
    return isNoted ? [] : [{ code: 'assumed', data: { fact: 'frameRate' }, message }];
  });
}

/** The baseline comes from the whole trial as filtered, so it goes before whatever drops or moves samples. */
function withBaselineRemoved(operations: readonly OperationRequest[]): readonly OperationRequest[] {
  const mending = ['removeSpikes', 'blendRange', 'fillGaps', 'filter'];
  const at = operations.findIndex(({ kind }) => !mending.includes(kind));
  return operations.toSpliced(at < 0 ? operations.length : at, 0, { kind: 'removeBaseline' });
}

function requireSameSkeleton(before: Clip, after: Clip): void {
  if (before.kind !== 'skeleton' || after.kind !== 'skeleton') return;
  if (JSON.stringify(before.skeleton.joints) === JSON.stringify(after.skeleton.joints)) return;
  throw new Refusal(
    'operation',
    t`This changes the skeleton, which the output does not hold. Convert to ${SKELETON_OUTPUT.label} instead.`,
  );
}

function withEventsInside(clip: Clip): Clip {
  if (!clip.events) return clip;
  const isInside = (index: number): boolean => index >= 0 && index < clip.frameCount;
  return {
    ...clip,
    events: clip.events.filter(({ frame }) => isInside(Math.round(frame) - clip.firstFrame)),
  };
}

/** The unit and up axis come from the whole input, as the viewer shows it: a short crop can mislead a guess. */
function placementAfter(source: Source, result: Clip, operations: readonly OperationRequest[]): Placement {
  const before = placeClip(source.clip, source.overrides);
  const ifChosen = <T>(fact: Fact<T> | undefined): Fact<T> | undefined =>
    fact?.source === 'user' ? fact : undefined;
  const isScaled = operations.some((operation) => operation.kind === 'scale' && operation.factor !== 1);
  const unit = ifChosen(result.unit) ?? (isScaled ? undefined : before.unit);
  const up = ifChosen(result.up) ?? before.up;
  const after = placeClip(result, { rootView: source.overrides?.rootView, unit: unit?.value, up: up.value });
  return { ...after, unit: unit ?? after.unit, up };
}
