import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { Refusal } from '../../core/model/refusal';
import type { TrainingProgress } from '../../core/pfnn/training';
import type { Validation } from '../../core/pfnn/validation';
import { reasonOf } from '../../platform/reasonOf';
import { WorkerPool } from '../../platform/workerPool';
import { VALIDATION_SCHEME } from '../../protocol';
import type { FromTraining, TrainingView } from '../../protocol/training';
import { comparisonIn } from '../compare/viewerComparison';
import { plainLabel } from '../dialogs';
import { fileNameOf } from '../documents/uris';
import { writeWholeFile } from '../files/writeWholeFile';
import { logFailure } from '../log';
import { ask, notify } from '../notify';
import { saveAsked, type Saving } from '../saveAsked';
import type { ViewerContext } from '../viewer/viewerContext';
import { Page, tabIcon } from '../viewer/viewerPage';
import { ViewerSession } from '../viewer/viewerSession';
import { MODEL_EDITOR } from '../viewTypes';
import type { WorkerFunctions } from '../worker/functions';
import type { TrainingJob, TrainingPlan } from '../worker/trainModel';
import { readClips } from './readClips';

async function pickValidation(validations: readonly Validation[]): Promise<Validation | undefined> {
  if (validations.length < 2) return validations.at(0);
  const items = validations.map((validation) => ({
    label: plainLabel(validation.name),
    description: t`${validation.truth.frameCount} frames`,
    validation,
  }));
  return (await vscode.window.showQuickPick(items, { placeHolder: t`The held-out clip to show` }))
    ?.validation;
}

/** A viewer of its own, in which a held-out clip is the reference and the model's rollout is compared with it. */
async function showValidation(validations: readonly Validation[], context: ViewerContext): Promise<void> {
  const validation = await pickValidation(validations);
  if (!validation) return;
  const uri = vscode.Uri.from({ scheme: VALIDATION_SCHEME, path: `/${validation.name}` });
  const title = t`Validation ${fileNameOf(uri)}`;
  const panel = vscode.window.createWebviewPanel('mocap.validation', title, vscode.ViewColumn.Active);
  panel.iconPath = tabIcon(context.extensionUri, 'motion');
  const session = new ViewerSession(panel, context, { act: () => undefined });
  // Just once: a page that comes back from hiding has its own view.
  const opening = session.page.onDidReceive(({ type }) => {
    if (type !== 'ready') return;
    opening.dispose();
    session.send(() => ({ type: 'validation' }));
  });
  session.show({ uri, clip: validation.truth, problems: [] });
  const predicted = vscode.Uri.joinPath(uri, 'rollout');
  await comparisonIn(session, uri, context.overrides).add([
    {
      id: predicted.toString(),
      uri: predicted,
      title: t`Rollout`,
      read: () => Promise.resolve({ file: predicted, clip: validation.network, problems: [] }),
      watch: () => vscode.Disposable.from(),
    },
  ]);
}

/** Changes that come quicker than this travel together. */
const SEND_MILLISECONDS = 200;

export interface TrainingRequest {
  readonly folder: vscode.Uri;
  readonly out: vscode.Uri;
  readonly options: TrainingJob['options'];
}

/** About as many as the chart has room for. They all travel with each update. */
const MAX_REPORTS = 400;

export function modelSaving(suggested: vscode.Uri | undefined): Saving {
  return { noun: t`model`, suggested, filters: { [t`Character model`]: ['pfnn'] } };
}

function timeLeft(seconds: number): string {
  return seconds < 90 ? `${Math.ceil(seconds / 5) * 5} s` : t`${Math.round(seconds / 60)} min`;
}

/** One run, from reading the folder to offering the model. Closing its page leaves it going. */
export class FolderTraining {
  private readonly stopping = new AbortController();
  private readonly page: Page<TrainingView, FromTraining>;
  private view: TrainingView;
  private timer?: ReturnType<typeof setTimeout>;
  private saved?: vscode.Uri;
  private validations: readonly Validation[] = [];
  private readonly actions: Record<'cancel' | 'openModel' | 'validate', () => unknown> = {
    cancel: () => this.stopping.abort(),
    openModel: () => vscode.commands.executeCommand('vscode.openWith', this.saved, MODEL_EDITOR),
    validate: () => showValidation(this.validations, this.context),
  };

