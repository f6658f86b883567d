import { Store } from '../state/store';
import type { ViewerState } from '../state/viewerState';
import { CameraRig } from './cameraRig';
import type { Subject } from './layer';

/** A capture's camera. It starts where the screen's is and follows by the same rules, on a copy of the state. */
export class FilmRig {
  readonly rig: CameraRig;
  private readonly store: Store<ViewerState>;

  constructor(screen: CameraRig, state: Readonly<ViewerState>, aspect: number, subject: Subject | undefined) {
    const camera = { position: screen.camera.position.toArray(), target: screen.target.toArray() };
    this.store = new Store<ViewerState>({ ...state, camera, playing: false, reducedMotion: false });
    this.rig = new CameraRig(document.createElement('canvas'), this.store, () => undefined);
    this.rig.setAspect(aspect);
    if (subject?.shown !== undefined) this.rig.track(subject);
    if (state.camera) return;
    // A camera that the user has not moved frames the figure afresh in a picture of another shape.
    this.store.set({ camera: undefined });
    if (Math.abs(aspect / screen.camera.aspect - 1) > 0.02) this.rig.setAspect(aspect);
  }

  setPlaying(playing: boolean): void {
    this.store.set({ playing });
  }
}
