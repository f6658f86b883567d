import type { Feature } from '../feature';

export const FILES: Feature = {};
