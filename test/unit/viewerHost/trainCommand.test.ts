import { posix } from 'node:path';
import { expect, it, vi } from 'vitest';
import { Uri, workspace } from 'vscode';
import { trainCommand } from '../../../src/extension/pfnn/startTraining';
import { createMemento } from './fakeVscode';

vi.mock('vscode', async () => {
  class Uri {
    constructor(
      readonly scheme,
      readonly authority,
      readonly path,
    ) {}
    static from = ({ scheme, authority = '', path }) => new Uri(scheme, authority, path);
    static file = (path) => new Uri('file', '', path);
    static joinPath = (base, name) => base.with({ path: posix.join(base.path, name) });
    with = ({ path }) => new Uri(this.scheme, this.authority, path);
    toString = () => `${this.scheme}://${this.authority}${this.path}`;
  }
  const fake = await import('./fakeVscode');
  return { ...fake, Uri, workspace: { ...fake.workspace, getWorkspaceFolder: () => undefined } };
});
vi.mock('../../../src/extension/files/fileStats', () => ({ isFolder: async () => true }));
vi.mock('../../../src/extension/pfnn/folderTraining', () => ({
  FolderTraining: class {
    constructor(readonly request) {}
    run = () => [String(this.request.folder), String(this.request.out)];
  },
}));

it.each([
  ['file', ''],
  ['vscode-remote', 'ssh-remote+lab'],
  ['vscode-vfs', 'github'],
])('takes paths given as text to be on the file system of a %s workspace', async (scheme, authority) => {
  Object.assign(workspace, { workspaceFolders: [{ uri: Uri.from({ scheme, authority, path: '/lab' }) }] });
  const context = { extension: { workspaceState: createMemento() } };
  expect(await trainCommand(context, [{ folder: '/data/walks', out: 'walker.pfnn' }])).toEqual([
    `${scheme}://${authority}/data/walks`,
    `${scheme}://${authority}/lab/walker.pfnn`,
  ]);
});
