import {
  BackSide,
  type BufferGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  DynamicDrawUsage,
  Group,
  InstancedMesh,
  LatheGeometry,
  type Material,
  Matrix4,
  MeshBasicMaterial,
  MeshStandardMaterial,
  Quaternion,
  SphereGeometry,
  Vector3,
} from 'three';
import { SCENE_UP } from '../../src/core/render/scene/sceneSpace';
import { SHAFT_PROFILE, SOLID_ROUGHNESS } from '../../src/core/render/scene/shapes';
import type { Layer } from './layer';

interface Shape {
  readonly fine: BufferGeometry;
  readonly coarse?: BufferGeometry;
}

/** Past this many copies each is small on screen, and fine ones would stall a software renderer. */
const MAX_FINE_COPIES = 500;
/** A shadow draws every copy a second time. */
const MAX_SHADOWED_COPIES = 2000;

// Geometries and materials are shared and never disposed, so that an edit compiles no shader.
export const BALL: Shape = { fine: new SphereGeometry(1, 20, 14), coarse: new SphereGeometry(1, 7, 4) };
/** This and the rods and cone below run from the origin to Y = 1. */
export const SHAFT: Shape = {
  fine: new LatheGeometry(SHAFT_PROFILE.getPoints(9), 16),
  coarse: new LatheGeometry(SHAFT_PROFILE.getPoints(3), 6),
};
const cylinder = (sides: number, isOpen: boolean): BufferGeometry =>
  new CylinderGeometry(1, 1, 1, sides, 1, isOpen).translate(0, 0.5, 0);
export const ROD: Shape = { fine: cylinder(10, false), coarse: cylinder(4, true) };
export const CONE: Shape = { fine: new ConeGeometry(1, 1, 16).translate(0, 0.5, 0) };
/** These two are a few pixels thick, and drawn by the thousand. */
export const LINE: Shape = { fine: cylinder(5, true) };
export const DOT: Shape = { fine: new SphereGeometry(1, 7, 4) };

export const UNLIT = new MeshBasicMaterial();
export const LIT = new MeshStandardMaterial({ roughness: SOLID_ROUGHNESS });
/** On a slightly larger copy of a solid, this leaves a rim around it. */
export const OUTLINE = new MeshBasicMaterial({ side: BackSide });
export const OUTLINE_PIXELS = 2;

/** Squeezes depth towards the camera, so that solids show through all else and still hide one another. */
function inFront<Kind extends Material>(material: Kind): Kind {
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = shader.vertexShader.replace(
      '#include <project_vertex>',
      '$& \n gl_Position.z = mix(-gl_Position.w, gl_Position.z, 0.02);',
    );
  };
  return material;
}

export const LIT_IN_FRONT = inFront(LIT.clone());
export const OUTLINE_IN_FRONT = inFront(OUTLINE.clone());

const matrix = new Matrix4();
const turn = new Quaternion();
const scale = new Vector3();
const direction = new Vector3();
const WHITE = new Color('white');

/** Copies of one shape in one draw call, laid out afresh between `begin` and `end`. */
export class Solids {
  readonly mesh: InstancedMesh;

  constructor({ fine, coarse = fine }: Shape, material: Material, capacity: number) {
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

  ball(centre: Vector3, radius: number, color: Color): void {
    this.along(centre, SCENE_UP, radius, radius, color);
  }

  /** Lays the shape's Y axis along a unit vector. */
  along(origin: Vector3, axis: Readonly<Vector3>, radius: number, length: number, color: Color): void {
    matrix.compose(origin, turn.setFromUnitVectors(SCENE_UP, axis), scale.set(radius, length, radius));
    this.mesh.setMatrixAt(this.mesh.count, matrix);
    this.mesh.setColorAt(this.mesh.count++, color);
  }

  between(start: Vector3, end: Vector3, radius: number, color: Color): void {
    const length = direction.subVectors(end, start).length();
    if (length > radius * 0.01) this.along(start, direction.divideScalar(length), radius, length, color);
  }

  end(): void {
    this.mesh.instanceMatrix.needsUpdate = true;
    if (this.mesh.instanceColor) this.mesh.instanceColor.needsUpdate = true;
  }
}

/** A layer whose `update` lays out these solids afresh. They are added to its object, and disposed with it. */
export function solidsLayer(solids: readonly Solids[], layer: Layer): Layer {
  return {
    ...layer,
    object: (layer.object ?? new Group()).add(...solids.map(({ mesh }) => mesh)),
    update(frame, figure) {
      for (const solid of solids) solid.begin();
      layer.update?.(frame, figure);
      for (const solid of solids) solid.end();
    },
    dispose() {
      layer.dispose?.();
      for (const { mesh } of solids) mesh.dispose();
    },
  };
}
