import type { Feature } from '../feature';

export const GAIT: Feature = {};
