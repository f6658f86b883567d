import { t } from '@vscode/l10n';
import * as vscode from 'vscode';

const SHOW = {
  information: 'showInformationMessage',
  warning: 'showWarningMessage',
  error: 'showErrorMessage',
} as const;

/**
 * A notification makes `[name](command:…)` a link, and a file's or a joint's name can read like that. This is for
 * text that VS Code puts in one itself, such as a provider's error or a progress message.
 */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', '] (');
}

/** Shows a notification whose text stays text. It resolves with the button that was chosen. */
export function ask<Choice extends vscode.MessageItem>(
  severity: keyof typeof SHOW,
  message: string,
  ...choices: Choice[]
): Thenable<Choice | undefined> {
  return vscode.window[SHOW[severity]](withoutLinks(message), ...choices);
}

/** The same, with nothing to choose and so nothing to wait for. */
export function notify(severity: keyof typeof SHOW, message: string): void {
  void ask(severity, message);
}

/** Opens a text that belongs to no file. */
export async function showDetails(content: string): Promise<void> {
  const document = await vscode.workspace.openTextDocument({ content, language: 'plaintext' });
  await vscode.window.showTextDocument(document);
}

/**
 * Reports what a job did and left undone. VS Code folds a notification to one line unless it has a button, and cuts it
 * at 1,000 characters, so several notes get a button that lists them whole.
 */
export function notifyOfNotes(notes: readonly string[]): void {
  const buttons = notes.length > 1 ? [{ title: t`Show Details` }] : [];
  void ask('information', notes.join(' '), ...buttons).then(
    (choice) => choice && showDetails(notes.join('\n')),
  );
}

/** VS Code cancels by tokens, and all of our code by signals. */
export function signalOf(token: vscode.CancellationToken): AbortSignal {
  const controller = new AbortController();
  const abort = (): void => controller.abort(new vscode.CancellationError());
  if (token.isCancellationRequested) abort();
  else token.onCancellationRequested(abort);
  return controller.signal;
}

/** Shows a notification with a Cancel button while the work runs. */
export async function withProgress<T>(
  title: string,
  work: (
    signal: AbortSignal,
    progress: vscode.Progress<{ message?: string; increment?: number }>,
  ) => Promise<T>,
): Promise<T> {
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => work(signalOf(token), progress));
}
