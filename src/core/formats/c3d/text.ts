import { TextDecoder } from '@exodus/bytes/encoding.js';

export type DecodeText = (bytes: Uint8Array) => string;

/** Decodes one field without its padding. Throws a RangeError if the encoding is unknown. */
export function textDecoderFor(encoding: string): DecodeText {
  const decoder = new TextDecoder(encoding);
  return (bytes) => {
    // Writers in C leave whatever was in memory after the terminator.
    const terminator = bytes.indexOf(0);
    return decoder.decode(terminator < 0 ? bytes : bytes.subarray(0, terminator)).trim();
  };
}
