import * as vscode from 'vscode';

let channel: vscode.LogOutputChannel | undefined;

/** Records a fault of ours in the "Mocap" output channel. Faults in a user's file are problems instead. */
export function logFailure(what: string, error: unknown): void {
  channel ??= vscode.window.createOutputChannel('Mocap', { log: true });
  channel.error(`${what}:`, error);
}

export function closeLog(): void {
  channel?.dispose();
  channel = undefined;
}
