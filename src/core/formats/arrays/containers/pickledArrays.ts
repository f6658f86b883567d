// What a pickle holds, as arrays named by their paths, like those of an npz.
import { t } from '@vscode/l10n';
import { clamp, productOf } from '../../../model/arithmetic';
import type { BinaryProblem } from '../../../model/problem';
import { Refusal } from '../../../model/refusal';
import { pathOf } from '../clipSource';
import { MAX_PEOPLE } from '../positions/forms';
import { arrayProblem, isProblem } from '../problems';
import { MAX_STRING_CHARACTERS, type NpyHeader, stridesOf } from './readNpy';
import { FLOAT64, isInOrder, numbersOf, type StoredArray, storedOrder, textsOf } from './storedArrays';
import { byPerson, readKeysOf } from './trackedFrames';
import {
  fieldOf,
  type ItemType,
  itemTypeOf,
  latin1Bytes,
  latin1FromUtf8,
  listOf,
  nameOf,
  PythonObject,
  sizesOf,
  Unpickler,
  type Value,
} from './unpickle';
import { MAX_ENTRIES, roomFor } from './zip';

const MAX_DEPTH = 32;
/** The limits grow with a file's size, within these bounds, so that a small file cannot stand for much work. */
const [MIN_STEP_LIMIT, MAX_STEP_LIMIT, BYTES_PER_STEP] = [4_000_000, 16_000_000, 4];
const [MAX_ARRAY_LIMIT, BYTES_PER_ARRAY] = [200_000, 1000];
/** What an array or a container counts as, beside its contents. */
const CONTAINER_COST = 8;

const INERT = { kind: 'O', itemBytes: 0, littleEndian: true };
// prettier-ignore
const STORAGE_TYPES = new Map(Object.entries({
  DoubleStorage: 'f8', FloatStorage: 'f4', HalfStorage: 'f2', BFloat16Storage: 'V2', LongStorage: 'i8',
  IntStorage: 'i4', ShortStorage: 'i2', CharStorage: 'i1', ByteStorage: 'u1', BoolStorage: 'b1',
}));
/** The first pickle of a PyTorch file from before version 1.6. */
const TORCH_MAGIC = Number(0x1950a86a20f9469cfc6cn);

type Bytes = Uint8Array | BinaryProblem;
/** A tensor's data, by the key of its storage. */
type Storages = (key: string) => Bytes | undefined;
type Loaded = { readonly value: Value; readonly storages?: Storages };
type PickledArray = StoredArray & { readonly header: NpyHeader };

const missing = (): BinaryProblem =>
  arrayProblem('array-truncated', t`An array in the pickle has fewer values than its shape needs.`);

function arrayOf(
  type: ItemType,
  shape: readonly number[],
  read: () => Bytes,
  isFortran = false,
): PickledArray[] {
  let bytes: Bytes | undefined;
  const header = {
    ...type,
    shape,
    strides: stridesOf(shape, isFortran),
    itemCount: productOf(shape),
    dataOffset: 0,
  };
  return [{ name: '', offset: 0, isPickled: true, header, bytes: () => (bytes ??= read()) }];
}

function storageTypeOf(storageClass: Value): ItemType {
  const type = STORAGE_TYPES.get(nameOf(storageClass)) ?? 'V1';
  return { type, kind: type[0], itemBytes: Number(type[1]), littleEndian: true };
}

/** Reads the pickles of one file, within one set of limits. */
export class PickleReader {
  private readonly opcodes: { count: number; readonly limit: number };
  /** A value counts each time that it is referred to, as a few shared lists can stand for billions. */
  private valueCount = 0;
  private readonly arrayLimit: number;
  private readonly ancestors = new Set<Value>();
  private readonly inner = new Map<Uint8Array, Loaded>();
  private room: number;

  constructor(fileBytes: number) {
    this.room = roomFor(fileBytes);
    const limit = clamp(Math.floor(fileBytes / BYTES_PER_STEP), MIN_STEP_LIMIT, MAX_STEP_LIMIT);
    this.opcodes = { count: 0, limit };
    this.arrayLimit = clamp(Math.floor(fileBytes / BYTES_PER_ARRAY), MAX_ENTRIES, MAX_ARRAY_LIMIT);
  }

