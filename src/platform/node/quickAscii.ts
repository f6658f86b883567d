import { Buffer, isAscii } from 'node:buffer';
import type { Platform } from '../platform';

/** Node's streaming `TextDecoder` takes longer than the parsing does. */
export const quickAscii: Platform['quickAscii'] = (bytes) =>
  isAscii(bytes) ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1') : undefined;
