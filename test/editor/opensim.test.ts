import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../support/editor/eventually';
import { codesOf, replaceIn, saveAndCloseAll, showFile } from '../support/editor/scratchFiles';
import { LEG_MOT, LEG_OSIM } from '../support/opensimFiles';

const { executeCommand } = vscode.commands;

suite('OpenSim as a language', () => {
  teardown(saveAndCloseAll);

  test('a table is known by its content, takes the model that is chosen, and names its coordinates', async () => {
    const firmware = await showFile('firmware.mot', 'S00600004844521B\nS9030000FC\n');
    const model = await showFile('one.osim', LEG_OSIM);
    await showFile('other.osim', LEG_OSIM);
    const table = await showFile('seated.mot', LEG_MOT);
    await eventually(() => assert.deepEqual([table.languageId, codesOf(table)], ['mot', ['no-model']]));
    await eventually(() => assert.equal(firmware.languageId, 'plaintext'));

    await executeCommand('mocap.chooseSkeleton', table.uri, model.uri);
    await eventually(() => assert.deepEqual(codesOf(table), []));
    const position = table.positionAt(LEG_MOT.indexOf('90'));
    const [hover] = await executeCommand<vscode.Hover[]>('vscode.executeHoverProvider', table.uri, position);
    assert.match((hover.contents[0] as vscode.MarkdownString).value, /hip\\_flexion\\_r.*90 degrees/s);
    const [link] = await executeCommand<vscode.LocationLink[]>(
      'vscode.executeDefinitionProvider',
      table.uri,
      position,
    );
    assert.match(model.lineAt(link.targetRange.start.line).text, /<Body name="femur_r">/);

    await replaceIn(table, ['hip_flexion_r', 'hip_flection_r']);
    await eventually(() => assert.deepEqual(codesOf(table), ['unknown-coordinate']));
    await replaceIn(table, ['hip_flection_r', 'hip_flexion_r']);
  });
});
