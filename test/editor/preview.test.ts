import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../support/editor/eventually';
import { workspaceFile } from '../support/editor/scratchFiles';

const { executeCommand } = vscode.commands;

function previewTabs() {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(
      ({ input }) => input instanceof vscode.TabInputWebview && input.viewType.endsWith('mocap.preview'),
    );
}

const titled = (...titles: string[]) =>
  eventually(() =>
    assert.deepEqual(
      previewTabs()
        .map(({ label }) => label)
        .sort(),
      titles.sort(),
    ),
  );
const open = (name: string) =>
  vscode.window.showTextDocument(workspaceFile(name), { viewColumn: vscode.ViewColumn.One, preview: false });

suite('preview', () => {
  setup(() => executeCommand('workbench.action.closeAllEditors'));
  suiteTeardown(() => executeCommand('workbench.action.closeAllEditors'));

  test('opens once, beside the text, which keeps the focus', async () => {
    await open('walk.bvh');
    await executeCommand('mocap.showPreviewToSide');
    await executeCommand('mocap.showPreviewToSide');
    await titled('Preview walk.bvh');
    assert.equal(previewTabs()[0].group.viewColumn, vscode.ViewColumn.Two);
    assert.equal(vscode.window.activeTextEditor?.document.languageId, 'bvh');
  });

  test('leaves a locked preview to its file, and opens another', async () => {
    await open('walk.bvh');
    await executeCommand('mocap.showPreviewToSide');
    await titled('Preview walk.bvh');
    await executeCommand('mocap.togglePreviewLock');
    await open('walk.amc');
    await executeCommand('mocap.showPreviewToSide');
    await titled('[Preview] walk.bvh', 'Preview walk.amc');
    await open('walk.asf');
    await titled('[Preview] walk.bvh', 'Preview walk.asf');
  });

  test('goes along with a renamed file, even when locked', async () => {
    const [before, after] = [workspaceFile('preview-before.bvh'), workspaceFile('preview-after.bvh')];
    await vscode.workspace.fs.copy(workspaceFile('walk.bvh'), before);
    await executeCommand('mocap.showPreviewToSide', before);
    await titled('Preview preview-before.bvh');
    await executeCommand('mocap.togglePreviewLock');
    const edit = new vscode.WorkspaceEdit();
    edit.renameFile(before, after);
    await vscode.workspace.applyEdit(edit);
    await titled('[Preview] preview-after.bvh');
    await vscode.workspace.fs.delete(after);
  });
});
