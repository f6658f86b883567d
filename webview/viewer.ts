import type { Vector3 } from 'three';
import type { ToHost } from '../src/protocol';
import type { Filmable } from './capture/film';
import { Answers } from './state/answers';
import { Playback } from './state/playback';
import { Store } from './state/store';
import { INITIAL_STATE, type ViewerState } from './state/viewerState';

/** What commands can ask of the camera. */
export interface CameraMoves {
  reset(): void;
  orbit(leftRadians: number, upRadians: number): void;
  /** A factor below 1 moves closer. */
  zoom(distanceFactor: number): void;
  /** Pans until the camera orbits a scene point. */
  centreOn(point: Readonly<Vector3>): void;
  /** Frames the figure from a direction: round to its left from where it faces, and above the horizon. */
  lookFrom(azimuthRadians: number, elevationRadians: number): void;
}

/** What every panel, layer and command is given. */
export interface Viewer {
  readonly store: Store<ViewerState>;
  readonly playback: Playback;
  readonly answers: Answers;
  readonly post: (message: ToHost) => void;
  /** Absent until the scene is up, and without WebGL. */
  camera?: CameraMoves;
  /** Absent whenever `camera` is. */
  scene?: Filmable;
}

export function createViewer(post: Viewer['post'], restored: Partial<ViewerState> = {}): Viewer {
  const store = new Store<ViewerState>({ ...INITIAL_STATE, ...restored });
  return { store, post, playback: new Playback(store, post), answers: new Answers(store, post) };
}
