import type * as vscode from 'vscode';
import { logFailure } from '../log';

const INTERVAL_MILLISECONDS = 30;

/** Runs a refresh soon after it is asked for, and once for a burst of requests such as a scroll's. */
export class Refresher implements vscode.Disposable {
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly activity: string,
    private readonly refresh: () => Promise<unknown>,
  ) {}

  readonly request = (): void => {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.refresh().catch((error: unknown) => logFailure(this.activity, error));
    }, INTERVAL_MILLISECONDS);
  };

  dispose(): void {
    clearTimeout(this.timer);
  }
}
