// The command line's stand-in for the `crc-32` package, on Node's own function, which is several times as fast.
import { crc32 } from 'node:zlib';

export const buf = (bytes, seed = 0) => crc32(bytes, seed >>> 0) | 0;
