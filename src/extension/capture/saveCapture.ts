import * as vscode from 'vscode';
import { stemOf } from '../../core/formats';
import type { ToHost } from '../../protocol';
import { fileNameOf, folderOf } from '../documents/uris';
import { writeOutput } from '../files/writeWholeFile';

type Capture = Extract<ToHost, { type: 'save' }>;

const FILTER_NAMES = {
  png: vscode.l10n.t('PNG image'),
  gif: vscode.l10n.t('GIF animation'),
  mp4: vscode.l10n.t('MP4 video'),
  webm: vscode.l10n.t('WebM video'),
};
const TRY_AGAIN = vscode.l10n.t('Save Elsewhere…');

/** Asks where a capture goes and writes it. After a failed write it is kept until it is saved or given up. */
export async function saveCapture(
  { extension, bytes }: Capture,
  source: vscode.Uri | undefined,
): Promise<void> {
  let defaultUri = suggestedUri(source, extension);
  for (;;) {
    const target = await vscode.window.showSaveDialog({
      title: vscode.l10n.t('Save Capture'),
      defaultUri,
      filters: { [FILTER_NAMES[extension]]: [extension] },
    });
    if (!target) return;
    try {
      await writeOutput(target, bytes);
      return void vscode.window.setStatusBarMessage(vscode.l10n.t('$(check) Capture saved'), 5000);
    } catch (error) {
      // A modal message shows its detail as plain text, whatever the file's name holds.
      const detail = error instanceof Error ? error.message : String(error);
      const options = { modal: true, detail };
      if (
        !(await vscode.window.showErrorMessage(
          vscode.l10n.t('The capture could not be saved.'),
          options,
          TRY_AGAIN,
        ))
      )
        return;
      defaultUri = target;
    }
  }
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
