import { mainFigure } from '../state/viewerState';
import type { Viewer } from '../viewer';

/** Radians round from where the figure faces and above the horizon, and a factor on the distance that just fits it. */
const AZIMUTH = Math.PI + 0.8;
const ELEVATION = 0.42;
const DISTANCE = 1.4;

/** From the usual view in front, a walk's path runs under the camera. This one has the way ahead in sight. */
export function lookAlongPaths(viewer: Viewer): void {
  const { store } = viewer;
  const look = (): void => {
    viewer.camera?.lookFrom(AZIMUTH, ELEVATION);
    viewer.camera?.zoom(DISTANCE);
  };
  const lookOncePosed = (): void => {
    if (typeof mainFigure(store.state)?.shown !== 'number') return;
    stop();
    // The camera learns of the figure as the scene draws, which is within the next frame.
    requestAnimationFrame(() => requestAnimationFrame(look));
  };
  const stop = store.watch(['poseVersion'], lookOncePosed);
  lookOncePosed();
}
