import { fromBase64any } from '@exodus/bytes/base64.js';
import { t } from '@vscode/l10n';
import { MEGABYTE, viewOf } from '../../bytes';
import type { ByteSource } from '../../format';
import { Unreadable } from '../../scene/problems';
import { quotedNames } from '../../text/phrases';
import { damaged, entryOf, FLOAT, type Gltf, type GltfAccessor } from './schema';

/** Any bytes pass for vertices, so a model could carry a private file from beside it into what is converted. */
const BUFFER_NAME = /\.(bin|glbin|glbuf|glb|buf|buffer|dat|data|raw)$/i;
/** Decoding may make this many bytes, and `BYTES_PER_STORED_BYTE` more for each byte of the buffers and images. */
const ALLOWANCE_BYTES = 256 * MEGABYTE;
const BYTES_PER_STORED_BYTE = 8;

interface Component {
  readonly size: number;
  /** What a normalised integer is divided by. */
  readonly largest: number;
  get(view: DataView, offset: number): number;
}

const COMPONENTS: Readonly<Record<number, Component | undefined>> = {
  5120: { size: 1, largest: 127, get: (view, offset) => view.getInt8(offset) },
  5121: { size: 1, largest: 255, get: (view, offset) => view.getUint8(offset) },
  5122: { size: 2, largest: 32767, get: (view, offset) => view.getInt16(offset, true) },
  5123: { size: 2, largest: 65535, get: (view, offset) => view.getUint16(offset, true) },
  5125: { size: 4, largest: 2 ** 32 - 1, get: (view, offset) => view.getUint32(offset, true) },
  5126: { size: 4, largest: 1, get: (view, offset) => view.getFloat32(offset, true) },
};

const WIDTHS = new Map(Object.entries({ SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 }));

/** An accessor's elements, each of `width` numbers. */
export interface Elements {
  readonly width: number;
  readonly values: Float32Array;
}

type AccessorRange = Pick<GltfAccessor, 'bufferView' | 'byteOffset' | 'componentType' | 'count'>;

export function normalize(values: Float32Array, { normalized, componentType }: GltfAccessor): Float32Array {
  const largest = COMPONENTS[componentType]?.largest ?? 1;
  if (normalized && largest > 1) values.forEach((value, i) => (values[i] = Math.max(-1, value / largest)));
  return values;
}

function memoized<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as Value;
  };
}

function decodedPath(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    // Exporters leave a bare `%` in a name.
    return uri;
  }
}

/** A file's binary data. Each part is loaded and decoded when first asked for. Methods throw `Unreadable`. */
export class Buffers {
  private bytesLeft: number;

  constructor(
    private readonly gltf: Gltf,
    private readonly binary: Uint8Array | undefined,
    private readonly input: ByteSource,
  ) {
    this.bytesLeft = ALLOWANCE_BYTES + BYTES_PER_STORED_BYTE * (binary?.length ?? 0);
  }

  /** Call before making this many bytes: a few bytes of JSON can ask for any number. */
  spend(byteCount: number): void {
    this.bytesLeft -= byteCount;
    if (this.bytesLeft >= 0) return;
    const message = t`Its data unpacks to more than ${ALLOWANCE_BYTES / MEGABYTE} MB plus ${BYTES_PER_STORED_BYTE} times its size.`;
    throw new Unreadable('scene-too-large', message);
  }

  /** The content of a `data:` URI or a side file, if it can be had. */
  readonly load = memoized(async (uri: string): Promise<Uint8Array | undefined> => {
    if (!/^data:/i.test(uri)) return this.sideFile(decodedPath(uri));
    try {
      return this.raiseLimitFor(fromBase64any(uri.slice(uri.indexOf(',') + 1)));
    } catch {
      throw damaged(t`A data URI is not valid base64.`);
    }
  });

  private readonly sideFile = memoized(async (path: string) =>
    this.raiseLimitFor(await this.input.sideFile?.(path)),
  );

  private raiseLimitFor(bytes: Uint8Array | undefined): Uint8Array | undefined {
    this.bytesLeft += BYTES_PER_STORED_BYTE * (bytes?.length ?? 0);
    return bytes;
  }

