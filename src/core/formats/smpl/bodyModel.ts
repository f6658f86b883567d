import type { Gender, SmplBody, SmplFamily } from '../../model/clip';

/** Points that move with the body's shape. */
export interface ShapeSpace {
  /** points × 3. */
  readonly template: Float64Array;
  /** points × 3 × `betaCount`. */
  readonly directions: Float32Array | Float64Array;
  readonly betaCount: number;
}

export interface BodyModel {
  readonly family: SmplFamily;
  readonly joints: ShapeSpace;
  /** Absent from a file that was cut down to what the joints need. */
  readonly mesh?: {
    readonly vertices: ShapeSpace;
    readonly triangles: Uint32Array;
    /** vertices × joints. */
    readonly weights: Float32Array;
  };
}

export interface ChosenModel {
  /** Its path below the user's folder. */
  readonly name: string;
  /** If the path names one. */
  readonly gender?: Gender;
  readonly model: BodyModel;
}

/** The user's model that suits a body best. */
export type FindBodyModel = (body: SmplBody) => Promise<ChosenModel | undefined>;

export function shaped(
  { template, directions, betaCount }: ShapeSpace,
  betas: readonly number[],
): Float64Array {
  const count = Math.min(betaCount, betas.length);
  return template.map((value, row) => {
    let moved = value;
    for (let beta = 0; beta < count; beta++) moved += directions[row * betaCount + beta] * betas[beta];
    return moved;
  });
}
