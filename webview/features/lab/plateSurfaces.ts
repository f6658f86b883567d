import {
  BufferAttribute,
  BufferGeometry,
  type Color,
  DoubleSide,
  Mesh,
  MeshBasicMaterial,
  type Vector3,
} from 'three';

const RIM_METRES = 0.009;
/** A face and four strips of rim, of four vertices each. */
const QUADS = 5;
const VERTICES = QUADS * 4;

/** Neither the floor nor a plate writes depth, so their order alone decides which shows, at any distance. */
const MATERIAL = new MeshBasicMaterial({
  vertexColors: true,
  transparent: true,
  depthWrite: false,
  side: DoubleSide,
  forceSinglePass: true,
});
/** After the floor, and before the shadow. */
const RENDER_ORDER = 0.5;

/** The faces and rims of all plates, in one draw call. */
export class PlateSurfaces {
  readonly mesh: Mesh;
  private readonly colors: BufferAttribute;

  /** Four scene points for each plate. */
  constructor(plates: readonly (readonly Vector3[])[]) {
    const points = plates.flatMap((outer) => {
      const inner = outer.map((corner, i) =>
        [1, 3].reduce(
          (point, step) => point.add(outer[(i + step) % 4].clone().sub(corner).clampLength(0, RIM_METRES)),
          corner.clone(),
        ),
      );
      return [
        ...inner,
        ...outer.flatMap((corner, i) => [corner, outer[(i + 1) % 4], inner[(i + 1) % 4], inner[i]]),
      ];
    });
    const quads = Array.from({ length: plates.length * QUADS }, (_, quad) => quad * 4);
    this.colors = new BufferAttribute(new Float32Array(points.length * 4), 4);
    const geometry = new BufferGeometry()
      .setFromPoints(points)
      .setAttribute('color', this.colors)
      .setIndex(quads.flatMap((at) => [at, at + 1, at + 2, at, at + 2, at + 3]));
    this.mesh = new Mesh(geometry, MATERIAL);
    this.mesh.renderOrder = RENDER_ORDER;
    this.mesh.frustumCulled = false;
  }

  tint(plate: number, { r, g, b }: Color, faceOpacity: number): void {
    for (let i = 0; i < VERTICES; i++)
      this.colors.setXYZW(plate * VERTICES + i, r, g, b, i < 4 ? faceOpacity : 0.9);
    this.colors.needsUpdate = true;
  }
}
