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

export interface Filmable {
  /** The view's size on screen, in device pixels. */
  readonly screenSize: PixelSize;
  /** A transparent film has no background, floor or axis gizmo. */
  startFilm(size: PixelSize, transparent: boolean): Film;
}
