// The shapes and sizes of what stands for bones, markers, links, forces and meshes.
import { clamp } from '../../model/arithmetic';
import type { PointSkeleton } from '../../model/markerTrial';
import type { Vec3 } from '../../model/skeleton';
import type { SkinMaterial } from '../../model/skin';
import type { Role, ScenePalette } from './colors';
import type { FigureClip } from './figureClip';
import { markerFacts, roleOf } from './markerFacts';
import type { SceneSpace } from './sceneSpace';
import { SplineCurve, Vector2, Vector3 } from './three';

/** Radius against length. It swells to 1 near its start, so that a bone shows which way it points. */
export const SHAFT_PROFILE = new SplineCurve([
  new Vector2(0.72, 0),
  new Vector2(1, 0.27),
  new Vector2(0.82, 0.66),
  new Vector2(0.6, 1),
]);
export const SOLID_ROUGHNESS = 0.48;
/** A joint's ball is this much darker than its bone. */
export const JOINT_SHADE = 0.62;

/** As a share of the figure's size. */
const MARKER_RADIUS = 0.0105;
const MIN_MARKER_PIXELS = 3.25;
const MAX_MARKER_PIXELS = 9;
/** Joint centres and axis points are small and faint, or they would bury the body. */
export const DERIVED_POINT = { scale: 0.42, fade: 0.55 };

/** In metres. */
export function markerRadius(
  { metresPerPixel: pixel }: { readonly metresPerPixel: number },
  { sizeMetres }: { readonly sizeMetres: number },
): number {
  return clamp(MARKER_RADIUS * sizeMetres, MIN_MARKER_PIXELS * pixel, MAX_MARKER_PIXELS * pixel);
}

/** As a share of a marker's radius. */
export const LINK_RADIUS = 0.34;

/** On a dark ground links recede a little, so that the markers stand out. */
export function linkFade({ dark, highContrast }: ScenePalette): number {
  return dark && !highContrast ? 0.22 : 0;
}

/** A link has its two markers' colour, if they share one. */
export function linkRole(clip: FigureClip, one: number, other: number): Role {
  const { roles, subjects } = markerFacts(clip);
  return roles[one] === roles[other] ? roles[one] : roleOf('centre', subjects.ofPoint[one]);
}

/** Radii in a mannequin of points that are joints, as shares of the figure's size. */
const POINT_BODY = { thickest: 0.028, thinnest: 0.0125, head: 0.056, neck: 0.018 };

interface PosedPoints {
  readonly clip: FigureClip;
  readonly nodes: readonly Vector3[];
  readonly drawn: Uint8Array;
  readonly sizeMetres: number;
}

/** How thick to draw points that are joints, so that they look like a skeleton. */
export class PointBodySizes {
  readonly boneRadii: readonly number[];
  readonly nodeRadii: Float32Array;
  /** Per bone. A bone takes its first joint's colour, as in a skeleton; one across the body takes neither side's. */
  readonly crosses: readonly boolean[];

  constructor(
    private readonly figure: PosedPoints,
    private readonly body: PointSkeleton,
  ) {
    const { sizeMetres, nodes, clip } = figure;
    const { unit, sides } = clip.placement;
    const { thickest, thinnest } = POINT_BODY;
    this.boneRadii = body.bones.map(
      ({ reach }) =>
        sizeMetres *
        Math.max(thinnest, thickest * Math.min(1, (2 * reach * unit.value.metres) / sizeMetres) ** 0.6),
    );
    this.nodeRadii = new Float32Array(nodes.length);
    body.bones.forEach(({ from, to }, bone) => {
      this.nodeRadii[from] = Math.max(this.nodeRadii[from], this.boneRadii[bone] * 0.9);
      this.nodeRadii[to] = Math.max(this.nodeRadii[to], this.boneRadii[bone] * 0.78);
    });
    this.crosses = body.bones.map(({ from, to }) => sides[from] !== 'centre' && sides[from] !== sides[to]);
  }

