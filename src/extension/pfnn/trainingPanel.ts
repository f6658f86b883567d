import * as vscode from 'vscode';
import type { FromTraining, TrainingView } from '../../protocol/training';
import { logFailure } from '../log';
import { loadViewerPage } from '../viewer/viewerPage';

/** Changes that come quicker than this travel together. */
const SEND_MILLISECONDS = 200;

export type TrainingActions = Record<'cancel' | 'openModel' | 'validate', () => unknown>;

/** The page of one run. Closing it leaves the run going. */
export class TrainingPanel {
  view: TrainingView;
  private panel?: vscode.WebviewPanel;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(folderName: string, extensionUri: vscode.Uri, actions: TrainingActions) {
    this.view = {
      state: 'reading',
      message: vscode.l10n.t('Looking for clips…'),
      folderName,
      steps: 1,
      reports: [],
      trainedCount: 0,
      heldOut: [],
      leftOut: [],
      canValidate: false,
    };
    const title = vscode.l10n.t('Training {0}', folderName);
    const panel = (this.panel = vscode.window.createWebviewPanel(
      'mocap.training',
      title,
      vscode.ViewColumn.Active,
    ));
    panel.onDidDispose(() => (this.panel = undefined));
    panel.webview.onDidReceiveMessage(async (message: FromTraining) => {
      try {
        if (message.type === 'failure') logFailure('The training page', message.message);
        else if (message.type === 'ready') this.send();
        else await actions[message.type]();
      } catch (error) {
        logFailure(`Answering the training page's "${message.type}"`, error);
      }
    });
    loadViewerPage(panel.webview, extensionUri, 'training');
  }

  get isVisible(): boolean {
    return this.panel?.visible ?? false;
  }

  update(change: Partial<TrainingView>): void {
    this.view = { ...this.view, ...change };
    this.timer ??= setTimeout(() => this.send(), SEND_MILLISECONDS);
  }

  private send(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.isVisible) void this.panel?.webview.postMessage(this.view);
  }
}