  private async range(place: {
    buffer: number;
    byteOffset: number;
    byteLength: number;
  }): Promise<Uint8Array> {
    const { uri } = entryOf(this.gltf.buffers, place.buffer, 'buffers');
    if (uri && !/^data:/i.test(uri) && !BUFFER_NAME.test(decodedPath(uri))) {
      const message = t`The side file ${quotedNames([decodedPath(uri)])} is not read, as a buffer's name should end in .bin.`;
      throw new Unreadable('scene-side-file', message);
    }
    const bytes = uri ? await this.load(uri) : place.buffer === 0 ? this.binary : undefined;
    if (uri && !bytes) {
      const message = t`The side file ${quotedNames([decodedPath(uri)])} is not in the model's folder or below it. Links and addresses are not followed.`;
      throw new Unreadable('scene-side-file', message);
    }
    const end = place.byteOffset + place.byteLength;
    if (bytes && end <= bytes.length) return bytes.subarray(place.byteOffset, end);
    const message = t`Buffer ${place.buffer} ends after ${bytes?.length ?? 0} bytes, and data is stated up to byte ${end}.`;
    throw new Unreadable('scene-truncated', message);
  }

  readonly view = memoized(async (index: number): Promise<Uint8Array> => {
    const view = entryOf(this.gltf.bufferViews, index, 'bufferViews');
    const packed = view.extensions?.KHR_meshopt_compression ?? view.extensions?.EXT_meshopt_compression;
    if (!packed) return this.range(view);
    const { count, byteStride, mode, filter } = packed;
    const source = await this.range(packed);
    // Twice, as the decoder keeps a copy in its own memory.
    this.spend(2 * count * byteStride + source.length);
    // Imported lazily: it compiles WebAssembly as it loads.
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    // The decoder does not check these itself.
    const isAllowed =
      mode === 'ATTRIBUTES'
        ? byteStride % 4 === 0
        : [2, 4].includes(byteStride) && (mode === 'INDICES' || count % 3 === 0);
    const decoding =
      isAllowed && MeshoptDecoder.decodeGltfBufferAsync(count, byteStride, source, mode, filter);
    const bytes = decoding && (await decoding.catch(() => undefined));
    if (!bytes) throw damaged(t`The meshopt data of buffer view ${index} cannot be decoded.`);
    return bytes;
  });

  private async stored(index: number, place: AccessorRange, width: number): Promise<Float32Array> {
    const { bufferView, byteOffset, componentType, count } = place;
    const component = COMPONENTS[componentType];
    if (!component || width === 0) throw damaged(t`Accessor ${index} has a type that does not suit its use.`);
    if (bufferView === undefined || count === 0) {
      this.spend(4 * count * width);
      return new Float32Array(count * width);
    }
    const bytes = (await this.view(bufferView)).subarray(byteOffset);
    const size = component.size * width;
    const stride = this.gltf.bufferViews[bufferView].byteStride || size;
    if ((count - 1) * stride + size > bytes.length)
      throw damaged(t`Accessor ${index} reaches past the end of its buffer view.`);
    this.spend(4 * count * width);
    const values = new Float32Array(count * width);
    if (componentType === FLOAT && stride === size) {
      new Uint8Array(values.buffer).set(bytes.subarray(0, count * size));
      return values;
    }
    const view = viewOf(bytes);
    for (let element = 0, to = 0; element < count; element++)
      for (let i = 0; i < width; i++)
        values[to++] = component.get(view, element * stride + i * component.size);
    return values;
  }

  private readonly decoded = memoized(async (index: number): Promise<Elements> => {
    const accessor = entryOf(this.gltf.accessors, index, 'accessors');
    const width = WIDTHS.get(accessor.type) ?? 0;
    const values = await this.stored(index, accessor, width);
    if (accessor.sparse) {
      const { count, indices, values: place } = accessor.sparse;
      const targets = await this.stored(index, { ...indices, count }, 1);
      const changes = await this.stored(index, { ...accessor, ...place, count }, width);
      if (!targets.every((target) => target >= 0 && target < accessor.count))
        throw damaged(t`Accessor ${index} has a sparse index past its end.`);
      changes.forEach((value, i) => (values[targets[Math.floor(i / width)] * width + (i % width)] = value));
    }
    return { width, values: normalize(values, accessor) };
  });

  /** Shared between callers, so not to be changed. `widths` are those that the use allows. */
  async accessor(index: number, ...widths: number[]): Promise<Elements> {
    const elements = await this.decoded(index);
    if (widths.includes(elements.width)) return elements;
    throw damaged(t`Accessor ${index} has a type that does not suit its use.`);
  }
}
