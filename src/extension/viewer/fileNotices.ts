import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { Notice } from '../../protocol';
import { fileNameOf } from '../documents/uris';

export const OWN_FAULT = t`Mocap Workbench ran into a fault of its own. The "Mocap" output channel has the details.`;

/** Offers to read the file again. */
export function unreadNotice(title: string, message: string): Notice {
  return { title, message, action: { label: t`Read Again`, action: 'reload' } };
}

export function missingNotice(uri: vscode.Uri): Notice {
  return unreadNotice(
    t`${fileNameOf(uri)} is gone`,
    t`It was deleted or moved. If it comes back, it is shown again.`,
  );
}

export function unopenedNotice(uri: vscode.Uri, reason: string): Notice {
  return unreadNotice(t`${fileNameOf(uri)} could not be opened`, reason);
}

export function noSkeletonNotice(uri: vscode.Uri): Notice {
  return {
    title: t`${fileNameOf(uri)} needs a skeleton`,
    message: t`An AMC file holds only joint angles. Its bones are in an ASF file, and none was found for it.`,
    action: { label: t`Choose Skeleton…`, action: 'chooseSkeleton' },
  };
}
