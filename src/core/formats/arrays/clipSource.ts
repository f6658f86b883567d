// What the layouts share: a source of clips, and the keys beside it that describe them.
import { t } from '@vscode/l10n';
import { productOf } from '../../model/arithmetic';
import type { Clip } from '../../model/clip';
import type { BinaryProblem } from '../../model/problem';
import { arrayProblem } from './problems';
import { type NpyHeader, shapeText } from './containers/readNpy';
import { numbersOf, shapeOf, type StoredArray, textsOf } from './containers/storedArrays';

export interface ArrayReading {
  /** Absent if nothing in the file is usable. */
  readonly clip?: Clip;
  readonly problems: readonly BinaryProblem[];
}

export interface ClipRequest {
  /** Clips are counted through a batch with the last dimension changing fastest. */
  readonly clipIndex: number;
  /** Less the padding of a batch. */
  readonly frameCount: number;
  readonly format: string;
  /** Frames from any clips of the batch, to read in place of one clip's own. */
  readonly picks?: readonly { readonly clipIndex: number; readonly frameIndex: number }[];
  /** The files `Mean.npy` and `Std.npy` that belong to this one. */
  readonly statistics?: readonly Uint8Array[];
}

/** An array, or a group of them, that gives a clip or a batch of clips. */
export interface ClipSource {
  /** The path of its main array. */
  readonly path: string;
  /** For a body's parameters: the dictionary that holds them, or else `path`. */
  readonly person?: string;
  /** The sizes of the dimensions that number its clips. */
  readonly batch: readonly number[];
  readonly frameCount: number;
  readonly open: (request: ClipRequest) => ArrayReading;
}

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));
export const leafOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export function pathOf(folder: string, name: string): string {
  return folder && name ? `${folder}/${name}` : folder || name;
}

/** What is stored beside an array, and then in each dictionary above it, by their last names. */
export function neighboursOf(arrays: readonly StoredArray[], path: string): StoredArray[] {
  // In lists of clips that differ in length, `trans/3` belongs to `pose/3`.
  const index = /\/\d+$/.exec(path)?.[0];
  return arrays
    .map((array) => (index && array.name.endsWith(index) ? { ...array, name: folderOf(array.name) } : array))
    .filter(({ name }) => !name.includes('/') || path.startsWith(`${folderOf(name)}/`))
    .sort((one, other) => folderOf(other.name).length - folderOf(one.name).length)
    .map((array) => ({ ...array, name: leafOf(array.name) }));
}

export function indicesOf(batch: readonly number[], clipIndex: number): number[] {
  return batch.map((size, axis) => Math.floor(clipIndex / productOf(batch.slice(axis + 1))) % size);
}

const LENGTH_KEYS = ['lengths', 'length', 'm_lens', 'm_length', 'lens'];
const PROMPT_KEYS = ['text', 'texts', 'prompt', 'prompts', 'caption', 'captions'];
const RATE_KEYS = ['fps', 'mocap_framerate', 'mocap_frame_rate'];

/** What a file says about each clip of a source. A file can have thousands of sources, so nothing here searches. */
export class ClipLabels {
  private readonly byPath: Map<string, StoredArray>;
  private readonly numbers = new Map<StoredArray, Float64Array | undefined>();
  private readonly texts = new Map<StoredArray, readonly string[]>();

  constructor(arrays: readonly StoredArray[]) {
    this.byPath = new Map(arrays.map((array) => [array.name, array]));
  }

  private beside({ path }: ClipSource, keys: readonly string[], count: number): StoredArray | undefined {
    return [folderOf(path), '']
      .flatMap((folder) => keys.flatMap((key) => this.byPath.get(pathOf(folder, key)) ?? []))
      .find((array) => productOf(shapeOf(array)) === count);
  }

  private numberAt(array: StoredArray | undefined, index: number): number {
    if (array && !this.numbers.has(array)) this.numbers.set(array, numbersOf(array));
    return (array && this.numbers.get(array)?.[index]) ?? NaN;
  }

  prompts(source: ClipSource): readonly string[] {
    const array = this.beside(source, PROMPT_KEYS, productOf(source.batch));
    if (array && !this.texts.has(array)) this.texts.set(array, textsOf(array));
    return (array && this.texts.get(array)) ?? [];
  }

  /** Just a batch is padded: beside a single clip, a length may be in seconds. */
  frameCount(source: ClipSource, clipIndex: number): number {
    const { batch, frameCount } = source;
    const lengths = batch.length > 0 ? this.beside(source, LENGTH_KEYS, productOf(batch)) : undefined;
    const length = this.numberAt(lengths, clipIndex);
    return Number.isInteger(length) && length > 0 ? Math.min(length, frameCount) : frameCount;
  }

  frameRate(source: ClipSource): number | undefined {
    const rate = this.numberAt(this.beside(source, RATE_KEYS, 1), 0);
    return rate > 0 && rate < Infinity ? rate : undefined;
  }
}

export function subjectOf({ name }: StoredArray): string {
  return name ? `"${name}"` : t`The array`;
}

/** For an array that ends after `count` values. */
export function truncated(
  array: StoredArray,
  { itemCount, shape, dataOffset, itemBytes }: NpyHeader,
  count: number,
  wholeFrames: number,
  frames: number,
): BinaryProblem {
  const message = t`${subjectOf(array)} ends after ${count} values; expected ${itemCount} for shape ${shapeText(shape)}. Whole frames: ${wholeFrames} of ${frames}.`;
  const isWholeFile = !array.name && !array.isPickled;
  return arrayProblem(
    'array-truncated',
    message,
    isWholeFile ? dataOffset + count * itemBytes : array.offset,
  );
}
