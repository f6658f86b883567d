import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { isLfsPointer } from '../../core/formats/bytes';
import { Refusal } from '../../core/model/refusal';
import type { FileAccess } from '../../platform/fileAccess';
import { inChunks } from '../../platform/turns';
import { fileNameOf, folderOf, isSameUri } from '../documents/uris';
import { loadClip, watchArrayChoices } from '../files/clipSource';
import { diskOf, uriFiles } from '../files/uriFiles';
import type { ViewerContext } from '../viewer/viewerContext';
import type { ComparedSource } from './comparedSource';

/** The parts that we use of `git.d.ts`, the API of VS Code's Git extension. */
interface Repository {
  readonly state: { readonly HEAD?: { readonly commit?: string }; readonly onDidChange: vscode.Event<void> };
  getObjectDetails(treeish: string, path: string): Promise<{ readonly size: number }>;
  buffer(ref: string, path: string): Promise<Uint8Array>;
}

interface GitExtension {
  readonly enabled: boolean;
  getAPI(version: 1): {
    openRepository(root: vscode.Uri): Promise<Repository | null>;
    getRepository(uri: vscode.Uri): Repository | null;
  };
}

export const HEAD_FRAGMENT = 'HEAD';

const noHeadVersion = (message: string): Refusal => new Refusal('no-head-version', message);

async function repositoryOf(uri: vscode.Uri): Promise<Repository> {
  // Git can run programs that a repository's own configuration names.
  if (!vscode.workspace.isTrusted)
    throw noHeadVersion(
      t`Compare with HEAD runs Git, which is off in Restricted Mode. Trust this folder to use it.`,
    );
  if (!diskOf(uri))
    throw noHeadVersion(
      t`Compare with HEAD needs VS Code's Git extension, which cannot reach files in a browser or a virtual workspace. Save the other version as a file, and compare with that.`,
    );
  const git = await vscode.extensions.getExtension<GitExtension>('vscode.git')?.activate();
  if (!git?.enabled)
    throw noHeadVersion(
      t`Compare with HEAD needs VS Code's Git extension, which is turned off or finds no Git.`,
    );
  const api = git.getAPI(1);
  const repository = api.getRepository(uri) ?? (await api.openRepository(folderOf(uri)));
  if (!repository) throw noHeadVersion(t`${fileNameOf(uri)} is not in a Git repository.`);
  return repository;
}

function isCommitted(repository: Repository, uri: vscode.Uri): Promise<boolean> {
  return repository.getObjectDetails('HEAD', uri.fsPath).then(
    () => true,
    () => false,
  );
}

async function committedBytes(repository: Repository, uri: vscode.Uri): Promise<Uint8Array> {
  const bytes = await repository.buffer('HEAD', uri.fsPath);
  if (isLfsPointer(bytes))
    throw new Error(
      t`HEAD holds a Git LFS pointer in place of ${fileNameOf(uri)}. Check that version out under another name to compare it.`,
    );
  return bytes;
}

/** The files of HEAD. A skeleton that was never committed comes from the disk. */
function committedFiles(repository: Repository, motion: vscode.Uri): FileAccess<vscode.Uri> {
  const readBytes = async (uri: vscode.Uri): Promise<Uint8Array> =>
    isSameUri(uri, motion) || (await isCommitted(repository, uri))
      ? committedBytes(repository, uri)
      : uriFiles.readBytes(uri);
  return { ...uriFiles, readBytes, stream: async (uri) => inChunks(await readBytes(uri)) };
}

/** A file as last committed. It changes when HEAD moves. Rejects with `Refusal`. */
export async function headVersion(uri: vscode.Uri, context: ViewerContext): Promise<ComparedSource> {
  const repository = await repositoryOf(uri);
  if (!(await isCommitted(repository, uri)))
    throw noHeadVersion(
      t`${fileNameOf(uri)} is not in HEAD: it is untracked, or has not been committed under this name.`,
    );
  return {
    id: uri.with({ fragment: HEAD_FRAGMENT }).toString(),
    uri,
    title: `${fileNameOf(uri)} (HEAD)`,
    read: (options) => loadClip(uri, context, options, committedFiles(repository, uri)),
    watch(onChange) {
      let commit = repository.state.HEAD?.commit;
      const moves = repository.state.onDidChange(() => {
        const before = commit;
        commit = repository.state.HEAD?.commit;
        if (commit !== before) onChange('disk');
      });
      return vscode.Disposable.from(
        moves,
        watchArrayChoices(uri, context, () => onChange('choice')),
      );
    },
  };
}
