import { ConeGeometry, CylinderGeometry } from 'three';

const rod = new CylinderGeometry(1, 1, 1, 10).translate(0, 0.5, 0);
const cone = new ConeGeometry(1, 1, 16).translate(0, 0.5, 0);

/** Each runs from the origin to Y = 1, with radius 1. */
export const ROD = { fine: rod, coarse: rod };
export const CONE = { fine: cone, coarse: cone };
