import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { isSidecar, readerFor } from '../../core/formats';
import { compareNames, fileNameOf, namesBeside, siblingOf } from '../documents/uris';
import type { ViewerServices } from '../viewer/viewerSession';
import { holdsClip } from './clipSource';

const NOTE_MILLISECONDS = 3000;

/** The next or previous motion file in a file's folder. At the folder's end the status bar says so. */
export async function neighbourFile(
  uri: vscode.Uri,
  step: 1 | -1,
  services: ViewerServices,
  isWanted: (name: string) => boolean = () => true,
): Promise<vscode.Uri | undefined> {
  const onward = (await namesBeside(uri))
    .filter((name) => !isSidecar(readerFor(name)) && isWanted(name))
    .filter((name) => step * compareNames(name, fileNameOf(uri)) > 0)
    .sort((a, b) => step * compareNames(a, b));
  for (const name of onward) {
    const file = siblingOf(uri, name);
    if (await holdsClip(file, services)) return file;
  }
  const note = step > 0 ? t`No later motion file in this folder` : t`No earlier motion file in this folder`;
  vscode.window.setStatusBarMessage(note, NOTE_MILLISECONDS);
  return undefined;
}
