// Every container gives the same thing: arrays, named by their paths. Each is known by its signature, not its name.
import { t } from '@vscode/l10n';
import { Decompress } from 'fflate';
import type { BinaryProblem } from '../../../model/problem';
import { joinBytes, signatureOf } from '../../bytes';
import type { ByteStream } from '../../format';
import { pathOf } from '../clipSource';
import { PickleReader } from './pickledArrays';
import { arrayProblem, isProblem } from '../problems';
import { hasNpySignature, MAX_HEADER_BYTES, type NpyHeader, readNpyHeader } from './readNpy';
import type { StoredArray } from './storedArrays';
import {
  isZip,
  listZip,
  localHeaderOf,
  roomFor,
  startOfEntry,
  type Unpack,
  unpackerFor,
  walkZip,
  type ZipEntry,
} from './zip';

const TORCH_PICKLE = /(?:^|\/)data\.pkl$/;
const INFLATE_STEP = 16384;
/** What else joblib can be told to use. */
// prettier-ignore
const OTHER_COMPRESSION = [['bzip2', 'BZh'], ['xz', '\xfd7zXZ'], ['LZMA', ']\0\0'], ['LZ4', '\x04"M\x18']];

/** joblib's zlib, or gzip. */
const isCompressed = ([first, second]: Uint8Array): boolean =>
  first === 0x78 || (first === 0x1f && second === 0x8b);

/** From protocol 2 on a pickle has a signature. Before, it starts a dictionary, a list or an object. */
function isPickle(file: Uint8Array): boolean {
  if (file[0] === 0x80) return file[1] <= 5;
  return isCompressed(file) || /^(?:\([dl]|[}\]]q|c[\w.]+\r?\n)/.test(signatureOf(file));
}

function inflated(file: Uint8Array): Uint8Array | BinaryProblem {
  const chunks: Uint8Array[] = [];
  let byteCount = 0;
  const stream = new Decompress((chunk) => {
    chunks.push(chunk);
    byteCount += chunk.length;
  });
  try {
    for (let at = 0; at < file.length; at += INFLATE_STEP) {
      stream.push(file.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= file.length);
      if (byteCount > roomFor(file.length))
        return arrayProblem(
          'array-pickled',
          t`The pickle's arrays take far more memory than the file's size.`,
        );
    }
  } catch {
    return arrayProblem('array-pickled', t`The compressed pickle is damaged. Copy or save it again.`);
  }
  return joinBytes(chunks);
}

/** Most headers take this much, and inflating more for each of thousands of arrays is slow. */
const USUAL_HEADER_BYTES = 128;

function headerOf(entry: ZipEntry): NpyHeader | BinaryProblem {
  const usual = readNpyHeader(startOfEntry(entry, USUAL_HEADER_BYTES));
  return isProblem(usual) ? readNpyHeader(startOfEntry(entry, MAX_HEADER_BYTES)) : usual;
}

function npzArrays(entries: readonly ZipEntry[], unpack: Unpack): StoredArray[] {
  return entries
    .filter(({ name }) => name.endsWith('.npy') && !name.startsWith('__MACOSX/'))
    .map((entry) => ({
      name: entry.name.slice(0, -'.npy'.length),
      offset: entry.offset,
      header: headerOf(entry),
      bytes: () => unpack(entry),
    }));
}

/** The data of an array of objects is a pickle. One that cannot be read spoils no other array. */
function unpickled(array: StoredArray, pickles: PickleReader): StoredArray[] {
  const { name, offset, header } = array;
  if (isProblem(header) || header.kind !== 'O') return [array];
  const bytes = array.bytes();
  const inner = isProblem(bytes) ? bytes : pickles.read(bytes.subarray(header.dataOffset));
  if (isProblem(inner)) return [{ ...array, header: inner }];
  return inner.map((each) => ({ ...each, name: pathOf(name, each.name), offset }));
}

/** `isNamedPickle` just chooses the error for bytes that are no container at all. */
export function storedArrays(file: Uint8Array, isNamedPickle = false): StoredArray[] | BinaryProblem {
  const pickles = new PickleReader(file.length);
  const asNpy = (): StoredArray[] =>
    unpickled({ name: '', offset: 0, header: readNpyHeader(file), bytes: () => file }, pickles);
  if (hasNpySignature(file)) return asNpy();
  const method = OTHER_COMPRESSION.find(([, signature]) => signatureOf(file).startsWith(signature))?.[0];
  if (method)
    return arrayProblem(
      'array-pickled',
      t`The file is compressed with ${method}; expected zlib, gzip or none. Save it with joblib.dump(value, name, compress=3).`,
    );
  if (isPickle(file) || (isNamedPickle && !isZip(file))) {
    const bytes = isCompressed(file) ? inflated(file) : file;
    return isProblem(bytes) ? bytes : pickles.read(bytes);
  }
  if (!isZip(file)) return asNpy();
  const entries = listZip(file);
  if (isProblem(entries)) return entries;
  const unpack = unpackerFor(file);
  const main = entries.find(({ name }) => TORCH_PICKLE.test(name));
  if (!main) return npzArrays(entries, unpack).flatMap((array) => unpickled(array, pickles));
  const bytes = unpack(main);
  if (isProblem(bytes)) return bytes;
  const byName = new Map(entries.map((entry) => [entry.name, entry]));
  return pickles.read(bytes, (key) => {
    const entry = byName.get(`${main.name.slice(0, -'.pkl'.length)}/${key}`);
    return entry && unpack(entry);
  });
}

/** The keys and shapes of a plain array or a PyTorch file, old or new, which come before all its values. */
export function outlineOf(start: Uint8Array): StoredArray[] | undefined {
  const header = readNpyHeader(start);
  if (!isProblem(header))
    return header.kind === 'O' ? undefined : [{ name: '', offset: 0, header, bytes: () => start }];
  const first = isZip(start) ? localHeaderOf(start) : undefined;
  const at = first && TORCH_PICKLE.test(first.name) ? first.dataOffset : start[0] === 0x80 ? 0 : undefined;
  const arrays = at === undefined ? undefined : new PickleReader(0).read(start.subarray(at));
  return arrays && !isProblem(arrays) ? arrays : undefined;
}

/** The keys and shapes of a large npz, from the start of each entry. Undefined if it holds more than plain arrays. */
export async function npzOutline(
  range: NonNullable<ByteStream['range']>,
): Promise<StoredArray[] | undefined> {
  const entries = await walkZip(range);
  const arrays = npzArrays(entries ?? [], () => arrayProblem('array-truncated', ''));
  const isPlain = arrays.every(({ header }) => !isProblem(header) && header.kind !== 'O');
  return isPlain && arrays.length === entries?.length ? arrays : undefined;
}
