import * as vscode from 'vscode';
import type { Notice } from '../../protocol';
import { fileNameOf } from '../documents/uris';

/** Offers to read the file again. */
export function unreadNotice(title: string, message: string): Notice {
  return { title, message, action: { label: vscode.l10n.t('Read Again'), action: 'reload' } };
}

export function missingNotice(uri: vscode.Uri): Notice {
  return unreadNotice(
    vscode.l10n.t('{0} is gone', fileNameOf(uri)),
    vscode.l10n.t('It was deleted or moved. If it comes back, it is shown again.'),
  );
}

export function unopenedNotice(uri: vscode.Uri, reason: string): Notice {
  return unreadNotice(vscode.l10n.t('{0} could not be opened', fileNameOf(uri)), reason);
}

export function noSkeletonNotice(uri: vscode.Uri): Notice {
  return {
    title: vscode.l10n.t('{0} needs a skeleton', fileNameOf(uri)),
    message: vscode.l10n.t(
      'An AMC file holds only joint angles. Its bones are in an ASF file, and none was found for it.',
    ),
    action: { label: vscode.l10n.t('Choose Skeleton…'), action: 'chooseSkeleton' },
  };
}
