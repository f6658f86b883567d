import * as vscode from 'vscode';
import { FILE_VIEWER } from '../viewTypes';

/** `.txt` is left out, as most such files are no motion. */
const PATTERNS = ['*.bvh', '*.amc', '*.asf', '*.trc', '*.npy', '*.npz'];

/** Asks which kinds of file open in the viewer, and writes that to the user's `workbench.editorAssociations`. */
export async function chooseDefaultViewer(): Promise<void> {
  const workbench = vscode.workspace.getConfiguration('workbench');
  const before = workbench.inspect<Record<string, string>>('editorAssociations')?.globalValue ?? {};
  const picked = await vscode.window.showQuickPick(
    PATTERNS.map((label) => ({ label, picked: before[label] === FILE_VIEWER })),
    {
      title: vscode.l10n.t('Open in the Viewer by Default'),
      placeHolder: vscode.l10n.t('Tick the files that a click plays'),
      canPickMany: true,
    },
  );
  if (!picked) return;
  const others = Object.entries(before).filter(
    ([pattern, editor]) => editor !== FILE_VIEWER || !PATTERNS.includes(pattern),
  );
  const after = Object.fromEntries([...others, ...picked.map(({ label }) => [label, FILE_VIEWER] as const)]);
  await workbench.update('editorAssociations', after, vscode.ConfigurationTarget.Global);
}
