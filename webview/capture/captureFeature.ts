import type { Feature } from '../feature';

export const CAPTURE: Feature = {};
