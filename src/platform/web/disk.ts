import type { Platform } from '../platform';

export const disk: Platform['disk'] = undefined;
