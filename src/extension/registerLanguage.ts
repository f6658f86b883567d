import * as vscode from 'vscode';
import { LANGUAGES, readerFor } from '../core/formats';
import type { Areas } from './areas';
import type { ExtensionState } from './extensionState';
import { DIAGNOSTIC_SOURCE } from './viewTypes';

const SELECTOR = LANGUAGES.map(({ id }) => id);

/** The providers and commands of the text editor. */
export function registerLanguage(state: ExtensionState, { language, operations }: Areas): vscode.Disposable {
  const { languages, workspace } = vscode;
  const { QuickFix, SourceFixAll } = vscode.CodeActionKind;

  // Problems and row marks are not asked for. A failure to load has been logged.
  const loadFor = ({ languageId, uri }: vscode.TextDocument): void => {
    if (SELECTOR.includes(languageId) || readerFor(uri.path)?.language)
      language.load().catch(() => undefined);
  };
  workspace.textDocuments.forEach(loadFor);

  const registerOutline = (): vscode.Disposable =>
    languages.registerDocumentSymbolProvider(SELECTOR, language.handlers('provideDocumentSymbols'));
  let outline = registerOutline();
  const hintChanges = new vscode.EventEmitter<void>();

  return vscode.Disposable.from(
    workspace.onDidOpenTextDocument(loadFor),
    state.overrides.onDidChange(() => {
      // VS Code keeps an outline until the text or the set of providers changes.
      outline.dispose();
      outline = registerOutline();
      hintChanges.fire();
    }),
    // VS Code asks for hints again after an edit by itself, but not when an AMC gets another skeleton.
    state.skeletonChanges.event(() => hintChanges.fire()),
    { dispose: () => void outline.dispose() },
    hintChanges,
    languages.registerInlayHintsProvider(SELECTOR, {
      onDidChangeInlayHints: hintChanges.event,
      provideInlayHints: language.handler('provideInlayHints'),
    }),
    languages.registerHoverProvider(SELECTOR, language.handlers('provideHover')),
    languages.registerDefinitionProvider(SELECTOR, language.handlers('provideDefinition')),
    languages.registerReferenceProvider(SELECTOR, language.handlers('provideReferences')),
    languages.registerRenameProvider(SELECTOR, language.handlers('prepareRename', 'provideRenameEdits')),
    languages.registerCompletionItemProvider(SELECTOR, language.handlers('provideCompletionItems')),
    languages.registerFoldingRangeProvider(SELECTOR, language.handlers('provideFoldingRanges')),
    languages.registerDocumentHighlightProvider(SELECTOR, language.handlers('provideDocumentHighlights')),
    languages.registerCodeActionsProvider(
      SELECTOR,
      language.handlers('provideCodeActions', 'resolveCodeAction'),
      { providedCodeActionKinds: [QuickFix, SourceFixAll.append(DIAGNOSTIC_SOURCE)] },
    ),
    ...(['provideSkeletonActions', 'provideCures'] as const).map((name) =>
      languages.registerCodeActionsProvider(
        SELECTOR,
        { provideCodeActions: language.handler(name) },
        { providedCodeActionKinds: [QuickFix] },
      ),
    ),
    language.registerCommands(
      'mocap.chooseSkeleton',
      'mocap.goToFrame',
      'mocap.nextFrame',
      'mocap.previousFrame',
      'mocap.reportFixAll',
      'mocap.refuseFix',
    ),
    operations.registerCommands('mocap.repair', 'mocap.operationFromViewer', ...operationCommands(state)),
  );
}

/** From the manifest, so that activation loads no operation. */
function operationCommands({ extension }: ExtensionState): `mocap.${string}`[] {
  const { menus } = extension.extension.packageJSON.contributes as {
    menus: Record<'mocap.repairs', { command: `mocap.${string}` }[]>;
  };
  return menus['mocap.repairs'].map(({ command }) => command);
}
