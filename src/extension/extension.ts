import * as vscode from 'vscode';
import { useTranslations } from '../platform/translations';
import { registerTools } from './agent/registerTools';
import { analysts } from './analysts';
import { createAreas } from './areas';
import { SkeletonChoices } from './documents/skeletonChoices';
import type { ExtensionState } from './extensionState';
import { publishRecognizedFiles } from './files/recognizedFiles';
import { followRenames } from './followRenames';
import { closeLog, logFailure } from './log';
import { registerLanguage } from './registerLanguage';
import { registerViewers } from './registerViewers';
import { startFeatures } from './startFeatures';
import { OverrideStore } from './viewer/overrideStore';
import { readers, workers } from './workers';

/** It runs in every window, so it just registers. The code behind each thing loads when first used. */
export function activate(extension: vscode.ExtensionContext): void {
  useTranslations(vscode.l10n.bundle);
  const state: ExtensionState = {
    extension,
    overrides: new OverrideStore(extension.workspaceState),
    choices: new SkeletonChoices(extension.workspaceState),
    skeletonChanges: new vscode.EventEmitter(),
    c3dEdits: new vscode.EventEmitter(),
  };
  const areas = createAreas(state);
  const features = startFeatures(state, {
    'the text editor': () => registerLanguage(state, areas),
    'the viewers': () => registerViewers(state, areas),
    'the tools for agents': () => registerTools(state, areas),
    'the recognition of tables': publishRecognizedFiles,
    'the walkthrough': () =>
      areas.welcome.registerCommands(
        'mocap.getStarted',
        'mocap.copySamples',
        'mocap.try.preview',
        'mocap.try.fix',
        'mocap.try.c3d',
        'mocap.try.compare',
        'mocap.try.audit',
        'mocap.try.train',
      ),
    'the following of renamed files': () =>
      vscode.workspace.onDidRenameFiles((event) =>
        followRenames(extension.workspaceState, state.overrides, event).catch((error: unknown) =>
          logFailure('Following a rename', error),
        ),
      ),
  });
  const { overrides, skeletonChanges, c3dEdits } = state;
  extension.subscriptions.push(
    features,
    workers,
    readers,
    ...Object.values(analysts),
    overrides,
    skeletonChanges,
    c3dEdits,
    new vscode.Disposable(closeLog),
  );
}
