import {
  BackSide,
  Color,
  DynamicDrawUsage,
  InstancedMesh,
  LatheGeometry,
  Matrix4,
  MeshBasicMaterial,
  MeshStandardMaterial,
  Quaternion,
  SphereGeometry,
  SplineCurve,
  Vector2,
  Vector3,
  type BufferGeometry,
  type Material,
} from 'three';
import { SCENE_UP } from '../figure/sceneSpace';

interface Shape {
  readonly fine: BufferGeometry;
  readonly coarse: BufferGeometry;
}

/** Past this many copies each is small on screen, and fine ones would stall a software renderer. */
const MAX_FINE_COPIES = 500;
/** A shadow draws every copy a second time. */
const MAX_SHADOWED_COPIES = 2000;

// Geometries and materials are shared and never disposed, so that an edit compiles no shader.
export const BALL: Shape = { fine: new SphereGeometry(1, 20, 14), coarse: new SphereGeometry(1, 7, 4) };
const SHAFT_PROFILE = new SplineCurve([
  new Vector2(0.72, 0),
  new Vector2(1, 0.27),
  new Vector2(0.82, 0.66),
  new Vector2(0.6, 1),
]);
/** From the origin to Y = 1, swelling to radius 1 near its start, so that a bone shows which way it points. */
export const SHAFT: Shape = {
  fine: new LatheGeometry(SHAFT_PROFILE.getPoints(9), 16),
  coarse: new LatheGeometry(SHAFT_PROFILE.getPoints(3), 6),
};
export const LIT = new MeshStandardMaterial({ roughness: 0.48 });
/** On a slightly larger copy of a solid, this leaves a rim around it. */
export const OUTLINE = new MeshBasicMaterial({ side: BackSide });

const matrix = new Matrix4();
const turn = new Quaternion();
const scale = new Vector3();
const direction = new Vector3();
const WHITE = new Color('white');

/** Copies of one shape in one draw call, laid out afresh between `begin` and `end`. */
export class Solids {
  readonly mesh: InstancedMesh;
  /** Of the copy that is being added. */
  private radius = NaN;
  private length = NaN;
  private color = WHITE;

  constructor({ fine, coarse }: Shape, material: Material, capacity: number) {
    this.mesh = new InstancedMesh(
      capacity > MAX_FINE_COPIES ? coarse : fine,
      material,
      Math.max(1, capacity),
    );
    this.mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    this.mesh.setColorAt(0, WHITE);
    this.mesh.frustumCulled = false;
    this.mesh.castShadow = material === LIT && capacity <= MAX_SHADOWED_COPIES;
  }

  begin(): void {
    this.mesh.count = 0;
  }

  // A fraction that is passed to a function is put on the heap unless the call is inlined, so these stay tiny.
  ball(centre: Vector3, radius: number, color: Color): void {
    this.radius = radius;
    this.color = color;
    this.addBall(centre);
  }

  /** Lays the shape's Y axis along a unit vector. */
  along(origin: Vector3, axis: Vector3, radius: number, length: number, color: Color): void {
    this.radius = radius;
    this.length = length;
    this.color = color;
    this.add(origin, axis);
  }

  between(start: Vector3, end: Vector3, radius: number, color: Color): void {
    this.radius = radius;
    this.color = color;
    this.addRod(start, end);
  }

  end(): void {
    this.mesh.instanceMatrix.needsUpdate = true;
    if (this.mesh.instanceColor) this.mesh.instanceColor.needsUpdate = true;
  }

  private addBall(centre: Vector3): void {
    this.length = this.radius;
    this.add(centre, SCENE_UP);
  }

  private addRod(start: Vector3, end: Vector3): void {
    this.length = direction.subVectors(end, start).length();
    if (this.length > this.radius * 0.01) this.add(start, direction.divideScalar(this.length));
  }

  private add(origin: Vector3, axis: Readonly<Vector3>): void {
    scale.set(this.radius, this.length, this.radius);
    matrix.compose(origin, turn.setFromUnitVectors(SCENE_UP, axis), scale);
    this.mesh.setMatrixAt(this.mesh.count, matrix);
    this.mesh.setColorAt(this.mesh.count++, this.color);
  }
}
