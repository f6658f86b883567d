import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../support/editor/eventually';
import { codesOf, replaceIn, saveAndCloseAll, showFile } from '../support/editor/scratchFiles';
import { trcText } from '../support/trcText';

const { executeCommand } = vscode.commands;
const TEXT = trcText(
  ['LHEE', 'RHEE'],
  [0, 1, 2].map((frame) => [
    [100 + frame, 50, 200],
    [300 + frame, 60.5 + frame, 400],
  ]),
);

suite('TRC as a language', () => {
  teardown(saveAndCloseAll);

  test('has an outline and a hover, and steps from frame to frame', async () => {
    const document = await showFile('heels.trc', TEXT);
    await eventually(async () => {
      const symbols = await executeCommand<vscode.DocumentSymbol[]>(
        'vscode.executeDocumentSymbolProvider',
        document.uri,
      );
      assert.deepEqual(
        symbols?.map(({ name, children }) => [name, children.length]),
        [
          ['Header', 4],
          ['Markers', 2],
          ['Motion', 3],
        ],
      );
    });
    const position = document.positionAt(TEXT.indexOf('61.5'));
    const [hover] = await executeCommand<vscode.Hover[]>(
      'vscode.executeHoverProvider',
      document.uri,
      position,
    );
    assert.match(
      (hover.contents[0] as vscode.MarkdownString).value,
      /RHEE\*\* · Y.*61\.5 mm.*2 of 3.*0\.010 s/s,
    );

    const editor = vscode.window.activeTextEditor;
    editor.selection = new vscode.Selection(position, position);
    await executeCommand('mocap.nextFrame');
    assert.equal(document.offsetAt(editor.selection.active), TEXT.indexOf('62.5'));
  });

  test('lists a problem at its cell as it is typed, and drops it when mended', async () => {
    const document = await showFile('typed.trc', TEXT);
    await replaceIn(document, ['61.5', 'oops']);
    await eventually(() => assert.ok(codesOf(document).includes('trc-value')));
    const { range } = vscode.languages.getDiagnostics(document.uri).find(({ code }) => code === 'trc-value');
    assert.equal(document.getText(range), 'oops');
    await replaceIn(document, ['oops', '61.5']);
    await eventually(() => assert.ok(!codesOf(document).includes('trc-value')));
  });

  test('is known by its content below a title, and a trace log stays plain text', async () => {
    const log = await showFile('oracle.trc', 'Trace file orcl_ora_1.trc\n*** 2024-01-01 12:00:01\n1 2 3\n');
    const titled = await showFile('titled.trc', `Exported by the lab\n${TEXT}`);
    await eventually(() => assert.equal(titled.languageId, 'trc'));
    await eventually(() => assert.deepEqual([log.languageId, codesOf(log)], ['plaintext', []]));
  });
});
