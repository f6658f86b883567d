import * as vscode from 'vscode';
import { ClipLoader } from '../../platform/clipLoader';
import { isSameUri } from '../documents/uris';
import { openInViewer } from './openInViewer';
import { uriFiles } from './uriFiles';

/** For a text above the sync limit. */
export async function offerViewer(uri: vscode.Uri): Promise<void> {
  if (!(await new ClipLoader(uriFiles).accepts(uri))) return;
  const choice = await vscode.window.showInformationMessage(
    vscode.l10n.t(
      'This motion file is over 50 MB, so its text gets no checks and no preview. The viewer can play it.',
    ),
    vscode.l10n.t('Open in Viewer'),
  );
  if (!choice) return;
  await openInViewer(uri);
  // Opening an editor can replace every Tab object, so the text's tab is looked up now.
  const { tabGroups } = vscode.window;
  const texts = tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(
      ({ input, isDirty }) => !isDirty && input instanceof vscode.TabInputText && isSameUri(input.uri, uri),
    );
  await tabGroups.close(texts, true);
}
