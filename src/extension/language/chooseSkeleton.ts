import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { readerFor } from '../../core/formats';
import type { Format } from '../../core/formats/format';
import { DIAGNOSTIC_SOURCE } from '../diagnostic';
import { languageFormatOf } from '../documents/languages';
import { readSkeletonFile } from '../documents/skeletonFile';
import type { SkeletonPairings } from '../documents/skeletonPairings';
import { fileNameOf, isSameUri } from '../documents/uris';
import type { Commands } from '../lazyArea';
import { notify } from '../notify';
import type { DocumentContext } from '../documents/startDocuments';
import { plainLabel } from '../dialogs';
import { pickSkeleton } from './skeletonPicker';

export const CHOOSE_SKELETON = 'mocap.chooseSkeleton';

/** The format of a document's skeleton file, if it takes one. */
export function skeletonFormatOf(document: vscode.TextDocument): Format | undefined {
  return languageFormatOf(document)?.sidecar?.format;
}

/** The command, and the quick fix that leads to it. */
export function skeletonChooser({ pairings }: DocumentContext): Commands<typeof CHOOSE_SKELETON> & {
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
  const format = uri && (await skeletonFormatFor(uri));
  if (!format) {
    notify('information', t`Open a motion that takes its skeleton from another file.`);
    return;
  }
  const choice = skeleton ?? (await pickSkeleton(uri, format, await pairings.find(uri)));
  if (!choice) return;
  if (choice === 'automatic') return pairings.choose(uri, undefined);
  const fault = isSameUri(choice, uri) ? t`it is the motion itself` : await faultOf(choice, format);
  if (fault) notify('error', t`That file cannot be the skeleton: ${fault}.`);
  else await pairings.choose(uri, choice);
}

function visibleMotion(): vscode.Uri | undefined {
  const { tabGroups, activeTextEditor, visibleTextEditors } = vscode.window;
  const input = tabGroups.activeTabGroup.activeTab?.input;
  if (input instanceof vscode.TabInputCustom && readerFor(input.uri.path)?.sidecar) return input.uri;
  return [activeTextEditor, ...visibleTextEditors].find(
    (editor) => editor && skeletonFormatOf(editor.document),
  )?.document.uri;
}

/** The name comes first, as a file in the viewer may be too large to open as text. */
async function skeletonFormatFor(uri: vscode.Uri): Promise<Format | undefined> {
  return (
    readerFor(uri.path)?.sidecar?.format ?? skeletonFormatOf(await vscode.workspace.openTextDocument(uri))
  );
}

async function faultOf(skeleton: vscode.Uri, format: Format): Promise<string | undefined> {
  try {
    const { joints } = (await readSkeletonFile(skeleton, format)).clip.skeleton;
    return joints.length === 0 ? t`read as ${format.label}, it has no joints` : undefined;
  } catch (error) {
    return error instanceof RangeError ? error.message : t`it cannot be read as text`;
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
        t`Choose skeleton (${skeletonFormatOf(document)?.label ?? ''})…`,
        vscode.CodeActionKind.QuickFix,
      );
      action.command = { command: CHOOSE_SKELETON, title: action.title, arguments: [document.uri] };
      action.diagnostics = [diagnostic];
      action.isPreferred = true;
      return action;
    });
}

/** Names the active motion's skeleton in the status bar. */
export function registerSkeletonStatus({ documents, pairings }: DocumentContext): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('mocap.skeleton', vscode.StatusBarAlignment.Right, 101);
  item.name = t`Mocap Skeleton`;
  item.command = CHOOSE_SKELETON;
  let updates = 0;

  const update = async (): Promise<void> => {
    const current = ++updates;
    const document = vscode.window.activeTextEditor?.document;
    const format = document && skeletonFormatOf(document);
    if (!format) return item.hide();
    const pairing = await pairings.of(document);
    if (current !== updates) return;
    const summary = pairing
      ? t`Skeleton: ${vscode.workspace.asRelativePath(pairing.uri)} (${pairing.reason})`
      : t`No skeleton was found for this motion`;
    item.text = pairing
      ? `$(type-hierarchy-sub) ${plainLabel(fileNameOf(pairing.uri))}`
      : t`$(warning) Choose skeleton`;
    item.tooltip = pairing
      ? t`${summary}. Click to choose another ${format.label}.`
      : t`${summary}. Click to choose its ${format.label}.`;
    item.accessibilityInformation = { label: summary, role: 'button' };
    item.backgroundColor = pairing ? undefined : new vscode.ThemeColor('statusBarItem.warningBackground');
    item.show();
  };

  void update();
  return vscode.Disposable.from(
    item,
    vscode.window.onDidChangeActiveTextEditor(update),
    // A change of language opens the document again.
    vscode.workspace.onDidOpenTextDocument(update),
    documents.onDidChange(({ changed }) => changed ?? update()),
  );
}
