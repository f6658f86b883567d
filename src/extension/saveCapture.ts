import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { stemOf } from '../core/formats';
import { fileNameOf, folderOf } from './documents/uris';
import { writeOutput } from './files/writeWholeFile';
import { saveAsked } from './saveAsked';
import type { ViewerContext } from './viewer/viewerContext';

const FILTER_NAMES = {
  png: t`PNG image`,
  gif: t`GIF animation`,
  mp4: t`MP4 video`,
  webm: t`WebM video`,
};

/** Asks where each finished capture goes, and writes it. */
export function registerCapture({ viewers }: ViewerContext): vscode.Disposable {
  return viewers.onDidReceive((message, session) => {
    if (message.type !== 'save') return undefined;
    const { extension, bytes } = message;
    const suggested = suggestedUri(session.content?.uri, extension);
    const filters = { [FILTER_NAMES[extension]]: [extension] };
    return saveAsked({ noun: t`capture`, suggested, filters }, (target) => writeOutput(target, bytes));
  });
}

/** Beside the clip and named after it, or in the workspace if the clip is untitled or read-only, as in Git. */
function suggestedUri(source: vscode.Uri | undefined, extension: string): vscode.Uri | undefined {
  const stem = source ? stemOf(fileNameOf(source)) : 'capture';
  const folder =
    source && vscode.workspace.fs.isWritableFileSystem(source.scheme)
      ? folderOf(source)
      : vscode.workspace.workspaceFolders?.[0]?.uri;
  return folder && vscode.Uri.joinPath(folder, `${stem}.${extension}`);
}
