import * as vscode from 'vscode';
import type { BatchItem } from '../../core/model/markerTrial';
import { fileNameOf } from '../documents/uris';
import { notify } from '../notify';
import type { ViewerContext } from '../viewer/viewerContext';
import type { ViewerSession } from '../viewer/viewerSession';
import { savedFile, type ComparedSource } from './comparedSource';

async function askItem({ index, count, name }: BatchItem): Promise<number | undefined> {
  if (count === 2) return 1 - index;
  const isOther = (text: string): boolean =>
    /^\s*\d+\s*$/.test(text) && Number(text) < count && Number(text) !== index;
  const typed = await vscode.window.showInputBox({
    title: vscode.l10n.t('Compare {0} with', name),
    prompt: vscode.l10n.t('Another clip of this file, from 0 to {0}', count - 1),
    // With the truths in one array and the predictions in the next, this is the counterpart.
    value: String((index + Math.floor(count / 2)) % count),
    validateInput: (text) =>
      isOther(text)
        ? undefined
        : vscode.l10n.t('Enter a number from 0 to {0}, other than {1}.', count - 1, index),
  });
  return typed === undefined ? undefined : Number(typed);
}

/** Another clip of the reference's own file, as one archive often holds both the truth and the prediction. */
export async function pickOwnItem(
  session: ViewerSession,
  reference: vscode.Uri,
  context: ViewerContext,
): Promise<ComparedSource | undefined> {
  if (!session.content) {
    await new Promise<void>((resolve) => {
      const waiting = session.onDidShow(() => {
        if (!session.content) return;
        waiting.dispose();
        resolve();
      });
    });
  }
  const item = session.placement?.item;
  if (!item) {
    notify(
      'information',
      vscode.l10n.t('{0} is the reference, and holds no other clip.', fileNameOf(reference)),
    );
    return undefined;
  }
  const other = await askItem(item);
  return other === undefined
    ? undefined
    : savedFile(reference, context, (other - item.index + item.count) % item.count);
}
