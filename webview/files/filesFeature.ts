import { t } from '@vscode/l10n';
import { VALIDATION_SCHEME } from '../../src/protocol';
import type { Feature } from '../feature';
import { shareSettings } from '../state/storedState';
import { mainClip } from '../state/viewerState';
import type { Viewer } from '../viewer';
import type { FromState } from '../viewerCommand';
import { keepPlace } from './keepPlace';

/** Also while a file loads or cannot be shown, so that a broken one does not end the way through a folder. */
const fileOf: FromState<string | undefined> = ({ message, source }) => {
  const uri = message ? message.source : source;
  return uri?.startsWith(`${VALIDATION_SCHEME}:`) ? undefined : uri;
};
const hasFile: FromState<boolean> = (state) => fileOf(state) !== undefined;
/** A text preview alone has a lock, and its text is beside it. */
const hasHiddenText: FromState<boolean> = (state) =>
  state.locked === undefined && /\.(bvh|asf|amc|txt)(\?|$)/i.test(fileOf(state) ?? '');
/** Also while it cannot be shown for want of a skeleton. */
const isAmc: FromState<boolean> = (state) =>
  mainClip(state)?.format === 'amc' ||
  (state.message !== undefined && /\.amc(\?|$)/i.test(fileOf(state) ?? ''));

/** Going to another file would drop a comparison, so the host offers another way. */
function browse({ store: { state }, post }: Viewer, step: 1 | -1): void {
  const isComparing = mainClip(state) !== undefined && state.compared.length > 0;
  post(isComparing ? { type: 'compare', request: { kind: 'browse', step } } : { type: 'browse', step });
}

// prettier-ignore
export const FILES: Feature = {
  commands: [
    { id: 'nextFile', label: t`Next file in the folder`, key: 'PageDown', place: 'more', enabled: hasFile,
      run: (viewer) => browse(viewer, 1) },
    { id: 'previousFile', label: t`Previous file in the folder`, key: 'PageUp', place: 'more', enabled: hasFile,
      run: (viewer) => browse(viewer, -1) },
    { id: 'showText', label: t`Open the text`, key: 'Shift+Y', place: 'more', enabled: hasHiddenText,
      run: ({ post }) => post({ type: 'action', action: 'showText' }) },
    { id: 'chooseSkeleton', label: t`Choose the skeleton…`, key: 'Shift+M', place: 'more', enabled: isAmc,
      run: ({ post }) => post({ type: 'action', action: 'chooseSkeleton' }) },
  ],
  commandState: ['message', 'source', 'locked'],
  start: ({ store, post }) => {
    keepPlace(store);
    shareSettings(store, post);
  },
};
