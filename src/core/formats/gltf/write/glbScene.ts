import type { Accessor, Animation, Extension, GLTF, Node, Scene, TypedArray } from '@gltf-transform/core';
import { t } from '@vscode/l10n';
import { Refusal } from '../../../model/refusal';
import type { Transform } from '../../scene/scene';
import { Document, EXTTextureWebP, KHRMaterialsUnlit, Logger, WebIO } from './libraries';

/** A glTF document with one scene and one buffer. */
export class GlbScene {
  readonly document = new Document().setLogger(new Logger(Logger.Verbosity.SILENT));
  readonly scene: Scene;
  private readonly buffer = this.document.createBuffer();

  constructor(name: string) {
    this.scene = this.document.createScene(name);
    this.document.getRoot().setDefaultScene(this.scene);
  }

  accessor(type: GLTF.AccessorType, array: Float32Array | Uint16Array | Uint32Array): Accessor {
    return this.document
      .createAccessor()
      .setType(type)
      .setArray(array as TypedArray)
      .setBuffer(this.buffer);
  }

  write(extensions: readonly (typeof Extension)[] = []): Promise<Uint8Array> {
    this.document.getRoot().getAsset().generator = 'Mocap Workbench';
    return new WebIO()
      .registerExtensions([EXTTextureWebP, KHRMaterialsUnlit, ...extensions])
      .writeBinary(this.document);
  }
}

export const everyFrame = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** Seconds. Throws `Refusal`. */
export function keyTimes(frameIndices: readonly number[], frameRate: number): Float32Array {
  const seconds = Float32Array.from(frameIndices, (index) => index / frameRate);
  if (seconds.some((time, i) => time === Infinity || time <= seconds[i - 1]))
    throw new Refusal(
      'export',
      t`glTF's 32-bit times cannot tell these frames apart. Check the rate, or export fewer.`,
    );
  return seconds;
}

export class GlbAnimation {
  /** glTF allows neither an empty animation nor an empty accessor, so these are made when first needed. */
  private animation?: Animation;
  private everyTime?: Accessor;

  constructor(
    private readonly glb: GlbScene,
    private readonly name: string,
    private readonly frameCount: number,
    private readonly frameRate: number,
  ) {}

  /** A key for every frame, or steps at just the frames in `stepIndices`. */
  addKeys(node: Node, path: keyof Transform, keys: Float32Array, stepIndices?: readonly number[]): void {
    const { document } = this.glb;
    const times = stepIndices
      ? this.times(stepIndices)
      : (this.everyTime ??= this.times(everyFrame(this.frameCount)));
    const sampler = document
      .createAnimationSampler()
      .setInput(times)
      .setOutput(this.glb.accessor(path === 'rotation' ? 'VEC4' : 'VEC3', keys))
      .setInterpolation(stepIndices ? 'STEP' : 'LINEAR');
    const channel = document
      .createAnimationChannel()
      .setTargetNode(node)
      .setTargetPath(path)
      .setSampler(sampler);
    (this.animation ??= document.createAnimation(this.name)).addSampler(sampler).addChannel(channel);
  }

  private times(frameIndices: readonly number[]): Accessor {
    return this.glb.accessor('SCALAR', keyTimes(frameIndices, this.frameRate));
  }
}
