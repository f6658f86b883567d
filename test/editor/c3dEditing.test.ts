import assert from 'node:assert/strict';
import { chmodSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { C3dEdit } from '../../src/core/formats/c3d/edits/c3dEdit';
import { read } from '../support/c3dBytes';
import { eventually } from '../support/editor/eventually';
import { workspaceFile } from '../support/editor/scratchFiles';

const { executeCommand } = vscode.commands;
const walk = readFileSync(workspaceFile('walk.c3d').fsPath);
/** As another program would leave it: the first LASI is the label. */
const relabelled = Buffer.from(walk).fill('Q', walk.indexOf('LASI'), walk.indexOf('LASI') + 4);

const activeTab = () => vscode.window.tabGroups.activeTabGroup.activeTab;
const isDirty = (expected: boolean) => eventually(() => assert.equal(activeTab()?.isDirty, expected));
const onDisk = (uri: vscode.Uri) => readFileSync(uri.fsPath);
const namesOnDisk = (uri: vscode.Uri) => read(onDisk(uri)).trial.points.map(({ name }) => name);
const apply = (uri: vscode.Uri, edit: C3dEdit) => executeCommand('mocap.c3d.applyEdit', uri, edit);
const codesOf = (uri: vscode.Uri) => vscode.languages.getDiagnostics(uri).map(({ code }) => code);

async function rename(uri: vscode.Uri, point: number, name: string): Promise<void> {
  await apply(uri, { kind: 'renamePoint', point, name });
  await isDirty(true);
}

async function save(): Promise<void> {
  await executeCommand('workbench.action.files.save');
  await isDirty(false);
}

async function open(name: string, bytes?: Uint8Array): Promise<vscode.Uri> {
  const uri = workspaceFile(name);
  if (bytes) writeFileSync(uri.fsPath, bytes);
  await executeCommand('vscode.openWith', uri, 'mocap.c3d');
  await eventually(() => assert.equal(activeTab()?.label, basename(name)));
  return uri;
}

suite('c3d editing', () => {
  teardown(() => executeCommand('workbench.action.revertAndCloseActiveEditor'));

  test('saves an edit, its undo byte for byte, and its redo', async () => {
    const uri = await open('undo.c3d', walk);
    await rename(uri, 0, 'A longer name');
    assert.ok(onDisk(uri).equals(walk));
    await save();
    const edited = onDisk(uri);
    assert.equal(namesOnDisk(uri)[0], 'A longer name');
    for (const [command, expected] of [
      ['undo', walk],
      ['redo', edited],
    ] as const) {
      await executeCommand(command);
      await isDirty(true);
      await save();
      assert.ok(onDisk(uri).equals(expected), command);
    }
  });

  test('stays dirty when an edit takes the place of a saved one', async () => {
    const uri = await open('branch.c3d', walk);
    await rename(uri, 0, 'FIRST');
    await save();
    await executeCommand('undo');
    await isDirty(true);
    await rename(uri, 0, 'SECOND');
    await vscode.workspace.saveAll();
    await eventually(() => assert.equal(namesOnDisk(uri)[0], 'SECOND'));
  });

  test('reverts, and refuses an edit that cannot apply', async () => {
    const uri = await open('revert.c3d', walk);
    await rename(uri, 0, 'GONE');
    await executeCommand('workbench.action.files.revert');
    await isDirty(false);
    await assert.rejects(async () => apply(uri, { kind: 'renamePoint', point: 9999, name: 'X' }));
    await rename(uri, 1, 'KEPT');
    await save();
    assert.deepEqual(namesOnDisk(uri).slice(0, 2), [read(walk).trial.points[0].name, 'KEPT']);
  });

  test('saves through a link, and keeps the mode', async () => {
    mkdirSync(workspaceFile('target').fsPath);
    const target = workspaceFile('target/link.c3d');
    writeFileSync(target.fsPath, walk);
    chmodSync(target.fsPath, 0o640);
    const { mode } = statSync(target.fsPath);
    // On Windows a link to a file takes an administrator, and one to a folder does not.
    const [linked, link, opened] =
      process.platform === 'win32'
        ? ['target', 'link', 'link/link.c3d']
        : ['target/link.c3d', 'link.c3d', 'link.c3d'];
    symlinkSync(workspaceFile(linked).fsPath, workspaceFile(link).fsPath, 'junction');
    const uri = await open(opened);
    await rename(uri, 0, 'LINKED');
    await save();
    assert.ok(lstatSync(workspaceFile(link).fsPath).isSymbolicLink());
    assert.equal(statSync(target.fsPath).mode, mode);
    assert.equal(namesOnDisk(target)[0], 'LINKED');
  });

  test('takes up a change on disk as the saved state, which redo returns to', async () => {
    const uri = await open('reload.c3d', walk);
    await rename(uri, 0, 'MINE');
    await save();
    const theirs = relabelled.subarray(0, walk.length / 2);
    await eventually(() => assert.deepEqual(codesOf(uri), []));
    writeFileSync(uri.fsPath, theirs);
    await eventually(() => assert.notDeepEqual(codesOf(uri), []));
    await executeCommand('undo');
    await isDirty(true);
    await eventually(() => assert.deepEqual(codesOf(uri), []));
    await executeCommand('redo');
    await isDirty(false);
    await eventually(() => assert.notDeepEqual(codesOf(uri), []));
  });

  test('does not overwrite a file that changed under unsaved edits without consent', async () => {
    const uri = await open('conflict.c3d', walk);
    await rename(uri, 0, 'MINE');
    writeFileSync(uri.fsPath, relabelled);
    // The dialog cannot open in this suite, so the save fails.
    await executeCommand('workbench.action.files.save').then(undefined, () => undefined);
    assert.ok(onDisk(uri).equals(relabelled));
    await isDirty(true);
  });
});
