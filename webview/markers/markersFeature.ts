import type { Feature } from '../feature';

export const MARKERS: Feature = {};
