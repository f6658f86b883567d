import * as vscode from 'vscode';
import { textFormatById, textFormatFor } from '../../core/formats/registry';
import { DIAGNOSTIC_SOURCE } from '../diagnostic';
import { readSkeletonFile } from '../documents/skeletonFile';
import type { SkeletonPairings } from '../documents/skeletonPairings';
import { isSameUri } from '../documents/uris';
import type { Commands } from '../lazyArea';
import { notify } from '../notify';
import type { LanguageContext } from './languageContext';
import { pickSkeleton } from './skeletonPicker';

export const CHOOSE_SKELETON = 'mocap.chooseSkeleton';

export function needsSkeleton({ languageId }: vscode.TextDocument): boolean {
  return textFormatById(languageId)?.needsSkeleton ?? false;
}

/** The command, and the quick fix that leads to it. */
export function skeletonChooser({ pairings }: LanguageContext): Commands<typeof CHOOSE_SKELETON> & {
  provideSkeletonActions: typeof provideSkeletonActions;
} {
  return {
    // Menus pass arguments of their own.
    [CHOOSE_SKELETON]: (motion, skeleton) => chooseSkeleton(pairings, asUri(motion), asUri(skeleton)),
    provideSkeletonActions,
  };
}

function asUri(argument: unknown): vscode.Uri | undefined {
  return argument instanceof vscode.Uri ? argument : undefined;
}

async function chooseSkeleton(
  pairings: SkeletonPairings,
  motion?: vscode.Uri,
  skeleton?: vscode.Uri,
): Promise<void> {
  const uri = motion ?? visibleMotion();
  if (!uri || !(await isMotionWithoutBones(uri))) {
    notify('information', vscode.l10n.t('Open an AMC file to choose its skeleton.'));
    return;
  }
  const choice = skeleton ?? (await pickSkeleton(uri, await pairings.find(uri)));
  if (!choice) return;
  if (choice === 'automatic') return pairings.choose(uri, undefined);
  const fault = isSameUri(choice, uri) ? vscode.l10n.t('it is the motion itself') : await faultOf(choice);
  if (fault) notify('error', vscode.l10n.t('That file cannot be the skeleton: {0}.', fault));
  else await pairings.choose(uri, choice);
}

function visibleMotion(): vscode.Uri | undefined {
  const { tabGroups, activeTextEditor, visibleTextEditors } = vscode.window;
  const input = tabGroups.activeTabGroup.activeTab?.input;
  if (input instanceof vscode.TabInputCustom && textFormatFor(input.uri.path)?.needsSkeleton)
    return input.uri;
  return [activeTextEditor, ...visibleTextEditors].find((editor) => editor && needsSkeleton(editor.document))
    ?.document.uri;
}

/** The name comes first, as a file in the viewer may be too large to open as text. */
async function isMotionWithoutBones(uri: vscode.Uri): Promise<boolean> {
  return (
    textFormatFor(uri.path)?.needsSkeleton || needsSkeleton(await vscode.workspace.openTextDocument(uri))
  );
}

async function faultOf(skeleton: vscode.Uri): Promise<string | undefined> {
  try {
    const { joints } = (await readSkeletonFile(skeleton)).clip.skeleton;
    return joints.length === 0 ? vscode.l10n.t('it has no :root or :bonedata, as an ASF does') : undefined;
  } catch (error) {
    return error instanceof RangeError ? error.message : vscode.l10n.t('it cannot be read as text');
  }
}

function provideSkeletonActions(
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
      const action = new vscode.CodeAction(
        vscode.l10n.t('Choose skeleton (ASF)…'),
        vscode.CodeActionKind.QuickFix,
      );
      action.command = { command: CHOOSE_SKELETON, title: action.title, arguments: [document.uri] };
      action.diagnostics = [diagnostic];
      action.isPreferred = true;
      return action;
    });
}
