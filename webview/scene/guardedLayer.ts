import type { Object3D, Vector3 } from 'three';
import type { Figure } from '../figure/figure';
import { contained } from '../ui/failures';
import type { Layer, SceneFrame, Subject } from './layer';
import type { Picker } from './picker';

/** Keeps a layer's fault from the others. A layer that has thrown is left out until it is given another figure. */
export class GuardedLayer implements Layer {
  readonly object?: Object3D;
  private revision?: number;
  private hasFailed = false;

  constructor(private readonly layer: Layer) {
    this.object = layer.object;
  }

  standIn(): Subject | undefined {
    return this.guard(() => this.layer.standIn?.());
  }

  update(frame: SceneFrame, figure: Figure): void {
    if (this.hasFailed) {
      this.hasFailed = (this.revision ?? figure.clip.revision) === figure.clip.revision;
      if (this.object) this.object.visible = !this.hasFailed;
    }
    this.revision = figure.clip.revision;
    this.guard(() => this.layer.update?.(frame, figure));
  }

  paint(context: CanvasRenderingContext2D, frame: SceneFrame, figure: Figure): void {
    this.guard(() => this.layer.paint?.(context, frame, figure));
    if (this.hasFailed) context.globalAlpha = 1;
  }

  pick(picker: Picker): void {
    this.guard(() => this.layer.pick?.(picker));
  }

  anchor(index: number, out: Vector3): boolean {
    return this.guard(() => this.layer.anchor?.(index, out)) ?? false;
  }

  dispose(): void {
    contained(() => this.layer.dispose?.());
  }

  private guard<Result>(work: () => Result): Result | undefined {
    try {
      return this.hasFailed ? undefined : work();
    } catch (error) {
      this.hasFailed = true;
      if (this.object) this.object.visible = false;
      reportError(error);
      return undefined;
    }
  }
}
