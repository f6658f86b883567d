import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { ARM_AMC, ARM_ASF, ARM_BVH } from '../support/armFiles';
import { eventually } from '../support/editor/eventually';
import { codesOf, replaceIn, saveAndCloseAll, showFile, writeFile } from '../support/editor/scratchFiles';

const { executeCommand } = vscode.commands;
const at = (document, text) => document.positionAt(document.getText().indexOf(text) + 1);
const ask = (provider, document, text, ...rest) =>
  executeCommand(`vscode.execute${provider}Provider`, document.uri, at(document, text), ...rest);
const onDisk = async (uri) => new TextDecoder().decode(await vscode.workspace.fs.readFile(uri));
const place = (uri, range) => `${uri.path.split('/').at(-1)}:${range.start.line}`;
const renamed = (text) => text.replace(/upper/gi, 'humerus');

suite('navigation', () => {
  suiteSetup(() =>
    vscode.extensions.all.find(({ packageJSON }) => packageJSON.name === 'mocap-workbench').activate(),
  );
  teardown(saveAndCloseAll);

  test('definition and references cross between AMC and ASF', async () => {
    const asfUri = await writeFile('definition/takes/arm.asf', ARM_ASF);
    await writeFile('definition/takes/arm_2.amc', ARM_AMC);
    const amc = await showFile('definition/takes/arm_1.amc', ARM_AMC);
    const [link] = await ask('Definition', amc, 'upper');
    assert.equal(place(link.targetUri, link.targetRange), 'arm.asf:11');
    const found = await ask('Reference', await vscode.workspace.openTextDocument(asfUri), 'upper');
    assert.equal(
      found.map(({ uri, range }) => place(uri, range)).join(' '),
      'arm.asf:11 arm.asf:26 arm.asf:27 arm_1.amc:4 arm_1.amc:7 arm_2.amc:4 arm_2.amc:7',
    );
  });

  test('a rename reaches every paired AMC, open or not, and no other', async () => {
    const asf = await writeFile('rename/set/asf/arm.asf', ARM_ASF);
    const other = await writeFile('rename/set/asf/leg.asf', ARM_ASF);
    const saved = ARM_AMC.replaceAll('upper', 'UPPER').replaceAll('\n', '\r\n');
    const paired = [
      await writeFile('rename/set/asf/arm_beside.AMC', `\uFEFF${saved}`),
      await writeFile('rename/set/asf/child/arm_child.amc', saved),
      await writeFile('rename/set/amc/arm_sibling.amc', saved),
      await writeFile('rename/far/away/chosen.amc', saved),
    ];
    const unpaired = [
      await writeFile('rename/set/amc/leg_1.amc', ARM_AMC),
      await writeFile('rename/set/asf/arm_but_chosen.amc', ARM_AMC),
    ];
    await executeCommand('mocap.chooseSkeleton', paired[3], asf);
    await executeCommand('mocap.chooseSkeleton', unpaired[1], other);
    const open = await showFile('rename/set/amc/arm_open.amc', ARM_AMC);
    await replaceIn(open, [':DEGREES', '# unsaved\n:DEGREES']);
    const before = open.getText();

    // As a refactoring, which is how F2 applies it, the edit is saved too.
    const edit = await ask('DocumentRename', open, 'upper', 'humerus');
    assert.ok(await vscode.workspace.applyEdit(edit, { isRefactoring: true }));
    assert.equal(open.getText(), renamed(before));
    assert.equal(await onDisk(asf), renamed(ARM_ASF));
    for (const uri of paired) assert.equal(await onDisk(uri), renamed(saved), uri.path);
    for (const uri of unpaired) assert.equal(await onDisk(uri), ARM_AMC, uri.path);
    assert.equal(await onDisk(other), ARM_ASF);
    await eventually(() => assert.deepEqual(codesOf(open), []));
  });

  test('a rename from the ASF refuses a clash, and a closed file that saving would damage', async () => {
    const amc = await writeFile('refusal/takes/arm.amc', ARM_AMC);
    const asf = await showFile('refusal/takes/arm.asf', ARM_ASF);
    assert.equal((await ask('DocumentRename', asf, 'upper', 'humerus')).get(amc).length, 2);
    await assert.rejects(ask('DocumentRename', asf, 'upper', 'Lower'), /already named "lower"/);
    await vscode.workspace.fs.writeFile(amc, Buffer.from(`# café\n${ARM_AMC}`, 'latin1'));
    await assert.rejects(ask('DocumentRename', asf, 'upper', 'humerus'), /arm\.amc.*line 1.*files\.encoding/);
  });

  test('BVH folds, and completes channels but no numbers', async () => {
    const bvh = await showFile('completion/arm.bvh', ARM_BVH);
    const folds = await executeCommand('vscode.executeFoldingRangeProvider', bvh.uri);
    assert.equal(folds.map(({ start }) => start).join(), '0,1,5,9,15');
    const { items } = await ask('CompletionItem', bvh, 'Zrotation');
    assert.equal(items.map(({ label }) => label.label ?? label).join(), 'Xrotation,Yrotation,Zrotation');
    assert.deepEqual((await ask('CompletionItem', bvh, '12.5')).items, []);
  });
});
