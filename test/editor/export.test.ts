import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import * as vscode from 'vscode';
import type { ExportReport } from '../../src/extension/export/exportJob';
import { eventually } from '../support/editor/eventually';
import { replaceIn, showFile, workspaceFile } from '../support/editor/scratchFiles';
import { STICK_BVH } from '../support/stickFiles';

const { executeCommand } = vscode.commands;
const run = (...parameters: unknown[]) => executeCommand<ExportReport>('mocap.export', ...parameters);
const namesIn = (uri: vscode.Uri): string[] => JSON.parse(readFileSync(uri.fsPath, 'utf8')).names;

suite('export as', () => {
  teardown(() => executeCommand('workbench.action.revertAndCloseActiveEditor'));
  suiteTeardown(() => vscode.workspace.fs.delete(workspaceFile('exported'), { recursive: true }));

  test('takes unsaved text, and replaces neither its input nor an earlier output', async () => {
    const document = await showFile('exported/stick.bvh', STICK_BVH);
    await replaceIn(document, ['Hips', 'Pelvis']);
    const output = workspaceFile('exported/stick.json');
    assert.deepEqual((await run({ output })).failed, []);
    assert.equal(namesIn(output)[0], 'Pelvis');
    assert.match((await run({ output })).failed[0], /exists/);
    assert.match((await run({ output: document.uri, overwrite: true })).failed[0], /is the input/);
  });

  test('takes unsaved edits to a C3D', async () => {
    const [uri, output] = [workspaceFile('exported/trial.c3d'), workspaceFile('exported/trial.json')];
    await vscode.workspace.fs.copy(workspaceFile('walk.c3d'), uri);
    await executeCommand('vscode.openWith', uri, 'mocap.c3d');
    await eventually(() =>
      assert.equal(vscode.window.tabGroups.activeTabGroup.activeTab?.label, 'trial.c3d'),
    );
    await executeCommand('mocap.c3d.applyEdit', uri, { kind: 'renamePoint', point: 0, name: 'Fresh' });
    await run({ output });
    assert.equal(namesIn(output)[0], 'Fresh');
  });

  test("writes the output's name into a file, and never the input's", async () => {
    const [uri, output] = [workspaceFile('exported/patient.c3d'), workspaceFile('exported/anon.trc')];
    await vscode.workspace.fs.copy(workspaceFile('walk.c3d'), uri);
    await run(uri, { output });
    assert.match(readFileSync(output.fsPath, 'utf8'), /^PathFileType.*\tanon\.trc\n/);
  });

  test('exports a selection to a folder', async () => {
    const uris = ['walk.amc', 'walk.asf', 'walk.bvh', 'walk.c3d'].map(workspaceFile);
    const { written, skipped, failed } = await run(uris[0], uris, {
      output: workspaceFile('exported/all'),
      to: 'bvh',
    });
    assert.deepEqual(
      written.map(({ path }) => path.split('/').at(-1)),
      ['walk.amc.bvh', 'walk.bvh'],
    );
    assert.deepEqual([skipped, failed], [['walk.c3d: .bvh needs a skeleton.'], []]);
  });
});
