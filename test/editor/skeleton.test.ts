import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { ARM_AMC, ARM_ASF } from '../support/armFiles';
import {
  codesOf,
  makeWatchedFolder,
  replaceIn,
  saveAndCloseAll,
  showFile,
  writeFile,
} from '../support/editor/scratchFiles';
import { eventually } from '../support/editor/eventually';

const { executeCommand } = vscode.commands;
const OTHER_ASF = ARM_ASF.replaceAll('upper', 'uppor');
const isSound = (amc) => eventually(() => assert.deepEqual(codesOf(amc), []));
const has = (amc, code) => eventually(() => assert.ok(codesOf(amc).includes(code), `${codesOf(amc)}`));

suite('skeleton pairing', () => {
  teardown(saveAndCloseAll);

  test('unsaved edits of the ASF re-check its AMC, until they are dropped', async () => {
    const asf = await showFile('骨 架/unsaved/走 路.ASF', OTHER_ASF);
    const amc = await showFile('骨 架/unsaved/走 路.AMC', ARM_AMC);
    await has(amc, 'unknown-bone');
    await replaceIn(asf, [OTHER_ASF, ARM_ASF]);
    await isSound(amc);
    await vscode.window.showTextDocument(asf);
    await executeCommand('workbench.action.revertAndCloseActiveEditor');
    await has(amc, 'unknown-bone');
  });

  test('follows an ASF that is created, changed and deleted on disk', async () => {
    await makeWatchedFolder('disk/takes');
    const amc = await showFile('disk/takes/arm.amc', ARM_AMC);
    await has(amc, 'no-skeleton');
    const [{ range }] = vscode.languages.getDiagnostics(amc.uri);
    const actions = await executeCommand('vscode.executeCodeActionProvider', amc.uri, range);
    assert.ok(actions.some(({ command }) => command?.command === 'mocap.chooseSkeleton'));
    const asf = await writeFile('disk/takes/arm.ASF', ARM_ASF);
    await isSound(amc);
    await writeFile('disk/takes/arm.ASF', OTHER_ASF);
    await has(amc, 'unknown-bone');
    await vscode.workspace.fs.delete(asf);
    await has(amc, 'no-skeleton');
  });

  test('a choice beats the search, follows a rename, and gives way when its file is gone', async () => {
    await makeWatchedFolder('choice/takes');
    await writeFile('choice/takes/arm.asf', OTHER_ASF);
    const chosen = await writeFile('choice/takes/right.asf', ARM_ASF);
    const amc = await showFile('choice/takes/arm.amc', ARM_AMC);
    await has(amc, 'unknown-bone');
    await executeCommand('mocap.chooseSkeleton', amc.uri, chosen);
    await isSound(amc);
    const renamed = vscode.Uri.joinPath(chosen, '../renamed.asf');
    const edit = new vscode.WorkspaceEdit();
    edit.renameFile(chosen, renamed);
    // The editor's watcher reports nothing of a file that comes and goes within one batch of events.
    const watcher = vscode.workspace.createFileSystemWatcher('**/renamed.asf');
    const reported = new Promise((resolve) => watcher.onDidCreate(resolve));
    await vscode.workspace.applyEdit(edit);
    await reported;
    watcher.dispose();
    await writeFile('choice/takes/renamed.asf', ARM_ASF.replace(/dof rz.*\n.*/, 'dof rx rz'));
    await eventually(() => assert.ok(codesOf(amc).length > 0 && !codesOf(amc).includes('unknown-bone')));
    await vscode.workspace.fs.delete(renamed);
    await has(amc, 'unknown-bone');
  });
});
