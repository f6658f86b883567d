import type { Platform } from '../platform';

/** A browser has nothing quicker than its `TextDecoder`. */
export const quickAscii: Platform['quickAscii'] = () => undefined;
