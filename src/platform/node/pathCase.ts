import type { Platform } from '../platform';

export const ignoresPathCase: Platform['ignoresPathCase'] = process.platform !== 'linux';
