import type { FromLibrary, StoredLibraryState, ToLibrary } from '../../../src/protocol/library';
import { logFailures } from '../../ui/failures';
import { onMotionPreferenceChange } from '../../ui/theme';
import { Library } from './library';
import { MocapLibrary } from './mocapLibrary';
import { restoreView } from './tableView';

export function startLibrary(): void {
  const api = acquireVsCodeApi<StoredLibraryState>();
  const post = (message: FromLibrary): void => api.postMessage(message);
  const stored = api.getState();
  let folder = stored?.folder;
  let saved: StoredLibraryState | undefined;
  const root = new MocapLibrary();
  const library = new Library(restoreView(stored?.version === 1 ? stored.view : undefined), post, () => {
    root.requestUpdate();
    if (saved?.view !== library.view) api.setState((saved = { version: 1, folder, view: library.view }));
  });

  window.addEventListener('message', ({ data }: MessageEvent<ToLibrary>) => {
    if (data.type === 'start') ({ folder } = data);
    library.receive(data);
  });
  window.addEventListener('focus', () => root.requestUpdate());
  onMotionPreferenceChange(() => root.requestUpdate());
  logFailures(post);

  root.library = library;
  document.body.append(root);
  post({ type: 'ready' });
}
