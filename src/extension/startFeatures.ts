import * as vscode from 'vscode';
import { logFailure } from './log';

/** Starts each feature by itself: one that fails is logged, and leaves the others running. */
export function startFeatures<Context>(
  context: Context,
  features: Record<string, (context: Context) => vscode.Disposable>,
): vscode.Disposable {
  const started = Object.entries(features).flatMap(([name, register]) => {
    try {
      return [register(context)];
    } catch (error) {
      logFailure(`Starting ${name}`, error);
      return [];
    }
  });
  return vscode.Disposable.from(...started);
}
