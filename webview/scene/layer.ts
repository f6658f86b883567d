import type { Object3D, Vector3 } from 'three';
import type { SceneCamera } from '../../src/core/render/scene/sceneCamera';
import type { Figure } from '../figure/figure';
import { contained } from '../ui/failures';
import type { Palette } from './palette';
import type { Picker } from './picker';

/** The view that a layer draws into. */
export interface SceneFrame {
  readonly camera: SceneCamera;
  /** What the camera orbits. */
  readonly target: Vector3;
  readonly palette: Palette;
  /** In CSS pixels. */
  readonly width: number;
  readonly height: number;
  /** The length that one CSS pixel covers at the camera's target. */
  readonly metresPerPixel: number;
  /** Puts a point of a joint or marker, by default the main figure's, in `out`, as CSS pixels; false if it is not in view. */
  locate(index: number, out: Vector3, of?: Figure): boolean;
}

/** What the camera frames and follows: a figure, or what a layer draws in its place. */
export type Subject = Readonly<Pick<Figure, 'clip' | 'space' | 'sizeMetres' | 'shown' | 'centre' | 'framed'>>;

/** One thing in the scene. The scene is drawn again when a signal that its methods read changes. */
export interface Layer {
  readonly object?: Object3D;

  /** Runs before the camera moves. A layer that is all there is to see of its figure returns what it draws. */
  standIn?(): Subject | undefined;
  update?(frame: SceneFrame, figure: Figure): void;
  /** Draws on top of the 3D picture, in CSS pixels. */
  paint?(context: CanvasRenderingContext2D, frame: SceneFrame, figure: Figure): void;
  /** Offers the picker each solid that stands for a joint or marker. */
  pick?(picker: Picker): void;
  /** Puts a scene point on the joint's or marker's solid in `out`; false if the layer draws none. */
  anchor?(index: number, out: Vector3): boolean;
  dispose?(): void;
}

/** Turns a scene point into CSS pixels from the canvas's top left, in place; false if it is out of view. */
export function toScreen(point: Vector3, { camera, width, height }: SceneFrame): boolean {
  const { x, y, z } = point.project(camera);
  point.set(((x + 1) / 2) * width, ((1 - y) / 2) * height, z);
  return Math.abs(x) <= 1 && Math.abs(y) <= 1 && Math.abs(z) <= 1;
}

/** Readies the overlay for `haloText`. */
export function beginText(
  context: CanvasRenderingContext2D,
  frame: SceneFrame,
  align: CanvasTextAlign,
): void {
  context.font = frame.palette.font;
  context.textAlign = align;
  context.textBaseline = 'middle';
  context.lineJoin = 'round';
  context.lineWidth = 3;
  context.strokeStyle = frame.palette.css.background;
  context.fillStyle = frame.palette.css.foreground;
}

/** Text with a rim of the background's colour, which reads over anything. */
export function haloText(context: CanvasRenderingContext2D, text: string, x: number, y: number): void {
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}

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
