import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import type { CompareOutcome } from '../../src/extension/compare/compareCommands';
import { eventually } from '../support/editor/eventually';
import { EXTENSION_ID } from '../support/editor/extensionId';
import { codesOf, workspaceFile } from '../support/editor/scratchFiles';

const { executeCommand } = vscode.commands;
const extension = () => vscode.extensions.getExtension(EXTENSION_ID);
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
      const [, command] = /\(command:(.+)\)$/.exec(description);
      assert.ok(commands.includes(command), command);
      assert.deepEqual(completionEvents, [`onCommand:${command}`]);
      assert.ok(statSync(join(extension().extensionPath, media.image)).size > 0);
    }
  });

  test('works on a copy outside the workspace and the extension', async () => {
    await executeCommand('mocap.try.fix');
    const { document, selection } = vscode.window.activeTextEditor;
    assert.match(document.uri.path, /globalStorage.*\/samples\/broken\.bvh$/);
    assert.match(document.lineAt(selection.active).text.slice(selection.active.character), /^4 Zrotation/);
    await eventually(() => assert.ok(codesOf(document).includes('bad-channel')));
    const { clips } = await executeCommand<CompareOutcome>('mocap.try.compare');
    assert.deepEqual(
      clips.map(({ frameCount }) => frameCount),
      [120, 120],
    );
  });

  test('opens each step beside the instructions, in place of the step before', async () => {
    const showing = () => vscode.window.tabGroups.all.map(({ activeTab }) => activeTab?.label);
    await executeCommand('mocap.getStarted');
    await eventually(() => assert.match(showing().join(), /^(Welcome|Walkthrough)[^,]*$/));
    assert.doesNotMatch(showing()[0], /VS Code/);
    const steps = {
      preview: ['walk.bvh', 'Preview walk.bvh'],
      c3d: ['walk.c3d'],
      compare: ['easy-straight.bvh'],
    };
    for (const [step, labels] of Object.entries(steps)) {
      await executeCommand('workbench.action.focusFirstEditorGroup');
      await executeCommand(`mocap.try.${step}`);
      await eventually(() => assert.deepEqual(showing().slice(1), labels));
      assert.match(showing()[0], /^(Welcome|Walkthrough)/);
    }
  });

  test('opens a text beside the instructions, though they take the focus back meanwhile', async () => {
    await executeCommand('mocap.getStarted');
    await eventually(() => assert.ok(vscode.window.tabGroups.activeTabGroup.activeTab));
    const refocus = vscode.window.tabGroups.onDidChangeTabGroups(({ opened }) => {
      if (opened.length === 0) return;
      refocus.dispose();
      void executeCommand('workbench.action.focusFirstEditorGroup');
    });
    await executeCommand('mocap.try.preview');
    await eventually(() => assert.equal(vscode.window.tabGroups.all[1].activeTab.label, 'walk.bvh'));
  });

  test('opens the broken file broken again, after it was fixed and saved', async () => {
    await executeCommand('mocap.try.fix');
    const { document, selection } = vscode.window.activeTextEditor;
    const broken = document.getText();
    const fix = new vscode.WorkspaceEdit();
    fix.replace(document.uri, document.getWordRangeAtPosition(selection.active), '3');
    await vscode.workspace.applyEdit(fix);
    await document.save();
    assert.notEqual(document.getText(), broken);
    await executeCommand('mocap.try.fix');
    const again = vscode.window.activeTextEditor.document;
    assert.equal(again.getText(), broken);
    await again.save();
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

suite('the installed extension', () => {
  const read = (name: string) => {
    const { extensionPath } = extension();
    const file = readdirSync(extensionPath).find((each) => each.toLowerCase() === name);
    return readFileSync(join(extensionPath, file), 'utf8');
  };

  test('has a page for users, with no link or picture that the editor cannot open', () => {
    assert.match(read('readme.md'), /Mocap: Get Started/);
    assert.doesNotMatch(read('readme.md'), /npm start/);
    assert.doesNotMatch(read('readme.md') + read('changelog.md'), /\]\((?!https:)/);
  });

  test('has a light and a dark icon for each of its own languages', () => {
    const { languages } = extension().packageJSON.contributes;
    for (const { icon } of languages.filter(({ id }) => id !== 'json'))
      for (const path of [icon.light, icon.dark])
        assert.match(readFileSync(join(extension().extensionPath, path), 'utf8'), /^<svg /);
  });
});
