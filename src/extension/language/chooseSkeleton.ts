import * as vscode from 'vscode';
import { textFormatById } from '../../core/formats/registry';
import { DIAGNOSTIC_SOURCE } from '../diagnostic';
import { readSkeletonFile } from '../documents/skeletonFile';
import type { SkeletonPairings } from '../documents/skeletonPairings';
import { isSameUri } from '../documents/uris';
import type { LanguageContext } from './languageContext';
import { pickSkeleton } from './skeletonPicker';

export const CHOOSE_SKELETON = 'mocap.chooseSkeleton';

export function needsSkeleton({ languageId }: vscode.TextDocument): boolean {
  return textFormatById(languageId)?.needsSkeleton ?? false;
}

/** The command, and the quick fix that leads to it. */
export function registerChooseSkeleton({ selector, pairings }: LanguageContext): vscode.Disposable {
  return vscode.Disposable.from(
    // Menus pass arguments of their own.
    vscode.commands.registerCommand(CHOOSE_SKELETON, (motion: unknown, skeleton: unknown) =>
      chooseSkeleton(pairings, asUri(motion), asUri(skeleton)),
    ),
    vscode.languages.registerCodeActionsProvider(
      selector,
      { provideCodeActions },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
  );
}

function asUri(argument: unknown): vscode.Uri | undefined {
  return argument instanceof vscode.Uri ? argument : undefined;
}

async function chooseSkeleton(
  pairings: SkeletonPairings,
  motion?: vscode.Uri,
  skeleton?: vscode.Uri,
): Promise<void> {
  const { window, workspace } = vscode;
  const document = motion
    ? await workspace.openTextDocument(motion)
    : [window.activeTextEditor, ...window.visibleTextEditors].find(
        (editor) => editor && needsSkeleton(editor.document),
      )?.document;
  if (!document || !needsSkeleton(document)) {
    void window.showInformationMessage('Open an AMC file to choose its skeleton.');
    return;
  }
  const choice = skeleton ?? (await pickSkeleton(document.uri, await pairings.of(document)));
  if (!choice) return;
  if (choice === 'automatic') return pairings.choose(document.uri, undefined);
  const fault = isSameUri(choice, document.uri) ? 'it is the motion itself' : await faultOf(choice);
  if (fault) void window.showErrorMessage(`That file cannot be the skeleton: ${fault}.`);
  else await pairings.choose(document.uri, choice);
}

/** It names no file, because a notification turns `[text](address)` into a link. */
async function faultOf(skeleton: vscode.Uri): Promise<string | undefined> {
  try {
    const { joints } = (await readSkeletonFile(skeleton)).clip.skeleton;
    return joints.length === 0 ? 'it has no :root or :bonedata, as an ASF does' : undefined;
  } catch (error) {
    return error instanceof RangeError ? error.message : 'it cannot be read as text';
  }
}

function provideCodeActions(
  document: vscode.TextDocument,
  _range: vscode.Range,
  context: vscode.CodeActionContext,
): vscode.CodeAction[] {
  return context.diagnostics
    .filter(
      ({ source, code }) =>
        source === DIAGNOSTIC_SOURCE && (code === 'no-skeleton' || code === 'skeleton-mismatch'),
    )
    .map((diagnostic) => {
      const action = new vscode.CodeAction('Choose skeleton (ASF)…', vscode.CodeActionKind.QuickFix);
      action.command = { command: CHOOSE_SKELETON, title: action.title, arguments: [document.uri] };
      action.diagnostics = [diagnostic];
      action.isPreferred = true;
      return action;
    });
}
