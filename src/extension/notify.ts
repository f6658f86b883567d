import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { markup } from '../core/report/markup';

const SHOW = {
  information: 'showInformationMessage',
  warning: 'showWarningMessage',
  error: 'showErrorMessage',
} as const;

/** VS Code folds a notification without a button to one line of about this much UTF-8, in English or Chinese. */
const FOLDED_BYTES = 55;
/** About eight lines. More would cover the viewer. */
const MAX_SHOWN_CHARACTERS = 400;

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

/** The same, with nothing to choose and so nothing to wait for. A long message gets a button, which unfolds it. */
export function notify(severity: keyof typeof SHOW, message: string): void {
  const isFolded = new TextEncoder().encode(message).length > FOLDED_BYTES;
  void ask(severity, message, ...(isFolded ? [{ title: t`Dismiss` }] : []));
}

/** Opens a text to read. It is a page, as an untitled document would not wrap and would ask to be saved. */
export function showDetails(content: string): void {
  const { webview } = vscode.window.createWebviewPanel(
    'mocap.details',
    t`Details`,
    vscode.ViewColumn.Active,
    {
      enableFindWidget: true,
      localResourceRoots: [],
    },
  );
  webview.html = markup`<!doctype html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>p { max-width: 60em; margin: 0.6em 0; line-height: 1.4; white-space: pre-wrap; overflow-wrap: anywhere; }</style>
${content.split('\n').map((line) => markup`<p>${line}</p>`)}`.text;
}

interface Action extends vscode.MessageItem {
  run(): unknown;
}

/** Reports what a job did and left undone. Where there is much to say, a button lists the notes whole. */
export function notifyOfNotes(notes: readonly string[], ...actions: Action[]): void {
  const text = notes.join(' ');
  const isCut = text.length > MAX_SHOWN_CHARACTERS;
  const details = { title: t`Show Details`, run: () => showDetails(notes.join('\n')) };
  const buttons = isCut || notes.length > 1 ? [...actions, details] : actions;
  if (buttons.length === 0) return notify('information', text);
  const shown = isCut ? `${text.slice(0, MAX_SHOWN_CHARACTERS).replace(/ \S{0,30}$/, '')}…` : text;
  void ask('information', shown, ...buttons).then((choice) => choice?.run());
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
