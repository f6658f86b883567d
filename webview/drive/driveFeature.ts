import type { Feature } from '../feature';

export const DRIVE: Feature = {};
