// A file of arrays as a clip: its items, their names, and the list of what else it holds.
import { t } from '@vscode/l10n';
import { productOf, sum } from '../../model/arithmetic';
import type { Clip } from '../../model/clip';
import type { ArrayChoice, ItemSummary } from '../../model/clipBase';
import { spreadIndices } from '../../model/frames';
import type { BinaryProblem } from '../../model/problem';
import type { Opened, StoredKey } from '../format';
import { type ArrayReading, ClipLabels, type ClipRequest, type ClipSource, indicesOf } from './clipSource';
import { storedArrays } from './containers/containers';
import { findSources, layoutsOf } from './findSources';
import { arrayProblem, isProblem } from './problems';
import type { NpyHeader } from './containers/readNpy';
import { shapeOf, type StoredArray } from './containers/storedArrays';
import { isZip } from './containers/zip';

const MAX_CONTENTS = 1000;
const MAX_LISTED_ITEMS = 2000;
const SAMPLED_FRAMES = 32;
const TYPE_NAMES: Partial<Record<string, string>> = { f: 'float', i: 'int', u: 'uint', c: 'complex' };

interface ReadOptions extends Partial<Pick<ClipRequest, 'format' | 'statistics'>> {
  readonly item?: number | string;
  readonly arrayChoice?: ArrayChoice;
}

function typeOf({ kind, itemBytes, type }: NpyHeader): string {
  const name = TYPE_NAMES[kind];
  return name ? name + itemBytes * 8 : 'US'.includes(kind) ? 'str' : kind === 'b' ? 'bool' : type;
}

export function contentsOf(arrays: readonly StoredArray[]): StoredKey[] {
  return arrays.slice(0, MAX_CONTENTS).map((array) => ({
    name: array.name,
    shape: shapeOf(array),
    type: isProblem(array.header) ? '?' : typeOf(array.header),
    // Found when asked for, as a run over a folder never does.
    get layouts() {
      return layoutsOf(arrays, array).map(({ id, label }) => ({ id, label }));
    },
  }));
}

function indexedName({ path, person = path, batch }: ClipSource, clipIndex: number): string {
  return person + (batch.length > 0 ? `[${indicesOf(batch, clipIndex).join(', ')}]` : '');
}

/** The item with a prompt, or a name such as `pred[3]`, or the first of the array with a name such as `pred`; else -1. */
function itemNamed(sources: readonly ClipSource[], labels: ClipLabels, name: string): number {
  const indices = /\[([\d, ]+)\]$/.exec(name)?.[1].split(',').map(Number) ?? [];
  let first = 0;
  for (const source of sources) {
    if (source.path === name || source.person === name) return first;
    const clipIndex = source.batch.reduce((index, size, axis) => index * size + indices[axis], 0);
    if (indexedName(source, clipIndex).replaceAll(' ', '') === name.replaceAll(' ', ''))
      return first + clipIndex;
    const prompted = labels.prompts(source).indexOf(name);
    if (prompted >= 0) return first + prompted;
    first += productOf(source.batch);
  }
  return -1;
}

/** Every item, where they have prompts or are people. A plain batch is known by its numbers. */
function summariesOf(
  sources: readonly ClipSource[],
  labels: ClipLabels,
  usualRate: number,
): ItemSummary[] | undefined {
  if (!sources.some((source) => (source.person && sources.length > 1) || labels.prompts(source).length > 0))
    return undefined;
  return sources.flatMap((source) =>
    Array.from({ length: productOf(source.batch) }, (_, clipIndex) => ({
      name: labels.prompts(source).at(clipIndex) || indexedName(source, clipIndex),
      frameCount: labels.frameCount(source, clipIndex),
      frameRate: labels.frameRate(source) ?? usualRate,
    })),
  );
}

/** Each frame is of another clip, and further on in it. */
function batchSampleOf(source: ClipSource, labels: ClipLabels, format: string): Clip | undefined {
  const clips = spreadIndices(productOf(source.batch), SAMPLED_FRAMES);
  const picks = Array.from({ length: SAMPLED_FRAMES }, (_, at) => {
    const clipIndex = clips[at % clips.length];
    return {
      clipIndex,
      frameIndex: Math.floor((at * labels.frameCount(source, clipIndex)) / SAMPLED_FRAMES),
    };
  });
  return source.open({ clipIndex: 0, frameCount: picks.length, format, picks }).clip;
}

/**
 * Reads any container of arrays, and never throws on content. `item` counts through the clips of each source in turn.
 * One that the file lacks gives an error and the first clip, so that a viewer can still offer the others.
 */
export function readArrays(
  file: Uint8Array,
  { item = 0, arrayChoice, statistics, format = isZip(file) ? 'npz' : 'npy' }: ReadOptions = {},
): ArrayReading & Pick<Opened, 'contents' | 'batchSample'> {
  const arrays = storedArrays(file, format === 'pickle');
  if (isProblem(arrays)) return { problems: [arrays] };
  const contents = contentsOf(arrays);
  const { sources, cause } = findSources(arrays, arrayChoice);
  if (sources.length === 0) return { problems: [cause()], contents };

  const problems: BinaryProblem[] = [];
  const labels = new ClipLabels(arrays);
  const counts = sources.map(({ batch }) => productOf(batch));
  const count = sum(counts);
  const wanted = /^\d+$/.test(String(item)) ? Number(item) : itemNamed(sources, labels, String(item));
  const index = Number.isInteger(wanted) && wanted >= 0 && wanted < count ? wanted : 0;
  if (index !== wanted) {
    const expected = count > 1 ? t`0 to ${count - 1}` : t`0, as the file holds one clip`;
    problems.push(arrayProblem('array-item', t`There is no item ${item}; expected ${expected}.`));
  }
  let [at, clipIndex] = [0, index];
  while (clipIndex >= counts[at]) clipIndex -= counts[at++];
  const source = sources[at];
  const frameCount = labels.frameCount(source, clipIndex);
  const { clip, problems: found } = source.open({ clipIndex, frameCount, format, statistics });
  problems.push(...found);
  if (!clip) return { problems, contents };

  const takeName = labels.prompts(source).at(clipIndex);
  const name = takeName || indexedName(source, clipIndex);
  const all = count > 1 && count <= MAX_LISTED_ITEMS && summariesOf(sources, labels, clip.frameRate.value);
  return {
    clip: {
      ...clip,
      ...(takeName && { takeName }),
      ...(count > 1 && { item: { index, count, name, ...(all && { all }) } }),
    },
    problems,
    contents,
    ...(counts[at] > 1 &&
      clip.up?.source === 'assumed' && { batchSample: batchSampleOf(source, labels, format) }),
  };
}
