import type { Feature } from '../feature';

export const COMPARE: Feature = {};
