import * as vscode from 'vscode';
import { TEXT_FORMATS } from '../core/formats/registry';
import { factsOf } from './documents/clipFacts';
import { DocumentStore } from './documents/documentStore';
import { SkeletonChoices } from './documents/skeletonChoices';
import { SkeletonPairings } from './documents/skeletonPairings';
import { registerChooseSkeleton } from './language/chooseSkeleton';
import { registerDiagnostics } from './language/diagnostics';
import { registerHover } from './language/hover';
import type { LanguageContext } from './language/languageContext';
import { registerLanguageDetection } from './language/languageDetection';
import { registerOutline } from './language/outline';
import { registerSkeletonStatus } from './language/skeletonStatus';
import { registerCodeActions } from './language/codeActions';
import { registerNavigation } from './language/navigation';
import { registerRepairs } from './repairs/registerRepairs';
import { registerRows } from './rows/registerRows';
import { closeLog } from './log';
import { startFeatures } from './startFeatures';
import { OverrideStore } from './viewer/overrideStore';
import { registerViewers } from './viewer/registerViewers';

export function activate(context: vscode.ExtensionContext): void {
  const overrides = new OverrideStore(context.workspaceState);
  const pairings = new SkeletonPairings(new SkeletonChoices(context.workspaceState));
  const documents = new DocumentStore(pairings);
  context.subscriptions.push(documents, pairings, overrides, new vscode.Disposable(closeLog));

  const language: LanguageContext = {
    selector: TEXT_FORMATS.map(({ id }) => id),
    documents,
    pairings,
    factsOf: ({ model, document }) => factsOf(model.clip, overrides.get(document.uri)),
    onDidChangeFacts: overrides.onDidChange,
  };
  const features: Record<string, (language: LanguageContext) => vscode.Disposable> = {
    'language detection': registerLanguageDetection,
    problems: registerDiagnostics,
    outline: registerOutline,
    hover: registerHover,
    'quick fixes': registerCodeActions,
    navigation: registerNavigation,
    'row aids': registerRows,
    repairs: registerRepairs,
    'the skeleton chooser': registerChooseSkeleton,
    'the skeleton status': registerSkeletonStatus,
    'the viewers': () => registerViewers({ extension: context, documents, pairings, overrides }),
  };
  context.subscriptions.push(startFeatures(language, features));
}
