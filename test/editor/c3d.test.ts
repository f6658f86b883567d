import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../support/editor/eventually';
import { workspaceFile } from '../support/editor/scratchFiles';

const { executeCommand } = vscode.commands;
const { fs } = vscode.workspace;

async function openCopy(name: string, change: (bytes: Buffer) => Uint8Array) {
  const uri = workspaceFile(name);
  await fs.writeFile(uri, change(Buffer.from(await fs.readFile(workspaceFile('walk.c3d')))));
  await executeCommand('vscode.open', uri);
  return uri;
}

const hasCodes = (uri: vscode.Uri, ...codes: string[]) =>
  eventually(() =>
    assert.deepEqual(
      vscode.languages.getDiagnostics(uri).map(({ code }) => code),
      codes,
    ),
  );

suite('c3d editor', () => {
  teardown(() => executeCommand('workbench.action.closeAllEditors'));

  test('is the default, whatever the case of the extension', async () => {
    await openCopy('步态 试验.C3D', (bytes) => bytes);
    await eventually(() => {
      const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
      assert.equal(input instanceof vscode.TabInputCustom && input.viewType, 'mocap.c3d');
    });
  });

  test('lists problems with their byte while the file is open', async () => {
    // The second byte of every C3D file is 80.
    const uri = await openCopy('wrong key.c3d', (bytes) => bytes.fill(0, 1, 2));
    await hasCodes(uri, 'not-c3d');
    assert.match(vscode.languages.getDiagnostics(uri)[0].message, /^Byte 1: /);
    await executeCommand('workbench.action.closeAllEditors');
    await hasCodes(uri);
  });

  test('reads the file again under another encoding', async () => {
    // 0xC4 is Ä in windows-1252, and no character in UTF-8 before an ASCII letter.
    const uri = await openCopy('latin.c3d', (bytes) =>
      bytes.fill(0xc4, bytes.indexOf('LASI'), bytes.indexOf('LASI') + 1),
    );
    await hasCodes(uri, 'undecoded-text');
    const settings = vscode.workspace.getConfiguration('mocap.c3d');
    await settings.update('encoding', 'windows-1252', vscode.ConfigurationTarget.Global);
    try {
      await hasCodes(uri);
    } finally {
      await settings.update('encoding', undefined, vscode.ConfigurationTarget.Global);
    }
  });
});
