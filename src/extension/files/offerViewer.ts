import * as vscode from 'vscode';
import { textFormatFor } from '../../core/formats/registry';
import { ClipLoader } from '../../platform/clipLoader';
import { isSameUri } from '../documents/uris';
import { logFailure } from '../log';
import { isAboveSyncLimit } from '../viewer/fileOnDisk';
import { openInViewer } from './openInViewer';
import { uriFiles } from './uriFiles';

/** A text above the sync limit raises no document or editor event, so its tab is the one sign of it. */
export function offerViewerForLargeTexts(): vscode.Disposable {
  const { tabGroups } = vscode.window;
  const examine = (tabs: readonly (vscode.Tab | undefined)[]): void => {
    for (const tab of tabs) {
      if (!(tab?.input instanceof vscode.TabInputText) || !textFormatFor(tab.input.uri.path)) continue;
      offer(tab.input.uri).catch((error: unknown) => logFailure('Offering the viewer', error));
    }
  };
  examine(tabGroups.all.map(({ activeTab }) => activeTab));
  return tabGroups.onDidChangeTabs(({ opened }) => examine(opened));
}

async function offer(uri: vscode.Uri): Promise<void> {
  if (!(await isAboveSyncLimit(uri)) || !(await new ClipLoader(uriFiles).accepts(uri))) return;
  // It names no file, because a notification turns `[text](address)` into a link.
  const choice = await vscode.window.showInformationMessage(
    'This motion file is over 50 MB, so its text gets no checks and no preview. The viewer can play it.',
    'Open in Viewer',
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
