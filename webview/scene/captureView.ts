import { signal } from '@preact/signals-core';
import type { Vector3 } from 'three';
import type { SceneCamera } from '../../src/core/render/scene/sceneCamera';
import { defineState } from '../state/defineState';
import { type CameraPlacement, state } from '../state/viewerState';
import { CameraRig } from './cameraRig';
import type { Subject } from './layer';

/** Masks of three.js's layers, by which a strip of poses draws the ground once and the figures many times. */
export const SCENE_PARTS = { figures: 1, floor: 2, plates: 4, all: 7 };

/** The scene, drawn at a size of its own and through a copy of the camera, so that the view stays as it is. */
export interface CaptureView {
  /** The picture's pixels to one of the view's, by which text and lines grow. */
  readonly pixelRatio: number;
  /**
   * Brings the layers up to the playhead, which makes them ask for what they lack. False while there is no pose.
   * With `asPlaying`, the camera follows as it does in playback.
   */
  compose(asPlaying: boolean): boolean;
  /** What the camera frames, as it was last composed. */
  subject(): Subject | undefined;
  /** Takes a camera that stays where it is put. */
  fixCamera(camera: SceneCamera, target: Vector3): void;
  /** Replaces the context's pixels with what was last composed, or with some `SCENE_PARTS` of it and no text. */
  drawTo(context: CanvasRenderingContext2D, parts?: number): void;
  /** Gives the scene back to the screen. */
  end(): void;
}

/** A capture's camera. It starts where the screen's is and follows by the same rules, with a state of its own. */
export class CaptureRig {
  /** The rig, until the camera is fixed. */
  view: Pick<CameraRig, 'camera' | 'target' | 'track'>;
  private readonly rig: CameraRig;
  private readonly own = defineState({
    camera: signal<CameraPlacement>(),
    playing: signal(false),
    reducedMotion: signal(false),
  });

  constructor(screen: CameraRig, aspect: number, subject: Subject | undefined) {
    const camera = { position: screen.camera.position.toArray(), target: screen.target.toArray() };
    this.own.set({ camera });
    this.rig = new CameraRig(document.createElement('canvas'), this.own, () => undefined);
    this.view = this.rig;
    this.rig.setAspect(aspect);
    if (subject?.shown !== undefined) this.rig.track(subject);
    if (state.camera) return;
    // A camera that the user has not moved frames the figure afresh in a picture of another shape.
    this.own.set({ camera: undefined });
    if (Math.abs(aspect / screen.camera.aspect - 1) > 0.02) this.rig.setAspect(aspect);
  }

  fixCamera(camera: SceneCamera, target: Vector3): void {
    camera.near = camera.targetDistance / 50;
    camera.far = camera.targetDistance * 20;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    this.view = { camera, target, track: () => undefined };
  }

  setPlaying(playing: boolean): void {
    this.own.set({ playing });
  }
}
