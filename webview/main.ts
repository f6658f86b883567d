import './translations';
import '@vscode/codicons/dist/codicon.css';
import './palette.css';
import './controls.css';
import type { StoredViewerState, ToViewer } from '../src/protocol';
import { contained, logFailures } from './failures';
import { FEATURES } from './features';
import { startLibrary } from './library/startLibrary';
import { MocapViewer } from './mocapViewer';
import { reportCommands } from './reportCommands';
import { receive } from './state/hostMessages';
import { keepState, restoreState } from './state/storedState';
import { keepKeysInTextFields } from './textFieldKeys';
import { startTraining } from './training/startTraining';
import { createViewer } from './viewer';

function startViewer(): void {
  const api = acquireVsCodeApi<StoredViewerState>();
  const viewer = createViewer((message) => api.postMessage(message), restoreState(api.getState()));
  logFailures(viewer.post);
  keepState(viewer.store, (stored) => api.setState(stored));
  for (const { start } of FEATURES) contained(() => start?.(viewer));

  window.addEventListener('message', ({ data }: MessageEvent<ToViewer>) => {
    contained(() => receive(viewer, data));
    for (const feature of FEATURES) contained(() => feature.receive?.(viewer, data));
  });

  const root = new MocapViewer();
  root.viewer = viewer;
  document.body.append(root);
  viewer.post({ type: 'ready' });
  reportCommands(viewer);
}

keepKeysInTextFields();
if (document.body.dataset.page === 'library') startLibrary();
else if (document.body.dataset.page === 'training') startTraining();
else startViewer();
