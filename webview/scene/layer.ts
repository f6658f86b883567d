import type { Object3D, PerspectiveCamera, Vector3 } from 'three';
import type { Figure } from '../figure/figure';
import type { StateKey, ViewerState } from '../state/viewerState';
import type { Palette } from './palette';
import type { Picker } from './picker';

/** All that a layer may look at while it draws. */
export interface SceneFrame {
  readonly state: Readonly<ViewerState>;
  readonly camera: PerspectiveCamera;
  /** What the camera orbits. */
  readonly target: Vector3;
  readonly palette: Palette;
  /** In CSS pixels. */
  readonly width: number;
  readonly height: number;
  /** The length that one CSS pixel covers at the camera's target. */
  readonly metresPerPixel: number;
  /** Puts a point of the main figure's joint or marker in `out`, as CSS pixels; false if it is not in view. */
  locate(index: number, out: Vector3): boolean;
}

/** What the camera frames and follows: a figure, or what a layer draws in its place. */
export type Subject = Pick<
  Figure,
  'clip' | 'space' | 'sizeMetres' | 'shown' | 'nodes' | 'drawn' | 'centre' | 'isFramed'
>;

/** One thing in the scene. Its methods run for every drawn frame, so they allocate nothing. */
export interface Layer {
  readonly object?: Object3D;
  /** State that calls for a redraw, besides the pose, the selection and the camera. */
  readonly watches?: readonly StateKey[];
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
