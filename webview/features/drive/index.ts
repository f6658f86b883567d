import './driveGuide';
import { t } from '@vscode/l10n';
import { html, nothing } from 'lit';
import { activeCamera } from '../../scene/sceneView';
import type { Feature } from '../../shell/feature';
import { post } from '../../state/host';
import { posedFigure, state } from '../../state/viewerState';
import { until } from '../../ui/signals';
import { compareState } from '../compare/state';
import { overlaysState } from '../overlays/state';
import { Driver } from './driver';
import { driveState } from './state';

/** Radians round from where the figure faces and above the horizon, and a factor on the distance that just fits it. */
const AZIMUTH = Math.PI + 0.8;
const ELEVATION = 0.42;
const DISTANCE = 1.4;

/** From the usual view in front, a walk's path runs under the camera. This one has the way ahead in sight. */
async function lookAlongPaths(): Promise<void> {
  await until(() => typeof posedFigure()?.shown === 'number');
  // The camera learns of the figure as the scene draws, which is within the next frame.
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  activeCamera()?.lookFrom(AZIMUTH, ELEVATION);
  activeCamera()?.zoom(DISTANCE);
}

let driver: Driver | undefined;

const isSteering = (): boolean => state.steered !== undefined;
const isRecording = (): boolean => driveState.recordedSeconds !== undefined;

/** A trained character to steer, in place of a clip to play. */
export const DRIVE: Feature = {
  // prettier-ignore
  commands: [
    { id: 'record', label: () => (isRecording() ? t`Stop and save the recording` : t`Record to BVH`), key: 'Space',
      icon: () => (isRecording() ? 'debug-stop' : 'record'), place: 'view', enabled: isSteering,
      whileSteering: true, pressed: isRecording, run: () => driver?.toggleRecording() },
    { id: 'exportOnnx', label: t`Export to ONNX…`, key: 'X', icon: 'export', place: 'view', enabled: isSteering,
      whileSteering: true, run: () => post({ type: 'exportOnnx' }) },
  ],
  floats: [() => (isSteering() ? html`<mocap-drive-guide></mocap-drive-guide>` : nothing)],
  receive(message) {
    driver?.receive(message);
    if (message.type !== 'validation') return;
    overlaysState.set({ showRootPath: true });
    compareState.set({ sideBySide: false });
    state.set({ follow: true, bottomTab: 'errors' });
    void lookAlongPaths();
  },
  start() {
    driver = new Driver();
  },
};