  read(bytes: Uint8Array, storages: Storages = () => undefined): StoredArray[] | BinaryProblem {
    try {
      const pickle = this.load(bytes);
      const arrays = byPerson(this.arraysOf(pickle.value, pickle.storages ?? storages));
      if (arrays.length <= this.arrayLimit) return arrays;
      return arrayProblem(
        'array-pickled',
        t`The pickle holds ${arrays.length} arrays; the limit is ${this.arrayLimit}.`,
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.ancestors.clear();
      return arrayProblem('array-pickled', error.message);
    }
  }

  /** Older PyTorch writes five pickles, the fourth being the object, and then each storage after its length. */
  private load(bytes: Uint8Array): Loaded {
    const pickles = new Unpickler(bytes, this.opcodes);
    const first = pickles.next();
    if (typeof first !== 'number' || !(Math.abs(first / TORCH_MAGIC - 1) < 1e-12)) return { value: first };
    const [, , value, keys] = Array.from({ length: 4 }, () => pickles.next());
    const types = new Map(pickles.persistent.map(([, type, key]) => [nameOf(key), storageTypeOf(type)]));
    const data = new Map<string, Uint8Array>();
    // The start of a large file is enough for its keys and shapes.
    for (const key of listOf(keys).map(nameOf)) {
      const byteCount =
        pickles.bytesLeft < 8 ? Infinity : pickles.unsigned(8) * (types.get(key)?.itemBytes ?? 1);
      if (byteCount > pickles.bytesLeft) break;
      data.set(key, pickles.take(byteCount));
    }
    return { value, storages: (key) => data.get(key) };
  }

  /** For bytes that must be decoded or gathered, which count against the file's limit. */
  private allocate(byteCount: number, make: () => Bytes): Bytes {
    if (byteCount > this.room)
      return arrayProblem(
        'array-too-large',
        t`The pickle's arrays take far more memory than the file's size.`,
      );
    this.room -= byteCount;
    return make();
  }

  /** Protocols 0 to 2 have no bytes, and call `_codecs.encode` on Latin-1 text, or `bytearray` on that. */
  private bytesOf(value: Value | undefined): Bytes {
    let data = value;
    for (const call of ['bytearray', 'encode'])
      if (data instanceof PythonObject && data.name === call) [data] = data.args;
    if (data instanceof PythonObject && data.name === 'str') {
      const [text] = data.args;
      return text instanceof Uint8Array ? this.allocate(text.length, () => latin1FromUtf8(text)) : missing();
    }
    const text = data;
    if (typeof text === 'string') return this.allocate(text.length, () => latin1Bytes(text));
    return data instanceof Uint8Array ? data : missing();
  }

  private spend(count: number): void {
    const { limit } = this.opcodes;
    if ((this.valueCount += count) > limit)
      throw new Refusal('no-clip', t`The pickle refers to over ${limit} values, which is the limit.`);
  }

  private arraysOf(value: Value, storages: Storages): PickledArray[] {
    this.spend(CONTAINER_COST);
    if (value === null || this.ancestors.has(value)) return [];
    if (typeof value !== 'object' || value instanceof Uint8Array) return this.plainArray([value], []) ?? [];
    if (this.ancestors.size >= MAX_DEPTH)
      throw new Refusal('no-clip', t`The pickle is nested over ${MAX_DEPTH} deep, which is the limit.`);
    this.ancestors.add(value);
    const arrays = Array.isArray(value) ? this.list(value, storages) : this.object(value, storages);
    this.ancestors.delete(value);
    return arrays;
  }

  /** Numbers alone, or texts alone. */
  private plainArray(values: readonly Value[], shape: readonly number[]): PickledArray[] | undefined {
    if (values.every((value) => typeof value === 'number' || typeof value === 'boolean'))
      return arrayOf(FLOAT64, shape, () => new Uint8Array(Float64Array.from(values, Number).buffer));
    if (!values.every((value) => typeof value === 'string' || value instanceof Uint8Array)) return undefined;
    const longest = values.reduce((most, { length }) => Math.max(most, length), 1);
    const itemBytes = 3 * Math.min(longest, MAX_STRING_CHARACTERS + 1);
    return arrayOf({ type: 'str', kind: 'S', itemBytes, littleEndian: true }, shape, () =>
      this.allocate(values.length * itemBytes, () => {
        const bytes = new Uint8Array(values.length * itemBytes);
        values.forEach((text, index) => {
          const cell = bytes.subarray(index * itemBytes, (index + 1) * itemBytes);
          if (typeof text === 'string') new TextEncoder().encodeInto(text.slice(0, itemBytes), cell);
          else cell.set(text.subarray(0, itemBytes));
        });
        return bytes;
      }),
    );
  }

  private prefixed(key: string, arrays: readonly PickledArray[]): PickledArray[] {
    this.spend(arrays.length);
    return arrays.map((array) => ({ ...array, name: pathOf(key, array.name) }));
  }

  /** Like arrays are stacked, and so are like dictionaries if there are so many that they must be frames. */
  private list(values: readonly Value[], storages: Storages): PickledArray[] {
    this.spend(values.length);
    const plain = this.plainArray(values, [values.length]);
    if (plain) return plain;
    const parts = values.map((value) => this.arraysOf(value, storages));
    const [first] = parts;
    const isLikeFirst = ({ name, header }: PickledArray, at: number): boolean =>
      name === first[at].name && String(header.shape) === String(first[at].header.shape);
    const isStack =
      (parts.length > MAX_PEOPLE || (first.length === 1 && first[0].name === '')) &&
      parts.every((part) => part.length === first.length && part.every(isLikeFirst));
    if (!isStack) return parts.flatMap((part, index) => this.prefixed(String(index), part));
    return first.flatMap(({ name, header }, at) => {
      const rows = parts.map((part) => part[at]);
      return 'fiu'.includes(header.kind)
        ? this.prefixed(name, this.stack(rows))
        : rows.flatMap((row, index) => this.prefixed(String(index), [row]));
    });
  }

  private stack(rows: readonly PickledArray[]): PickledArray[] {
    const { shape, itemCount } = rows[0].header;
    return arrayOf(FLOAT64, sizesOf([rows.length, ...shape]), () =>
      this.allocate(rows.length * itemCount * 8, () => {
        const all = new Float64Array(rows.length * itemCount);
        for (const [index, row] of rows.entries()) {
          const numbers = numbersOf(row);
          if (!numbers) return missing();
          all.set(numbers, index * itemCount);
        }
        return new Uint8Array(all.buffer);
      }),
    );
  }

  private object(object: PythonObject, storages: Storages): PickledArray[] {
    const { name, args, state, entries = [], items, payload } = object;
    const ndarray = (dtype?: Value, shape?: Value, data?: Value, isFortran = false): PickledArray[] => {
      const sizes = sizesOf(shape);
      if (Array.isArray(data)) return this.arraysOf(sizes.length > 0 ? data : (data[0] ?? null), storages);
      return arrayOf(itemTypeOf(dtype), sizes, () => this.bytesOf(data), isFortran);
    };
    switch (name) {
      case '_reconstruct': {
        const [, shape, dtype, isFortran, data] = listOf(state);
        return ndarray(dtype, shape, data, Boolean(isFortran));
      }
      case '_frombuffer':
        return ndarray(args[1], args[2], args[0], nameOf(args[3]) === 'F');
      case 'scalar':
        return ndarray(args[0], [], args[1]);
      case 'NumpyArrayWrapper': {
        if (!(payload instanceof Uint8Array)) return this.arraysOf(payload ?? null, storages);
        const [dtype, shape, order] = ['dtype', 'shape', 'order'].map((key) => fieldOf(object, key));
        return ndarray(dtype, shape, payload, nameOf(order) === 'F');
      }
      case '_rebuild_tensor':
      case '_rebuild_tensor_v2':
        return this.tensor(args, storages);
      case '_rebuild_parameter':
      case 'encode':
        return this.arraysOf(args[0] ?? null, storages);
    }
    this.spend(entries.length);
    const keys = entries.filter((_, at) => at % 2 === 0).map((key) => this.keyOf(key));
    const readKeys = readKeysOf(keys);
    const fields = keys.flatMap((key, at) =>
      readKeys?.includes(key) === false
        ? []
        : this.prefixed(key, this.arraysOf(entries[2 * at + 1] ?? null, storages)),
    );
    const arrays = [fields, this.arraysOf(state, storages), items ? this.list(items, storages) : []].flat();
    return arrays.length > 0 ? arrays : arrayOf({ ...INERT, type: name }, [], missing);
  }

  /** Trackers number their people with NumPy's integers. */
  private keyOf(key: Value): string {
    if (!(key instanceof PythonObject) || key.name !== 'scalar') return nameOf(key);
    const scalar = this.object(key, () => undefined).at(0);
    return (scalar && textsOf(scalar).at(0)) ?? String((scalar && numbersOf(scalar)?.at(0)) ?? '');
  }

  private tensor([storage, offset, size, stride]: readonly Value[], storages: Storages): PickledArray[] {
    let [id, source] = [storage, storages];
    // A tensor in a plain pickle carries its storage as a whole PyTorch file.
    if (id instanceof PythonObject && id.name === '_load_from_bytes') {
      const bytes = this.bytesOf(id.args[0]);
      if (isProblem(bytes)) throw new Refusal('no-clip', bytes.message);
      const inner = this.inner.get(bytes) ?? this.load(bytes);
      this.inner.set(bytes, inner);
      [id, source] = [inner.value, inner.storages ?? storages];
    }
    const [, storageClass = null, key] = id instanceof PythonObject ? id.args : [];
    const [type, shape, [start]] = [storageTypeOf(storageClass), sizesOf(size), sizesOf([offset])];
    const strides = shape.map((_, axis) => sizesOf([listOf(stride)[axis]])[0]);
    const { itemBytes } = type;
    return arrayOf(type, shape, () => {
      const stored = source(nameOf(key)) ?? missing();
      if (isProblem(stored)) return stored;
      const last = shape.reduce((index, length, axis) => index + (length - 1) * strides[axis], start);
      if ((last + 1) * itemBytes > stored.length) return missing();
      if (isInOrder({ shape, strides })) return stored.subarray(start * itemBytes);
      return this.allocate(productOf(shape) * (itemBytes + 8), () => {
        const bytes = new Uint8Array(productOf(shape) * itemBytes);
        let to = 0;
        for (const from of storedOrder(shape, strides))
          for (let byte = 0; byte < itemBytes; byte++)
            bytes[to++] = stored[(start + from) * itemBytes + byte];
        return bytes;
      });
    });
  }
}
