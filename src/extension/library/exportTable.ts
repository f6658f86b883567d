import * as vscode from 'vscode';
import type { ClipRow } from '../../core/audit/clipRow';
import { fileNameOf } from '../documents/uris';
import { writeWholeFile } from '../files/writeWholeFile';
import { tableCsv } from './tableCsv';

/** Asks where the rows with these paths go, and writes them. */
export async function exportTable(
  folder: vscode.Uri,
  rows: ReadonlyMap<string, ClipRow>,
  paths: readonly string[],
): Promise<void> {
  const text = tableCsv(rows, paths);
  const target = await vscode.window.showSaveDialog({
    title: vscode.l10n.t('Export Library Table'),
    defaultUri: vscode.Uri.joinPath(folder, `${fileNameOf(folder) || 'library'}-clips.csv`),
    filters: { [vscode.l10n.t('CSV table')]: ['csv'] },
  });
  if (!target) return;
  try {
    await writeWholeFile(target, new TextEncoder().encode(text));
    vscode.window.setStatusBarMessage(vscode.l10n.t('$(check) Table saved'), 5000);
  } catch (error) {
    // A modal message shows its detail as plain text, whatever the file's name holds.
    const detail = error instanceof Error ? error.message : String(error);
    await vscode.window.showErrorMessage(vscode.l10n.t('The table could not be saved.'), {
      modal: true,
      detail,
    });
  }
}
