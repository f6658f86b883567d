import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../support/editor/eventually';
import { replaceIn, saveAndCloseAll, workspaceFile, writeFile } from '../support/editor/scratchFiles';
import { LEG_AMC, LEG_ASF, LEG_BVH } from '../support/legFiles';

const { executeCommand } = vscode.commands;
const MISCOUNTED = LEG_BVH.replace('Frames: 4', 'Frames: 5');
const WARNING = 'frame-count-mismatch Warning';

const setSeverities = (value: unknown) =>
  vscode.workspace
    .getConfiguration('mocap.diagnostics')
    .update('severity', value, vscode.ConfigurationTarget.Global);
const lists = (uri: vscode.Uri, ...expected: string[]) =>
  eventually(() =>
    assert.deepEqual(
      vscode.languages
        .getDiagnostics(uri)
        .map(({ code, severity }) => `${code} ${vscode.DiagnosticSeverity[severity]}`),
      expected,
    ),
  );

suite('Check Folder', () => {
  teardown(async () => {
    await executeCommand('mocap.clearFolderProblems');
    await setSeverities(undefined);
    await saveAndCloseAll();
    await executeCommand('workbench.action.closePanel');
    await executeCommand('notifications.clearAll');
  });

  test('lists unopened files, follows the severities, and gives way to an editor', async () => {
    const file = await writeFile('checked/deep/short.bvh', MISCOUNTED);
    const hidden = await writeFile('checked/.cache/short.bvh', MISCOUNTED);
    const lone = await writeFile('checked/deep/lone.amc', LEG_AMC);
    await executeCommand('mocap.checkFolder', workspaceFile('checked'));
    await lists(file, WARNING);
    await lists(lone, 'no-skeleton Error');
    await lists(hidden);

    await setSeverities({ 'no-skeleton': 'warning' });
    await lists(lone, 'no-skeleton Warning');

    const { document } = await vscode.window.showTextDocument(file);
    await replaceIn(document, ['Frames: 5', 'Frames: 6']);
    await eventually(() =>
      assert.match(
        vscode.languages
          .getDiagnostics(file)
          .map(({ message }) => message)
          .join('\n'),
        /^.*\b6\b.*$/,
      ),
    );
    await saveAndCloseAll();
    await lists(file, WARNING);

    await executeCommand('mocap.clearFolderProblems');
    await lists(lone);
  });

  test('reads another file system, with a skeleton beside the motion', async () => {
    const files = {
      'short.bvh': MISCOUNTED,
      'leg.asf': LEG_ASF,
      'leg.amc': LEG_AMC.replace(/root \S+/, 'root 1.2.3'),
    };
    const refuse = () => {
      throw vscode.FileSystemError.NoPermissions();
    };
    const provider = vscode.workspace.registerFileSystemProvider('mocap-checked', {
      onDidChangeFile: new vscode.EventEmitter<vscode.FileChangeEvent[]>().event,
      watch: () => vscode.Disposable.from(),
      stat: ({ path }) => ({
        type: path === '/' ? vscode.FileType.Directory : vscode.FileType.File,
        ctime: 0,
        mtime: 0,
        size: 0,
      }),
      readDirectory: () => Object.keys(files).map((name) => [name, vscode.FileType.File]),
      readFile: ({ path }) => new TextEncoder().encode(files[path.slice(1)]),
      createDirectory: refuse,
      writeFile: refuse,
      delete: refuse,
      rename: refuse,
    });
    try {
      await executeCommand('mocap.checkFolder', vscode.Uri.parse('mocap-checked:/'));
      await lists(vscode.Uri.parse('mocap-checked:/short.bvh'), WARNING);
      const problems = vscode.languages.getDiagnostics(vscode.Uri.parse('mocap-checked:/leg.amc'));
      assert.match(problems.map(({ message }) => message).join('\n'), /^.*1\.2\.3.*$/);
    } finally {
      provider.dispose();
    }
  });
});
