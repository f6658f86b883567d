import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { ARM_AMC, ARM_ASF, ARM_BVH } from '../support/armFiles';
import { eventually } from '../support/editor/eventually';
import { codesOf, saveAndCloseAll, showFile, writeFile } from '../support/editor/scratchFiles';

async function actionsAtProblem(
  document: vscode.TextDocument,
  kind: string,
  resolvedCount?: number,
): Promise<vscode.CodeAction[]> {
  await eventually(() => assert.notDeepEqual(codesOf(document), []));
  const [{ range }] = vscode.languages.getDiagnostics(document.uri);
  return vscode.commands.executeCommand(
    'vscode.executeCodeActionProvider',
    document.uri,
    range,
    kind,
    resolvedCount,
  );
}

suite('fixes', () => {
  teardown(saveAndCloseAll);

  test('a quick fix corrects a misspelt bone', async () => {
    await writeFile('fixes/arm.asf', ARM_ASF);
    const document = await showFile('fixes/arm.amc', ARM_AMC.replace('upper 90', 'uper 90'));
    const [action] = await actionsAtProblem(document, 'quickfix');
    assert.deepEqual([action.title, action.isPreferred], ['Change to "upper"', true]);
    await vscode.workspace.applyEdit(action.edit);
    assert.equal(document.getText(), ARM_AMC);
    await eventually(() => assert.deepEqual(codesOf(document), []));
  });

  test('a quick fix of thousands of places gets its edit when it is chosen', async () => {
    const numbered = (step: number) =>
      `:DEGREES\n${Array.from({ length: 6000 }, (_, i) => `${i === 0 ? 1 : i + step}\nroot 0 0 0 0 0 0\nupper 9\n`).join('')}`;
    await writeFile('fixes/long/arm.asf', ARM_ASF);
    const document = await showFile('fixes/long/arm.amc', numbered(2));
    const renumbering = async (resolvedCount: number) =>
      (await actionsAtProblem(document, 'quickfix', resolvedCount)).find(
        ({ title }) => title === 'Renumber the frames from 1 to 6000',
      );
    assert.equal((await renumbering(0)).edit, undefined);
    await vscode.workspace.applyEdit((await renumbering(2)).edit);
    assert.equal(document.getText(), numbered(1));
  });

  test('source.fixAll mends several faults in one edit, with the line ends of the file', async () => {
    const broken = ARM_BVH.replace('}\nMOTION', 'MOTION')
      .replace('Frames: 2', 'Frames: 1')
      .replace('12.5\n', '12.5 ');
    const document = await showFile(
      'fixes/all.bvh',
      broken.replaceAll('\n', '\r\n').replace(/$/, '0 0 0 0 0\r\n'),
    );
    const [action] = await actionsAtProblem(document, 'source.fixAll');
    await vscode.workspace.applyEdit(action.edit);
    const sound = `${ARM_BVH.replace('Frames: 2', 'Frames: 3')}0 0 0 0 0\n`;
    assert.equal(document.getText(), sound.replaceAll('\n', '\r\n'));
    await eventually(() => assert.deepEqual(codesOf(document), []));
  });
});