  constructor(
    private readonly request: TrainingRequest,
    private readonly context: ViewerContext,
  ) {
    const folderName = fileNameOf(request.folder);
    this.view = {
      state: 'reading',
      message: t`Looking for clips…`,
      folderName,
      steps: 1,
      reports: [],
      trainedCount: 0,
      heldOut: [],
      leftOut: [],
      retargeted: [],
      bodyName: '',
      notes: [],
      canValidate: false,
    };
    const title = t`Training ${folderName}`;
    const panel = vscode.window.createWebviewPanel('mocap.training', title, vscode.ViewColumn.Active);
    this.page = new Page(panel, context.extensionUri, 'training', () => this.send());
    this.page.onDidReceive(({ type }) => type !== 'ready' && type !== 'failure' && this.actions[type]());
  }

  /** Resolves with the page's last view, and where the model went. */
  async run(): Promise<TrainingView & { readonly model?: vscode.Uri }> {
    const { page, stopping } = this;
    const location = vscode.ProgressLocation.Notification;
    const ending = await vscode.window.withProgress(
      { location, title: t`Training a character`, cancellable: true },
      (progress, token) => {
        token.onCancellationRequested(this.actions.cancel);
        return this.train(progress).catch((error: unknown): Partial<TrainingView> => {
          if (stopping.signal.aborted)
            return { state: 'cancelled', message: t`Training was cancelled, and no model was written.` };
          if (error instanceof Refusal) return { state: 'failed', message: error.message };
          logFailure('Training', error);
          return { state: 'failed', message: t`Training failed: ${reasonOf(error)}` };
        });
      },
    );
    this.update(ending);
    if (!page.isVisible) void this.announce();
    return { ...this.view, model: this.saved };
  }

  private update(change: Partial<TrainingView>): void {
    this.view = { ...this.view, ...change };
    this.timer ??= setTimeout(() => this.send(), SEND_MILLISECONDS);
  }

  private send(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.page.send(() => this.view);
  }

  private async train(
    progress: vscode.Progress<{ message: string; increment: number }>,
  ): Promise<Partial<TrainingView>> {
    const { context, request } = this;
    const { signal } = this.stopping;
    const { clips, leftOut } = await readClips(request.folder, context, signal, (name) =>
      this.update({ message: t`Reading ${name}…` }),
    );
    this.update({ leftOut, message: t`Finding the steps in each clip…` });
    const sources = clips.map(({ name }) => vscode.Uri.joinPath(request.folder, name));
    let startMs = 0;
    let stepBefore = 0;
    const onStart = (plan: TrainingPlan): void => {
      startMs = Date.now();
      const message = t`Starting…`;
      this.update({ ...plan, state: 'training', message, leftOut: leftOut.concat(plan.leftOut) });
    };
    const onProgress = (report: TrainingProgress): void => {
      const { steps, reports } = this.view;
      const { step } = report;
      const seconds = (((Date.now() - startMs) / 1000) * (steps - step)) / step;
      const message =
        step < steps
          ? t`Step ${step} of ${steps}, about ${timeLeft(seconds)} left`
          : t`Step ${step} of ${steps}`;
      progress.report({ message, increment: (100 * (step - stepBefore)) / steps });
      stepBefore = step;
      const isPlotted = step === steps || step - (reports.at(-1)?.step ?? -Infinity) >= steps / MAX_REPORTS;
      this.update({ message, reports: isPlotted ? [...reports, report] : reports });
    };
    const pool = new WorkerPool<WorkerFunctions>({ size: 1 });
    const { bytes, validations } = await pool
      .run((worker) => worker.trainModel({ clips, options: request.options }, onStart, onProgress), {
        signal,
      })
      .finally(() => pool.dispose());
    const { out } = request;
    this.validations = validations;
    this.saved = await saveAsked(modelSaving(out), (target) => writeWholeFile(target, bytes, sources), out);
    if (!this.saved) return { state: 'failed', message: t`The model was not saved.` };
    const message = t`The model is saved as ${fileNameOf(this.saved)}.`;
    return { state: 'done', message, canValidate: validations.length > 0 };
  }

  /** For when the page is closed or behind another. */
  private async announce(): Promise<void> {
    const { state, message, canValidate } = this.view;
    if (state === 'failed') notify('error', message);
    if (state !== 'done') return;
    const choices = [
      { title: t`Open the Model`, run: this.actions.openModel },
      ...(canValidate ? [{ title: t`Validation`, run: this.actions.validate }] : []),
    ];
    await (await ask('information', message, ...choices))?.run();
  }
}
