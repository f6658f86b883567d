import type { Feature } from '../feature';

export const LAB: Feature = {};
