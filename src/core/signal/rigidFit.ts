import { mat3, quat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { noTurn } from '../model/geometry';

type Triple = [number, number, number];

/** Takes a point p to scale × rotation × p + translation. */
export interface RigidFit {
  /** Column-major 3×3, never a reflection. */
  readonly rotation: readonly number[];
  readonly scale: number;
  readonly translation: Readonly<Triple>;
  /** The root mean square of the distances that remain. */
  readonly rmsError: number;
}

const MAX_SWEEPS = 16;

/** Turns two rows or columns of a 4×4 matrix, which start at `first` and `second`, into each other. */
function turn(matrix: number[], first: number, second: number, step: number, cos: number, sin: number): void {
  for (let i = 0; i < 4 * step; i += step) {
    const a = matrix[first + i];
    const b = matrix[second + i];
    matrix[first + i] = cos * a - sin * b;
    matrix[second + i] = sin * a + cos * b;
  }
}

/** The unit eigenvector of a symmetric 4×4 matrix's largest eigenvalue, by Jacobi's method. Spends the matrix. */
function leadingEigenvector(matrix: number[]): number[] {
  const vectors = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  const negligible = 1e-14 * matrix.reduce((sum, value) => sum + Math.abs(value), 0);
  for (let sweep = 0, turned = true; turned && sweep < MAX_SWEEPS; sweep++) {
    turned = false;
    for (let p = 0; p < 3; p++) {
      for (let q = p + 1; q < 4; q++) {
        if (!(Math.abs(matrix[p * 4 + q]) > negligible)) continue;
        const angle = Math.atan((2 * matrix[p * 4 + q]) / (matrix[q * 5] - matrix[p * 5])) / 2;
        const cos = Math.cos(angle);
        const sin = Math.sin(angle);
        turn(matrix, p, q, 4, cos, sin);
        turn(matrix, p * 4, q * 4, 1, cos, sin);
        turn(vectors, p * 4, q * 4, 1, cos, sin);
        turned = true;
      }
    }
  }
  let best = 0;
  for (let i = 1; i < 4; i++) if (matrix[i * 5] > matrix[best * 5]) best = i;
  return vectors.slice(best * 4, best * 4 + 4);
}

function centroidOf(points: ArrayLike<number>): Triple {
  const centroid: Triple = [0, 0, 0];
  for (let i = 0; i < points.length; i++) centroid[i % 3] += (points[i] * 3) / points.length;
  return centroid;
}

/** Where a fit takes the point that starts at `points[at]`. */
export function applyFit(fit: Omit<RigidFit, 'rmsError'>, points: ArrayLike<number>, at = 0): Triple {
  const point: Triple = [points[at], points[at + 1], points[at + 2]];
  vec3.transformMat3(point, point, fit.rotation);
  vec3.scaleAndAdd(point, fit.translation, point, fit.scale);
  return point;
}

/**
 * The least-squares motion from one set of points (x, y, z each, all finite) onto its counterparts, by Horn's
 * quaternion method. `withScale` makes it a Procrustes fit. Points in a line leave the turn about it arbitrary.
 */
export function fitRigid(
  from: ArrayLike<number>,
  to: ArrayLike<number>,
  { withScale = false }: { readonly withScale?: boolean } = {},
): RigidFit {
  const fromCentre = centroidOf(from);
  const toCentre = centroidOf(to);
  const covariance = [0, 0, 0, 0, 0, 0, 0, 0, 0];
  let spread = 0;
  for (let at = 0; at < from.length; at += 3) {
    for (let i = 0; i < 3; i++) {
      const offset = from[at + i] - fromCentre[i];
      spread += offset * offset;
      for (let j = 0; j < 3; j++) covariance[i * 3 + j] += offset * (to[at + j] - toCentre[j]);
    }
  }
  const [xx, xy, xz, yx, yy, yz, zx, zy, zz] = covariance;
  // prettier-ignore
  const [w, x, y, z] = leadingEigenvector([
    xx + yy + zz, yz - zy, zx - xz, xy - yx,
    yz - zy, xx - yy - zz, xy + yx, zx + xz,
    zx - xz, xy + yx, yy - xx - zz, yz + zy,
    xy - yx, zx + xz, yz + zy, zz - xx - yy,
  ]);
  const rotation = [0, 0, 0, 0, 0, 0, 0, 0, 0];
  mat3.fromQuat(rotation, [x, y, z, w]);
  const scale =
    withScale && spread > 0 ? covariance.reduce((sum, value, i) => sum + value * rotation[i], 0) / spread : 1;
  const translation = applyFit({ rotation, scale: -scale, translation: toCentre }, fromCentre);

  const motion = { rotation, scale, translation };
  let squares = 0;
  for (let at = 0; at < from.length; at += 3)
    squares += vec3.squaredDistance(applyFit(motion, from, at), [to[at], to[at + 1], to[at + 2]]);
  return { rotation, scale, translation, rmsError: Math.sqrt((squares * 3) / from.length) };
}

/** The least-squares rotation of some vectors onto others, about their common start. */
export function fitRotation(from: readonly ReadonlyVec3[], to: readonly ReadonlyVec3[]): quat {
  // With each vector's opposite, the centroid about which `fitRigid` turns is the start.
  const [source, target] = [from, to].map((vectors) => vectors.flatMap(([x, y, z]) => [x, y, z, -x, -y, -z]));
  return quat.fromMat3(noTurn(), fitRigid(source, target).rotation);
}
