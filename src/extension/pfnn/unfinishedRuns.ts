// Closing or reloading the window ends a training without a word, so the next window says so.
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { fileNameOf } from '../documents/uris';

/** Holds the URIs of the folders that are being trained on. */
const RUNNING_KEY = 'training.v1';

const runningIn = (state: vscode.Memento): string[] => state.get(RUNNING_KEY, []);

export async function trackRun<T>(
  state: vscode.Memento,
  folder: vscode.Uri,
  run: () => Promise<T>,
): Promise<T> {
  await state.update(RUNNING_KEY, [...runningIn(state), String(folder)]);
  try {
    return await run();
  } finally {
    await state.update(
      RUNNING_KEY,
      runningIn(state).filter((each) => each !== String(folder)),
    );
  }
}

/** For activation, when no run of this window has begun. */
export function reportUnfinishedRuns(state: vscode.Memento): void {
  const folders = runningIn(state).map((each) => vscode.Uri.parse(each));
  if (folders.length > 0) void state.update(RUNNING_KEY, undefined);
  for (const folder of folders) void offerAgain(folder);
}

async function offerAgain(folder: vscode.Uri): Promise<void> {
  // Imported lazily, as activation has no other use for it.
  const { ask } = await import('../notify');
  const message = t`Training on ${fileNameOf(folder)} ended when the window closed or reloaded, and no model was written.`;
  if (await ask('warning', message, { title: t`Train Again` }))
    await vscode.commands.executeCommand('mocap.train', folder);
}
