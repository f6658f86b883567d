// What the binary formats share.

export const MEGABYTE = 2 ** 20;

/** A view, not a copy. */
export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

export function viewOf({ buffer, byteOffset, byteLength }: ArrayBufferView): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

/** Unsigned 32-bit integers, little-endian. */
export function uint32Bytes(...values: number[]): Uint8Array {
  return bytesOf(Uint32Array.from(values));
}

export function totalLength(parts: readonly ArrayLike<number>[]): number {
  return parts.reduce((total, { length }) => total + length, 0);
}

export function joinBytes(parts: readonly ArrayLike<number>[]): Uint8Array {
  const joined = new Uint8Array(totalLength(parts));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

export function isSameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** The first bytes, a character each, to compare with a signature. */
export function signatureOf(bytes: Uint8Array, length = 64): string {
  return String.fromCharCode(...bytes.subarray(0, length));
}

/** What Git leaves in place of a large file that was not fetched. */
export function isLfsPointer(bytes: Uint8Array): boolean {
  return signatureOf(bytes).startsWith('version https://git-lfs');
}
