import { signal } from '@preact/signals-core';
import { defineState } from '../state/defineState';
import { type CameraPlacement, state } from '../state/viewerState';
import { CameraRig } from './cameraRig';
import type { Subject } from './layer';

export interface PixelSize {
  readonly width: number;
  readonly height: number;
}

/** The scene, drawn at a size of its own and through a copy of the camera, so that the view stays as it is. */
export interface Film {
  /** The picture's pixels to one of the view's, by which text and lines grow. */
  readonly pixelRatio: number;
  /**
   * Brings the layers up to the playhead, which makes them ask for what they lack. False while there is no pose.
   * With `asPlaying`, the camera follows as it does in playback.
   */
  compose(asPlaying: boolean): boolean;
  /** Replaces the context's pixels with what was last composed. */
  expose(context: CanvasRenderingContext2D): void;
  /** Gives the scene back to the screen. */
  end(): void;
}

/** A capture's camera. It starts where the screen's is and follows by the same rules, with a state of its own. */
export class FilmRig {
  readonly rig: CameraRig;
  private readonly own = defineState({
    camera: signal<CameraPlacement>(),
    playing: signal(false),
    reducedMotion: signal(false),
  });

  constructor(screen: CameraRig, aspect: number, subject: Subject | undefined) {
    const camera = { position: screen.camera.position.toArray(), target: screen.target.toArray() };
    this.own.set({ camera });
    this.rig = new CameraRig(document.createElement('canvas'), this.own, () => undefined);
    this.rig.setAspect(aspect);
    if (subject?.shown !== undefined) this.rig.track(subject);
    if (state.camera) return;
    // A camera that the user has not moved frames the figure afresh in a picture of another shape.
    this.own.set({ camera: undefined });
    if (Math.abs(aspect / screen.camera.aspect - 1) > 0.02) this.rig.setAspect(aspect);
  }

  setPlaying(playing: boolean): void {
    this.own.set({ playing });
  }
}
