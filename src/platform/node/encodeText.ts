import iconv from 'iconv-lite';
import type { Platform } from '../platform';

export const encodeText: Platform['encodeText'] = (text, encoding) =>
  new Uint8Array(iconv.encode(text, encoding as iconv.Encoding));
