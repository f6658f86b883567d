import type { StoredViewerState, ToViewer } from '../../../src/protocol';
import { isEnabled, reportCommands } from '../../shell/command';
import { MocapViewer } from '../../shell/mocapViewer';
import { connectHost, post } from '../../state/host';
import { receive } from '../../state/hostMessages';
import { keepState, restoreState, shareSettings } from '../../state/storedState';
import { contained, logFailures } from '../../ui/failures';
import { COMMANDS, FEATURES, PARTS } from './features';

function dispatch(message: ToViewer): void {
  const command = message.type === 'run' && COMMANDS.find(({ id }) => id === message.command);
  contained(() => (command && isEnabled(command) ? command.run() : receive(message)));
  for (const feature of FEATURES) contained(() => feature.receive?.(message));
}

export function startViewer(): void {
  const api = acquireVsCodeApi<StoredViewerState>();
  connectHost((message) => api.postMessage(message));
  logFailures(post);
  restoreState(api.getState());
  keepState((stored) => api.setState(stored));
  for (const { start } of FEATURES) contained(() => start?.());
  const onMessage = shareSettings(dispatch);
  window.addEventListener('message', ({ data }: MessageEvent<ToViewer>) => onMessage(data));

  document.body.append(Object.assign(new MocapViewer(), { parts: PARTS }));
  post({ type: 'ready' });
  reportCommands(COMMANDS);
}
