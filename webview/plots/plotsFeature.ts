import type { Feature } from '../feature';

export const PLOTS: Feature = {};
