import * as vscode from 'vscode';
import type { ExportOptions } from '../../core/formats/writing/exporter';

/** The command's optional argument. With `output`, nothing is asked. */
export interface ExportArguments extends ExportOptions {
  /** A file for one file; a folder for several, or for a folder. */
  readonly output?: vscode.Uri;
  /** The format, such as `glb`. One file's comes from `output`. */
  readonly to?: string;
  readonly overwrite?: boolean;
}

/** What the command returns. `skipped` and `failed` have a line for each file. */
export interface ExportReport {
  readonly written: vscode.Uri[];
  readonly notes: string[];
  readonly skipped: string[];
  readonly failed: string[];
  isCancelled?: boolean;
}

export async function withProgress<T>(
  title: string,
  work: (
    signal: AbortSignal,
    progress: vscode.Progress<{ message?: string; increment?: number }>,
  ) => Promise<T>,
): Promise<T> {
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  return vscode.window.withProgress(options, (progress, token) => {
    const controller = new AbortController();
    const subscription = token.onCancellationRequested(() =>
      controller.abort(new vscode.CancellationError()),
    );
    return work(controller.signal, progress).finally(() => subscription.dispose());
  });
}
