import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import type { CompareOutcome } from '../../src/extension/compare/compareCommands';
import { eventually } from '../support/editor/eventually';
import { codesOf, workspaceFile } from '../support/editor/scratchFiles';

const { executeCommand } = vscode.commands;
const extension = () => vscode.extensions.getExtension('mocap-workbench.mocap-workbench');
const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(join(folder, name)).isFile())
    .sort();

suite('the walkthrough', () => {
  teardown(() => executeCommand('workbench.action.closeAllEditors'));

  test('has a picture and a working command for each step, which completes it', async () => {
    await extension().activate();
    const commands = await vscode.commands.getCommands();
    const [{ steps }] = extension().packageJSON.contributes.walkthroughs;
    assert.equal(steps.length, 6);
    for (const { description, media, completionEvents } of steps) {
      const [, command] = /\(command:(?:toSide:)?(.+)\)$/.exec(description);
      assert.ok(commands.includes(command), command);
      assert.deepEqual(completionEvents, [`onCommand:${command}`]);
      assert.ok(statSync(join(extension().extensionPath, media.image)).size > 0);
    }
  });

  test('works on a copy outside the workspace and the extension', async () => {
    await executeCommand('mocap.try.fix');
    const { document, selection } = vscode.window.activeTextEditor;
    assert.match(document.uri.path, /globalStorage.*\/samples\/broken\.bvh$/);
    assert.match(document.lineAt(selection.active).text.slice(selection.active.character), /^Yrotaton/);
    await eventually(() => assert.ok(codesOf(document).includes('bad-channel')));
    const { clips } = await executeCommand<CompareOutcome>('mocap.try.compare');
    assert.deepEqual(
      clips.map(({ frameCount }) => frameCount),
      [120, 120],
    );
  });

  test('copies every sample, and later just those that are missing', async () => {
    const [shipped, copy] = [
      join(extension().extensionPath, 'samples'),
      workspaceFile('mocap-samples').fsPath,
    ];
    const isSame = (name: string) => readFileSync(join(copy, name)).equals(readFileSync(join(shipped, name)));
    try {
      await executeCommand('mocap.copySamples', workspaceFile(''));
      assert.deepEqual(filesIn(copy), filesIn(shipped));
      writeFileSync(join(copy, 'walk.bvh'), 'mine');
      rmSync(join(copy, 'walk.c3d'));
      await executeCommand('mocap.copySamples', workspaceFile(''));
      assert.deepEqual(
        filesIn(shipped).filter((name) => !isSame(name)),
        ['walk.bvh'],
      );
    } finally {
      rmSync(copy, { recursive: true, force: true, maxRetries: 5 });
    }
  });
});
