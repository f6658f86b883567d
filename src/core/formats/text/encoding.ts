// Bytes to text and back, by the Encoding Standard. Node's own `TextDecoder` takes windows-1252 for Latin-1, and
// neither Node nor a browser can write anything but UTF-8.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { utf16fromString } from '@exodus/bytes/utf16.js';
import { utf8fromString } from '@exodus/bytes/utf8.js';

export type Decoder = InstanceType<typeof TextDecoder>;

const MULTIBYTE = ['big5', 'euc-jp', 'euc-kr', 'gb18030', 'gbk', 'iso-2022-jp', 'shift_jis'];
/** Strings this short are freed by the next minor collection. */
const CHUNK_BYTES = 1 << 16;

/** The standard's name for a label such as `latin1`. Throws a RangeError if there is none. */
export function encodingNamed(label = 'utf-8'): string {
  return new TextDecoder(label).encoding;
}

/** The decoder for a file that starts with `head`. As the standard says, a byte-order mark outranks the label. */
export function decoderFor(head: Uint8Array, label?: string, options?: { ignoreBOM: boolean }): Decoder {
  return new TextDecoder(getBOMEncoding(head) ?? label, options);
}

/** Gives a function that decodes each chunk of a file in turn into `push`, and flushes when given none. */
export function decodeChunks(
  label: string | undefined,
  push: (text: string) => void,
): (chunk?: Uint8Array) => void {
  const encoding = encodingNamed(label);
  let decoder: Decoder | undefined;
  return (chunk) => {
    if (!chunk) return push(decoder?.decode() ?? '');
    decoder ??= decoderFor(chunk, encoding);
    for (let start = 0; start < chunk.length; start += CHUNK_BYTES)
      push(decoder.decode(chunk.subarray(start, start + CHUNK_BYTES), { stream: true }));
  };
}

/** Decodes a whole file into a reader, a chunk at a time. */
export function decodeInto(reader: { push(text: string): void }, bytes: Uint8Array, label?: string): void {
  const decode = decodeChunks(label, (text) => reader.push(text));
  decode(bytes);
  decode();
}

/** The function writes no byte-order mark, and throws for text that the encoding lacks. */
export function encoderFor(label?: string): (text: string) => Uint8Array {
  const encoding = encodingNamed(label);
  if (encoding === 'utf-8') return (text) => utf8fromString(text);
  if (encoding === 'utf-16le') return (text) => utf16fromString(text, 'uint8-le');
  if (encoding === 'utf-16be') return (text) => utf16fromString(text, 'uint8-be');
  return MULTIBYTE.includes(encoding) ? createMultibyteEncoder(encoding) : createSinglebyteEncoder(encoding);
}

/** Undefined if the encoding lacks a character, or has just a likeness of it. */
export function encodeExactly(text: string, label?: string): Uint8Array | undefined {
  try {
    const bytes = encoderFor(label)(text);
    return new TextDecoder(label, { ignoreBOM: true }).decode(bytes) === text ? bytes : undefined;
  } catch {
    return undefined;
  }
}
