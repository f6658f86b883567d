import type { Feature } from '../feature';

export const AIDS: Feature = {};
