import * as vscode from 'vscode';
import type { FromTraining, TrainingView } from '../../protocol/training';
import { Page } from '../viewer/viewerPage';

/** Changes that come quicker than this travel together. */
const SEND_MILLISECONDS = 200;

export type TrainingActions = Record<'cancel' | 'openModel' | 'validate', () => unknown>;

/** The page of one run. Closing it leaves the run going. */
export class TrainingPanel {
  view: TrainingView;
  private readonly page: Page<TrainingView, FromTraining>;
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
    const panel = vscode.window.createWebviewPanel('mocap.training', title, vscode.ViewColumn.Active);
    this.page = new Page(panel, extensionUri, 'training', () => this.send());
    this.page.onDidReceive(({ type }) => type !== 'ready' && type !== 'failure' && actions[type]());
  }

  get isVisible(): boolean {
    return this.page.isVisible;
  }

  update(change: Partial<TrainingView>): void {
    this.view = { ...this.view, ...change };
    this.timer ??= setTimeout(() => this.send(), SEND_MILLISECONDS);
  }

  private send(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.page.send(() => this.view);
  }
}
