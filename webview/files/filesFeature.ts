import { t } from '@vscode/l10n';
import type { Feature } from '../feature';
import { shareSettings } from '../state/storedState';
import { mainClip } from '../state/viewerState';
import type { FromState } from '../viewerCommand';
import { keepPlace } from './keepPlace';

/** Also while a file loads or cannot be shown, so that a broken one does not end the way through a folder. */
const hasFile: FromState<boolean> = ({ message, source }) =>
  (message ? message.source : source) !== undefined;
/** A text preview alone has a lock, and its text is beside it. */
const hasHiddenText: FromState<boolean> = ({ message, source, locked }) =>
  locked === undefined && /\.(bvh|asf|amc|txt)(\?|$)/i.test((message ? message.source : source) ?? '');

// prettier-ignore
export const FILES: Feature = {
  commands: [
    { id: 'nextFile', label: t`Next file in the folder`, key: 'PageDown', place: 'more', enabled: hasFile,
      run: ({ post }) => post({ type: 'browse', step: 1 }) },
    { id: 'previousFile', label: t`Previous file in the folder`, key: 'PageUp', place: 'more', enabled: hasFile,
      run: ({ post }) => post({ type: 'browse', step: -1 }) },
    { id: 'showText', label: t`Open the text`, key: 'Shift+Y', place: 'more', enabled: hasHiddenText,
      run: ({ post }) => post({ type: 'action', action: 'showText' }) },
    { id: 'chooseSkeleton', label: t`Choose the skeleton…`, key: 'Shift+M', place: 'more',
      enabled: (state) => mainClip(state)?.format === 'amc',
      run: ({ post }) => post({ type: 'action', action: 'chooseSkeleton' }) },
  ],
  commandState: ['message', 'source', 'locked'],
  start: ({ store, post }) => {
    keepPlace(store);
    shareSettings(store, post);
  },
};
