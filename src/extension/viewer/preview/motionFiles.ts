import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { readerFor } from '../../../core/formats';
import { reasonOf } from '../../../platform/reasonOf';
import type { Notice } from '../../../protocol';
import { languageFormatOf } from '../../documents/languages';
import { fileNameOf, isSameUri, openDocumentOf } from '../../documents/uris';
import { isAboveSyncLimit, isMissing } from '../../files/fileStats';

/** The motion file in the active text editor. For one above the sync limit there is a tab, but no editor. */
export function activeMotionFile(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const document = vscode.window.activeTextEditor?.document;
  if (input instanceof vscode.TabInputText && !openDocumentOf(input.uri)) {
    const format = readerFor(input.uri.path);
    return format?.language && !format.reading.hasCommonExtension ? input.uri : undefined;
  }
  return document && languageFormatOf(document) && document.uri;
}

/** The editor groups in which the file has a text tab, on top or not. */
export function columnsWithTab(uri: vscode.Uri): vscode.ViewColumn[] {
  return vscode.window.tabGroups.all
    .filter(({ tabs }) =>
      tabs.some(({ input }) => input instanceof vscode.TabInputText && isSameUri(input.uri, uri)),
    )
    .map(({ viewColumn }) => viewColumn);
}

/** Says so if the file is gone, and no tab keeps its text alive. */
export async function goneNotice(uri: vscode.Uri): Promise<Notice | undefined> {
  const isGone = uri.scheme === 'untitled' || (await isMissing(uri));
  if (!isGone || columnsWithTab(uri).length > 0) return undefined;
  return {
    title: t`${fileNameOf(uri)} is gone`,
    message: t`It was deleted, moved or closed without being saved. Open another motion file to preview it.`,
  };
}

/** The file's text document, or the reason that there is none. */
export async function openMotionFile(uri: vscode.Uri): Promise<vscode.TextDocument | Notice> {
  const gone = await goneNotice(uri);
  if (gone) return gone;
  const open = openDocumentOf(uri);
  if (open) return open;
  if (await isAboveSyncLimit(uri)) {
    return {
      title: t`${fileNameOf(uri)} is too large to preview`,
      message: t`VS Code passes no text above 50 MB to extensions. The viewer plays the file without its text.`,
      action: { label: t`Open in Viewer`, action: 'reload' },
    };
  }
  try {
    return await vscode.workspace.openTextDocument(uri);
  } catch (error) {
    return {
      title: t`${fileNameOf(uri)} could not be opened as text`,
      message: reasonOf(error),
      action: { label: t`Try Again`, action: 'reload' },
    };
  }
}
