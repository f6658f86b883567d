import { t } from '@vscode/l10n';
import type { Feature } from '../feature';
import type { FromState } from '../viewerCommand';
import { Driver } from './driver';
import { lookAlongPaths } from './lookAlongPaths';

let driver: Driver | undefined;

const isSteering: FromState<boolean> = ({ steered }) => steered !== undefined;
const isRecording: FromState<boolean> = ({ recordedSeconds }) => recordedSeconds !== undefined;

/** A trained character to steer, in place of a clip to play. */
export const DRIVE: Feature = {
  // prettier-ignore
  commands: [
    { id: 'record', label: (state) => (isRecording(state) ? t`Stop and save the recording` : t`Record to BVH`), key: 'Space',
      icon: (state) => (isRecording(state) ? 'debug-stop' : 'record'), place: 'view', enabled: isSteering,
      pressed: isRecording, run: () => driver?.toggleRecording() },
    { id: 'exportOnnx', label: t`Export to ONNX…`, key: 'X', icon: 'export', place: 'view', enabled: isSteering,
      run: ({ post }) => post({ type: 'exportOnnx' }) },
  ],
  commandState: ['steered', 'recordedSeconds'],
  receive(viewer, message) {
    driver?.receive(message);
    if (message.type !== 'validation') return;
    viewer.store.set({ showRootPath: true, sideBySide: false, follow: true, bottomTab: 'errors' });
    lookAlongPaths(viewer);
  },
  start(viewer) {
    driver = new Driver(viewer);
  },
};
