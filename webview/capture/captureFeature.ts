import { t } from '@vscode/l10n';
import type { Feature } from '../feature';
import { focusSoon, hasScene } from '../viewerCommand';
import { resumeCapture, runCapture } from './runCapture';

export const CAPTURE: Feature = {
  commands: [
    {
      id: 'capture',
      label: t`Capture image or video…`,
      key: 'V',
      place: 'more',
      enabled: hasScene,
      run({ store }) {
        store.set({ captureOpen: !store.state.captureOpen, captureFailure: undefined, keysOpen: false });
        focusSoon(store.state.captureOpen ? '.capture-panel input:checked' : 'canvas.scene');
      },
    },
    {
      id: 'savePng',
      label: t`Save as PNG`,
      key: 'Shift+V',
      place: 'more',
      enabled: hasScene,
      run: (viewer) => void runCapture(viewer, 'png'),
    },
  ],
  start(viewer) {
    const { store, post } = viewer;
    store.watch(['captureOrder'], () => post({ type: 'capturing', isCapturing: !!store.state.captureOrder }));
    resumeCapture(viewer);
  },
};