  /** In the figure's present pose. Undefined if it has none, or one of its joints is not drawn. */
  head():
    | { joint: number; neck: Vector3; neckRadius: number; centre: Vector3; axis: Vector3; radius: number }
    | undefined {
    const { head } = this.body;
    const { nodes, drawn, sizeMetres } = this.figure;
    if (!head || ![...head.at, ...head.neck].every((joint) => drawn[joint])) return undefined;
    const [centre, neck] = [head.at, head.neck].map((joints) =>
      joints.reduce((sum, joint) => sum.add(nodes[joint]), new Vector3()).divideScalar(joints.length),
    );
    if (centre.equals(neck)) return undefined;
    const radius = POINT_BODY.head * sizeMetres;
    const axis = centre.clone().sub(neck).normalize();
    if (head.isBase) centre.addScaledVector(axis, radius * 0.7);
    return { joint: head.at[0], neck, neckRadius: POINT_BODY.neck * sizeMetres, centre, axis, radius };
  }
}

/** One scale for all trials, so that they can be compared, unless the peak would outgrow the longest arrow. */
const METRES_PER_NEWTON = 0.001;
const MAX_ARROW_METRES = 2.5;
const ARROW_PIXELS = 2;

/** A force, from a ball at its centre of pressure along a rod to a cone. */
export interface Arrow {
  readonly newtons: number;
  readonly base: Vector3;
  readonly neck: Vector3;
  readonly tip: Vector3;
  readonly direction: Vector3;
  readonly radii: { readonly base: number; readonly rod: number; readonly head: number };
}

/** `values` begins with a centre of pressure and a force, in lab axes. Undefined without a force. */
export function arrowOf(
  values: Float32Array,
  space: SceneSpace,
  peakNewtons: number,
  metresPerPixel: number,
): Arrow | undefined {
  const base = new Vector3().fromArray(values).applyMatrix4(space.fromFile);
  const direction = new Vector3().fromArray(values, 3);
  const newtons = direction.length();
  if (!(newtons > 0)) return undefined;
  direction.normalize().applyQuaternion(space.rotation);
  const length = newtons * Math.min(METRES_PER_NEWTON, MAX_ARROW_METRES / peakNewtons);
  const rod = ARROW_PIXELS * metresPerPixel;
  const headLength = Math.min(rod * 8, length * 0.6);
  const [neck, tip] = [length - headLength, length].map((metres) =>
    base.clone().addScaledVector(direction, metres),
  );
  return { newtons, base, neck, tip, direction, radii: { base: rod * 1.8, rod, head: headLength * 0.36 } };
}

const PLATE_RIM_METRES = 0.009;
export const PLATE_OPACITIES = { rim: 0.9, loaded: 0.16, unloaded: 0.24 };

/** A force plate's four corners in the scene, and those of the face within its rim. */
export function plateOutline(
  inFile: readonly Vec3[],
  { fromFile }: SceneSpace,
): Record<'corners' | 'inner', Vector3[]> {
  const corners = [0, 1, 2, 3].map((i) => new Vector3(...(inFile[i] ?? [])).applyMatrix4(fromFile));
  const inward = (from: number, to: number): Vector3 =>
    corners[to % 4].clone().sub(corners[from]).clampLength(0, PLATE_RIM_METRES);
  const inner = corners.map((corner, i) =>
    corner
      .clone()
      .add(inward(i, i + 1))
      .add(inward(i, i + 3)),
  );
  return { corners, inner };
}

/** For a mesh without a material, and under a compared clip's colour. */
export const CLAY: SkinMaterial = {
  name: '',
  color: [0.55, 0.55, 0.55, 1],
  metallic: 0,
  roughness: 0.6,
  alphaMode: 'opaque',
  isDoubleSided: true,
};

/** Metal shows just what it mirrors, and the scene has no surroundings, so pure metal would be black. */
export const METAL_SHARE = 0.4;
/** A mesh's edges take on this much of the foreground, so that a black figure shows on black and a white on white. */
export const EDGE_SHADE = 0.22;
