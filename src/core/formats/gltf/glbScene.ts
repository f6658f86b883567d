import { t } from '@vscode/l10n';
import {
  Document,
  Logger,
  WebIO,
  type Accessor,
  type Animation,
  type GLTF,
  type Node,
  type Primitive,
  type Scene,
  type TypedArray,
} from '@gltf-transform/core';
import { Refusal } from '../../model/refusal';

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
