// Reads no more of a file than it must: a folder can hold thousands of clips, and checkpoints of gigabytes.
import { t } from '@vscode/l10n';
import { MEGABYTE } from '../bytes';
import {
  type ByteSource,
  type ByteStream,
  type Codec,
  headOf,
  type Opened,
  type ReadContext,
} from '../format';
import { npzOutline, outlineOf, storedArrays } from './containers/containers';
import { featureAxisOf } from './positions/featureRows';
import { findSources, mayBeMotion, refusalByOutline } from './findSources';
import { arrayProblem, isProblem } from './problems';
import { contentsOf, readArrays } from './readArrays';
import { readNpyHeader } from './containers/readNpy';
import { isZip } from './containers/zip';

const MAX_PICKLE_BYTES = 1024 * MEGABYTE;
/** A larger file is judged by this much of its start before the rest is read. */
const START_BYTES = 8 * MEGABYTE;
/** One of these keys comes early in a body model, which can take hundreds of megabytes. */
const MODEL_KEY = /J_regressor|kintree_table|posedirs|hands_components|lmk_bary_coords/;

async function startOf({ byteCount, chunks, bytes }: ByteStream): Promise<Uint8Array> {
  if (bytes) return bytes.subarray(0, START_BYTES);
  const start = new Uint8Array(Math.min(byteCount, START_BYTES));
  let filled = 0;
  for await (const chunk of chunks) {
    const wanted = chunk.subarray(0, start.length - filled);
    start.set(wanted, filled);
    filled += wanted.length;
    if (filled === START_BYTES) break;
  }
  return start.subarray(0, filled);
}

/** The whole file, or why it is not worth reading. */
async function contentOf(
  input: ByteSource,
  format: string | undefined,
  { arrayChoice }: ReadContext,
): Promise<Uint8Array | Opened> {
  const stream = await input.stream();
  const { byteCount, range } = stream;
  const start = await startOf(stream);
  if (byteCount <= START_BYTES) return start;
  const outline = outlineOf(start) ?? (range && isZip(start) ? await npzOutline(range) : undefined);
  const contents = outline && contentsOf(outline);
  const refusal = outline && refusalByOutline(outline, arrayChoice);
  if (refusal) return { problems: [refusal], contents };
  if (format !== 'pickle' || byteCount <= MAX_PICKLE_BYTES) return input.bytes();
  const message = t`The file takes ${Math.ceil(byteCount / MEGABYTE)} MB; the limit for a pickle is 1 GB.`;
  return { problems: [arrayProblem('array-too-large', message)] };
}

/** Whether a file is meant as motion, if its first bytes settle that. */
function verdictOf(head: Uint8Array): boolean | undefined {
  const header = readNpyHeader(head);
  if (isProblem(header) || header.kind === 'O')
    return MODEL_KEY.test(new TextDecoder().decode(head)) ? false : undefined;
  if (featureAxisOf(header) !== undefined) return true;
  return mayBeMotion([], { name: '', offset: 0, header, bytes: () => head }) ? undefined : false;
}

export function arrayReader(format?: string): Required<Pick<Codec, 'probe' | 'read'>> {
  return {
    async probe(input, context) {
      const verdict = verdictOf(await headOf(input));
      if (verdict || (verdict === false && !context.arrayChoice)) return verdict;
      const file = await contentOf(input, format, context);
      if (!(file instanceof Uint8Array)) return false;
      const arrays = storedArrays(file, format === 'pickle');
      // An archive too damaged to judge counts, so that it is reported. A pickle can be anything.
      return isProblem(arrays) ? format !== 'pickle' : findSources(arrays, context.arrayChoice).isLikely();
    },
    async read(input, context) {
      const file = await contentOf(input, format, context);
      if (!(file instanceof Uint8Array)) return file;
      const options = { item: context.item, arrayChoice: context.arrayChoice, format };
      const plain = readArrays(file, options);
      const statistics =
        plain.problems.some(({ code }) => code === 'array-normalised') &&
        ((await input.filesNearby?.(['Mean.npy', 'Std.npy'])) ??
          (await input.filesNearby?.(['mean.npy', 'std.npy'])));
      return statistics ? readArrays(file, { ...options, statistics }) : plain;
    },
  };
}
