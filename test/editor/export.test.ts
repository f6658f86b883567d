import assert from 'node:assert/strict';
import { chmodSync, readFileSync, statSync } from 'node:fs';
import * as vscode from 'vscode';
import { exportClip, readClip } from '../../src/api';
import { retargetClip } from '../../src/api/transform';
import type { ExportReport } from '../../src/extension/export/exportFile';
import { eventually } from '../support/editor/eventually';
import { replaceIn, showFile, workspaceFile, writeFile } from '../support/editor/scratchFiles';
import { modelFile, motionFile } from '../support/smplFiles';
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

  test('keeps the outputs of a private folder private, and counts the files that it passes over', async () => {
    await writeFile('exported/private/day/stick.bvh', STICK_BVH);
    await writeFile('exported/private/notes.txt', 'Left knee, second visit.');
    await writeFile('exported/private/scan.pdf', '');
    const folder = workspaceFile('exported/private');
    chmodSync(folder.fsPath, 0o700);
    const { written, notes, passedOverCount } = await run(folder, {
      output: workspaceFile('exported/out'),
      to: 'json',
    });
    assert.deepEqual(written.map(String), [String(workspaceFile('exported/out/day/stick.json'))]);
    // Windows has no modes, and gives both the same bits.
    assert.equal(statSync(written[0].fsPath).mode & 0o044, statSync(folder.fsPath).mode & 0o044);
    assert.equal(passedOverCount, 2);
    assert.match(
      notes.join(' '),
      /1 file with no motion that can be read: notes\.txt.*1 file of another type/,
    );
  });

  test('retargets a folder, and neither takes the character for a clip nor replaces it', async () => {
    const [folder, character] = [workspaceFile('exported/takes'), workspaceFile('exported/takes/hero.glb')];
    await writeFile('exported/takes/stick.bvh', STICK_BVH);
    await vscode.workspace.fs.copy(workspaceFile('character.glb'), character);
    await vscode.workspace.fs.copy(workspaceFile('walk.bvh'), workspaceFile('exported/takes/walk.bvh'));
    const retarget = (uri: vscode.Uri, given: object) =>
      executeCommand<ExportReport>('mocap.retarget', uri, { character, ...given });
    const source = await readClip(workspaceFile('walk.bvh').fsPath);
    const target = await readClip(character.fsPath, { withSkin: true });
    for (const to of ['fbx', 'vrma', 'bvh']) {
      const { written, skipped } = await retarget(folder, { output: workspaceFile('exported/on'), to });
      assert.deepEqual(written.map(String), [String(workspaceFile(`exported/on/walk.${to}`))]);
      assert.match(skipped.join(), /^stick\.bvh: The source is no humanoid: it has no .*leftHand/);
      const { pieces } = await exportClip(retargetClip(source.clip, target.clip).clip, `walk.${to}`);
      assert.ok(readFileSync(written[0].fsPath).equals(Buffer.concat([...pieces])), to);
    }
    const { failed } = await retarget(workspaceFile('walk.bvh'), { output: character, overwrite: true });
    assert.match(failed[0], /hero\.glb is the input/);
  });

  test("retargets into the character's own VRM, and into an AMC that brings its ASF", async () => {
    const [vrm, avatar, amc] = ['hero.vrm', 'moving.vrm', 'subject/moving.amc'].map((name) =>
      workspaceFile(`exported/${name}`),
    );
    await vscode.workspace.fs.createDirectory(workspaceFile('exported/subject'));
    await vscode.workspace.fs.copy(workspaceFile('character.glb'), vrm);
    for (const [character, output] of [
      [vrm, avatar],
      [workspaceFile('walk.asf'), amc],
    ]) {
      const given = { character, output };
      const { failed } = await executeCommand<ExportReport>(
        'mocap.retarget',
        workspaceFile('walk.bvh'),
        given,
      );
      assert.deepEqual(failed, []);
      assert.equal((await readClip(output.fsPath)).clip.frameCount, 263);
    }
  });

  test("fits a skeleton to points, for a BVH and for a skeleton's operation", async () => {
    const [points, plain, zeroed] = ['points.npz', 'plain.bvh', 'zeroed.bvh'].map((name) =>
      workspaceFile(`exported/${name}`),
    );
    await run(workspaceFile('walk.bvh'), { output: points });
    assert.match((await run(points, { output: plain })).notes.join(' '), /mean error is 0\.\d mm/);
    await executeCommand('mocap.zeroRoot', { uri: points, output: zeroed });
    assert.match(readFileSync(zeroed.fsPath, 'utf8'), /^HIERARCHY[^]*\n0 0 0 0 0 0 .*\n$/);
  });

  test("gives a GLB the body model's mesh, and fits parameters to the model", async () => {
    const [motion, model, glb, joints, fitted] = [
      'poses.npz',
      'smplh.npz',
      'body.glb',
      'joints.npy',
      'fitted.npz',
    ].map((name) => workspaceFile(`exported/${name}`));
    await vscode.workspace.fs.writeFile(motion, motionFile());
    await vscode.workspace.fs.writeFile(model, modelFile('SMPL-H'));
    const settings = vscode.workspace.getConfiguration('mocap');
    await settings.update('bodyModel', model.fsPath, true);
    try {
      await run(motion, { output: glb });
      assert.match(readFileSync(glb.fsPath, 'latin1'), /"meshes":\[\{"name":"Body"/);
      await run(motion, { output: joints });
      const { notes } = await run(joints, { output: fitted, smpl: true });
      assert.match(notes.join(), /On smplh.npz, the joints are a mean of 0\.\d mm/);
      assert.match((await run(motion, { output: model, overwrite: true })).failed[0], /is the input/);
    } finally {
      await settings.update('bodyModel', undefined, true);
    }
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
    assert.deepEqual(
      [skipped, failed],
      [
        [
          'walk.c3d: BVH needs a skeleton, and this clip has points without known bones. Try .glb, .trc or .c3d.',
        ],
        [],
      ],
    );
  });
});
