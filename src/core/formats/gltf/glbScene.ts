import {
  type Accessor,
  type Animation,
  Document,
  type GLTF,
  Logger,
  type Node,
  type Primitive,
  type Scene,
  type TypedArray,
  WebIO,
} from '@gltf-transform/core';
import { t } from '@vscode/l10n';
import { quat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import type { UpAxis } from '../../model/clip';
import { Refusal } from '../../model/refusal';

/** Corners 0 and 1 are the ends, and 2 to 5 go round the waist. Faces are anticlockwise from outside. */
const FACES = [0, 3, 2, 0, 4, 3, 0, 5, 4, 0, 2, 5, 1, 2, 3, 1, 3, 4, 1, 4, 5, 1, 5, 2];
const WAIST = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

export const CORNER_COUNT = 6;

/** A mesh of bones or markers. */
export class Octahedra {
  readonly positions: number[] = [];
  readonly indices: number[] = [];

  /** `waistAt` is a share of the way from one end to the other. */
  addBone(from: ReadonlyVec3, to: ReadonlyVec3, radius: number, waistAt: number): void {
    const first = this.positions.length / 3;
    const along = vec3.subtract([0, 0, 0], to, from);
    const turn = quat.rotationTo([0, 0, 0, 1], [0, 0, 1], vec3.normalize(along, along));
    const middle = vec3.lerp([0, 0, 0], from, to, waistAt);
    const waist = WAIST.map(([x, y]) => {
      const outward = vec3.transformQuat([0, 0, 0], [x, y, 0], turn);
      return vec3.scaleAndAdd(outward, middle, outward, radius);
    });
    for (const corner of [from, to, ...waist]) this.positions.push(corner[0], corner[1], corner[2]);
    for (const corner of FACES) this.indices.push(first + corner);
  }

  addPoint(at: ReadonlyVec3, radius: number): void {
    this.addBone([at[0], at[1], at[2] - radius], [at[0], at[1], at[2] + radius], radius, 0.5);
  }
}

/** The least turn that takes `up` to +Y. For +Z that is the one Blender undoes; for −Y, half a turn about X. */
export function turnToYUp({ axis, sign }: UpAxis): quat {
  if (axis === 1) return sign > 0 ? [0, 0, 0, 1] : [1, 0, 0, 0];
  const sine = sign * Math.SQRT1_2;
  return axis === 0 ? [0, 0, sine, Math.SQRT1_2] : [-sine, 0, 0, Math.SQRT1_2];
}

/** Such as `(x, z, −y)`. */
export function turnText(turn: quat): string {
  const back = quat.conjugate([0, 0, 0, 1], turn);
  const parts = [0, 1, 2].map((axis) => {
    const source = Array.from(vec3.transformQuat([0, 0, 0], [0, 0, 0].with(axis, 1), back), Math.round);
    const index = source.findIndex((part) => part !== 0);
    return (source[index] < 0 ? '−' : '') + 'xyz'[index];
  });
  return `(${parts.join(', ')})`;
}

/** The file is put together in memory, where it takes a few times its size. */
const MAX_KEY_BYTES = 2 ** 30;

export function requireRoom(keyValueCount: number): void {
  if (keyValueCount * 4 > MAX_KEY_BYTES)
    throw new Refusal(
      'export',
      t`The animation would take over 1 GB as glTF. Export fewer frames, or a lower rate.`,
    );
}

/** A glTF document with one scene, one buffer and at most one animation. */
export class GlbScene {
  readonly document = new Document().setLogger(new Logger(Logger.Verbosity.SILENT));
  readonly scene: Scene;
  private readonly buffer = this.document.createBuffer();
  /** glTF allows neither an empty animation nor an empty accessor, so these are made when first needed. */
  private animation?: Animation;
  private everyTime?: Accessor;

  constructor(
    private readonly name: string,
    private readonly frameCount: number,
    private readonly frameRate: number,
  ) {
    this.scene = this.document.createScene(name);
    this.document.getRoot().setDefaultScene(this.scene);
  }

  accessor(type: GLTF.AccessorType, array: TypedArray): Accessor {
    return this.document.createAccessor().setType(type).setArray(array).setBuffer(this.buffer);
  }

  /** Triangles without normals, which glTF shades flat. */
  primitive(positions: readonly number[], indices: readonly number[]): Primitive {
    const material = this.document
      .createMaterial('Mocap')
      .setBaseColorFactor([0.6, 0.6, 0.6, 1])
      .setMetallicFactor(0);
    return this.document
      .createPrimitive()
      .setMaterial(material)
      .setAttribute('POSITION', this.accessor('VEC3', Float32Array.from(positions)))
      .setIndices(this.accessor('SCALAR', Uint32Array.from(indices)));
  }

  /** A key for every frame, or steps at just the frames in `stepIndices`. */
  animate(
    node: Node,
    path: 'translation' | 'rotation' | 'scale',
    keys: Float32Array<ArrayBuffer>,
    stepIndices?: readonly number[],
  ): void {
    if (this.frameCount === 0) return;
    const { document } = this;
    const times = stepIndices
      ? this.times(stepIndices)
      : (this.everyTime ??= this.times(Array.from({ length: this.frameCount }, (_, index) => index)));
    const sampler = document
      .createAnimationSampler()
      .setInput(times)
      .setOutput(this.accessor(path === 'rotation' ? 'VEC4' : 'VEC3', keys))
      .setInterpolation(stepIndices ? 'STEP' : 'LINEAR');
    const channel = document
      .createAnimationChannel()
      .setTargetNode(node)
      .setTargetPath(path)
      .setSampler(sampler);
    (this.animation ??= document.createAnimation(this.name)).addSampler(sampler).addChannel(channel);
  }

  write(): Promise<Uint8Array> {
    this.document.getRoot().getAsset().generator = 'Mocap Workbench';
    return new WebIO().writeBinary(this.document);
  }

  private times(frameIndices: readonly number[]): Accessor {
    const seconds = Float32Array.from(frameIndices, (index) => index / this.frameRate);
    if (seconds.some((time, i) => time === Infinity || time <= seconds[i - 1]))
      throw new Refusal(
        'export',
        t`glTF's 32-bit times cannot tell these frames apart. Check the rate, or export fewer.`,
      );
    return this.accessor('SCALAR', seconds);
  }
}
