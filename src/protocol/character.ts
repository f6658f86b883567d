// How a character reaches the viewer: as blobs, which the viewer asks for in chunks once the skeleton is playing.
import type { CharacterFit } from '../core/analysis/placement/outline';
import type { SkinMaterial, SkinMesh } from '../core/model/skin';

export interface WireBlob {
  /** A digest of its bytes, so that what the viewer has is not sent again for another take or version. */
  readonly id: string;
  readonly byteCount: number;
}

export interface CharacterBlobs {
  /** Packed `MeshBinding`s, which can differ from take to take. */
  readonly bindings: WireBlob;
  /** Packed `Shapes`. */
  readonly shapes: WireBlob;
  /** Image files. */
  readonly images: readonly WireBlob[];
}

export interface WireCharacter extends CharacterBlobs, CharacterFit {}

export type MeshBinding = Pick<SkinMesh, 'joints' | 'inverseBinds'>;
export type MeshShape = Omit<SkinMesh, keyof MeshBinding>;

export interface Shapes {
  readonly meshes: readonly MeshShape[];
  readonly materials: readonly SkinMaterial[];
}

const ARRAY_TYPES = [Float32Array, Uint32Array, Uint16Array];
const ALIGNMENT = 4;

/** Stands in the JSON for a typed array. */
interface ArrayPlace {
  readonly arrayType: number;
  readonly offset: number;
  readonly length: number;
}

const aligned = (byteCount: number): number => Math.ceil(byteCount / ALIGNMENT) * ALIGNMENT;

/** The chunks of a blob: the data's typed arrays, each once however often it is used, then JSON and its length. */
export function pack(data: Shapes | readonly MeshBinding[]): Uint8Array[] {
  const chunks: Uint8Array[] = [];
  const places = new Map<ArrayBufferView, ArrayPlace>();
  let offset = 0;
  const json = JSON.stringify(data, (_, value: unknown) => {
    if (!ArrayBuffer.isView(value)) return value;
    if (!places.has(value)) {
      const { buffer, byteOffset, byteLength } = value;
      const arrayType = ARRAY_TYPES.findIndex((type) => value instanceof type);
      places.set(value, { arrayType, offset, length: byteLength / ARRAY_TYPES[arrayType].BYTES_PER_ELEMENT });
      chunks.push(
        new Uint8Array(buffer, byteOffset, byteLength),
        new Uint8Array(aligned(byteLength) - byteLength),
      );
      offset += aligned(byteLength);
    }
    return places.get(value);
  });
  const text = new TextEncoder().encode(json);
  return [...chunks, text, new Uint8Array(Uint32Array.of(text.length).buffer)];
}

/** The typed arrays are views of `bytes`, which must begin its buffer. */
export function unpack<Data extends Shapes | readonly MeshBinding[]>(bytes: Uint8Array<ArrayBuffer>): Data {
  const [textLength] = new Uint32Array(bytes.slice(-4).buffer);
  const arrays = new Map<string, ArrayBufferView>();
  const json = new TextDecoder().decode(bytes.subarray(-4 - textLength, -4));
  return JSON.parse(json, (_, value: Partial<ArrayPlace> | null) => {
    if (value?.arrayType === undefined) return value;
    const { arrayType, offset, length } = value;
    const key = [arrayType, offset, length].join();
    if (!arrays.has(key)) arrays.set(key, new ARRAY_TYPES[arrayType](bytes.buffer, offset, length));
    return arrays.get(key);
  }) as Data;
}
