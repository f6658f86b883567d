import '@vscode/codicons/dist/codicon.css';
import './palette.css';
import './controls.css';
import type { StoredViewerState, ToViewer } from '../src/protocol';
import { FEATURES } from './features';
import { startLibrary } from './library/startLibrary';
import { MocapViewer } from './mocapViewer';
import { receive } from './state/hostMessages';
import { keepState, restoreState } from './state/storedState';
import { createViewer } from './viewer';

function startViewer(): void {
  const api = acquireVsCodeApi<StoredViewerState>();
  const viewer = createViewer((message) => api.postMessage(message), restoreState(api.getState()));
  keepState(viewer.store, (stored) => api.setState(stored));
  for (const { start } of FEATURES) start?.(viewer);

  window.addEventListener('message', ({ data }: MessageEvent<ToViewer>) => {
    receive(viewer, data);
    for (const feature of FEATURES) feature.receive?.(viewer, data);
  });
  window.addEventListener('error', ({ message }) => viewer.post({ type: 'failure', message }));
  window.addEventListener('unhandledrejection', ({ reason }) =>
    viewer.post({ type: 'failure', message: String(reason) }),
  );

  const root = new MocapViewer();
  root.viewer = viewer;
  document.body.append(root);
  viewer.post({ type: 'ready' });
}

if (document.body.dataset.page === 'library') startLibrary();
else startViewer();
