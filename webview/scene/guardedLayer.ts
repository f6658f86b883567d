import type { Object3D, Vector3 } from 'three';
import { contained } from '../failures';
import type { Figure } from '../figure/figure';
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
    try {
      return this.hasFailed ? undefined : this.layer.standIn?.();
    } catch (error) {
      return this.fail(error);
    }
  }

  update(frame: SceneFrame, figure: Figure): void {
    if (this.hasFailed) {
      this.hasFailed = (this.revision ?? figure.clip.revision) === figure.clip.revision;
      if (this.object) this.object.visible = !this.hasFailed;
    }
    this.revision = figure.clip.revision;
    try {
      if (!this.hasFailed) this.layer.update?.(frame, figure);
    } catch (error) {
      this.fail(error);
    }
  }

  paint(context: CanvasRenderingContext2D, frame: SceneFrame, figure: Figure): void {
    try {
      if (!this.hasFailed) this.layer.paint?.(context, frame, figure);
    } catch (error) {
      context.globalAlpha = 1;
      this.fail(error);
    }
  }

  pick(picker: Picker): void {
    if (!this.hasFailed) contained(() => this.layer.pick?.(picker));
  }

  anchor(index: number, out: Vector3): boolean {
    try {
      return !this.hasFailed && this.layer.anchor?.(index, out) === true;
    } catch (error) {
      this.fail(error);
      return false;
    }
  }

  dispose(): void {
    contained(() => this.layer.dispose?.());
  }

  private fail(error: unknown): undefined {
    this.hasFailed = true;
    if (this.object) this.object.visible = false;
    reportError(error);
  }
}
