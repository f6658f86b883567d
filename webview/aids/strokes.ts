import { CylinderGeometry, MeshBasicMaterial, SphereGeometry } from 'three';

const line = new CylinderGeometry(1, 1, 1, 5, 1, true).translate(0, 0.5, 0);
const dot = new SphereGeometry(1, 7, 4);

/** Shapes that are a few pixels thick, and drawn by the thousand. */
export const LINE = { fine: line, coarse: line };
export const DOT = { fine: dot, coarse: dot };
export const INK = new MeshBasicMaterial();
