import { access, constants } from 'node:fs/promises';
import { t } from '@vscode/l10n';
import { writeWhole } from './writeWhole';

/** Replaces or creates a file, whole or not at all. A rename alone would replace a read-only file too. */
export async function saveOver(path: string, bytes: Uint8Array, sources?: readonly string[]): Promise<void> {
  await access(path, constants.W_OK).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'EACCES' || error.code === 'EPERM') throw new Error(t`The file is read-only.`);
    if (error.code !== 'ENOENT') throw error;
  });
  await writeWhole(path, [bytes], { overwrite: true, sources });
}
