import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../support/editor/eventually';
import { replaceIn, saveAndCloseAll, showFile, workspaceFile } from '../support/editor/scratchFiles';
import { FlawedWalk } from '../support/flawedWalk';

const { fs } = vscode.workspace;
const sampleWalk = async () =>
  new FlawedWalk(Buffer.from(await fs.readFile(workspaceFile('walk.bvh'))).toString());
const set = (name: string, value: unknown) =>
  vscode.workspace
    .getConfiguration('mocap.diagnostics')
    .update(name, value, vscode.ConfigurationTarget.Global);
const lists = (uri: vscode.Uri, ...expected: string[]) =>
  eventually(() =>
    assert.deepEqual(
      vscode.languages
        .getDiagnostics(uri)
        .map(({ code, severity }) => `${code} ${vscode.DiagnosticSeverity[severity]}`)
        .sort(),
      expected,
    ),
  );

suite('motion quality and severities', () => {
  teardown(async () => {
    await set('quality', undefined);
    await set('severity', undefined);
    await saveAndCloseAll();
  });

  test('follow the settings and the text', async () => {
    const [sound, walk] = [await sampleWalk(), (await sampleWalk()).pop(100)];
    const document = await showFile('pop.bvh', walk.text.replace('Frames: 263', 'Frames: 264'));
    const { uri } = document;
    await lists(uri, 'frame-count-mismatch Warning');

    await set('quality', true);
    await lists(uri, 'frame-count-mismatch Warning', 'sudden-pop Information');
    await set('severity', { 'frame-count-mismatch': 'off', 'sudden-pop': 'error' });
    await lists(uri, 'sudden-pop Error');
    assert.equal(vscode.languages.getDiagnostics(uri)[0].range.start.line, walk.lineOf(100));

    const rows: [string, string] = [walk.rows[100].join(' '), sound.rows[100].join(' ')];
    await replaceIn(document, rows);
    await lists(uri);
    await replaceIn(document, [rows[1], rows[0]]);
    await lists(uri, 'sudden-pop Error');
    await set('quality', false);
    await lists(uri);
  });

  test('a C3D problem takes another severity, or is turned off', async () => {
    const uri = workspaceFile('severity.c3d');
    await fs.writeFile(uri, Buffer.from(await fs.readFile(workspaceFile('walk.c3d'))).fill(0, 1, 2));
    await vscode.commands.executeCommand('vscode.open', uri);
    await lists(uri, 'not-c3d Error');
    await set('severity', { 'not-c3d': 'information' });
    await lists(uri, 'not-c3d Information');
    await set('severity', { 'not-c3d': 'off' });
    await lists(uri);
  });
});
