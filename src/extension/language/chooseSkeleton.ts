import * as vscode from 'vscode';
import { t } from '@vscode/l10n';
import { needsSidecar, readerFor } from '../../core/formats';
import type { Format } from '../../core/formats/format';
import { type FileChoice, findChoices, findOrBrowse, inBothCases, pickFile, plainLabel } from '../dialogs';
import { languageFormatOf } from '../documents/languages';
import { isSkeletonName, readSkeletonFile, searchSkeleton, SKELETON_GLOB } from '../documents/skeletonFile';
import type { Pairing, SkeletonPairings } from '../documents/skeletonPairings';
import type { DocumentContext } from '../documents/startDocuments';
import { compareNames, fileNameOf, FOLDER_TREE, folderOf, hasFolder, isSameUri } from '../documents/uris';
import type { Commands } from '../lazyArea';
import { notify } from '../notify';
import { DIAGNOSTIC_SOURCE } from '../viewTypes';

/** The CMU database has a folder for each of some 140 subjects. */
const MAX_LISTED_FOLDERS = 200;

/** Asks which skeleton file a motion uses. Undefined if the user cancels. */
function pickSkeleton(
  motion: vscode.Uri,
  format: Format,
  current: Pairing | undefined,
): Promise<vscode.Uri | 'automatic' | undefined> {
  const question = {
    title: t`Skeleton for ${fileNameOf(motion)}`,
    placeHolder: t`Choose the ${format.label} file; the choice is remembered for this motion`,
    near: motion,
    filters: { [format.label]: inBothCases(format.extensions), [t`All files`]: ['*'] },
  };
  return pickFile(question, itemsFor(motion, format, current));
}

async function itemsFor(
  motion: vscode.Uri,
  format: Format,
  current: Pairing | undefined,
): Promise<FileChoice[]> {
  const isOfFormat = ({ path }: vscode.Uri): boolean => readerFor(path) === format;
  const [found, near] = await Promise.all([searchSkeleton(motion), nearbySkeletons(motion)]);
  const nearby = near.filter(isOfFormat);
  const open = vscode.workspace.textDocuments
    .filter(({ languageId, uri }) => languageId === format.id && uri.scheme !== 'git')
    .map(({ uri }) => uri);
  const all = [
    ...(current ? [current.uri] : []),
    ...(nearby.length > 0 ? nearby : (await findChoices(`**/${SKELETON_GLOB}`)).filter(isOfFormat)),
    ...open,
  ];
  const files = [...new Map(all.map((uri) => [uri.toString(), uri])).values()];
  const automatic = found ? `${fileNameOf(found.uri)} (${found.reason})` : t`finds none at present`;
  return [
    ...findOrBrowse(plainLabel(automatic)),
    {
      label: nearby.length > 0 ? t`nearby` : t`elsewhere`,
      kind: vscode.QuickPickItemKind.Separator,
    },
    ...files.map((uri): FileChoice => {
      const inUse = isSameUri(uri, current?.uri);
      return {
        label: `$(${inUse ? 'check' : 'type-hierarchy-sub'}) ${plainLabel(fileNameOf(uri))}`,
        description: plainLabel(placeOf(uri, motion)) + (inUse ? ` · ${t`in use`}` : ''),
        value: uri,
      };
    }),
  ];
}

function placeOf(skeleton: vscode.Uri, motion: vscode.Uri): string {
  if (!hasFolder(skeleton)) return t`unsaved`;
  const folder = folderOf(skeleton);
  if (isSameUri(folder, folderOf(motion))) return t`same folder`;
  // `asRelativePath` gives a workspace folder itself in full.
  const root = vscode.workspace.getWorkspaceFolder(folder);
  return root && isSameUri(root.uri, folder) ? root.name : vscode.workspace.asRelativePath(folder);
}

/** The skeleton files in a motion's folder, in its parent, and in the folders within either, nearest first. */
async function nearbySkeletons(motion: vscode.Uri): Promise<vscode.Uri[]> {
  if (!hasFolder(motion)) return [];
  const folder = folderOf(motion);
  const near = await Promise.all([folder, folderOf(folder)].map(contentsOf));
  const others = near.flatMap(({ folders }) => folders).slice(0, MAX_LISTED_FOLDERS);
  return [...near, ...(await Promise.all(others.map(contentsOf)))].flatMap(({ skeletons }) => skeletons);
}

async function contentsOf(folder: vscode.Uri): Promise<{ folders: vscode.Uri[]; skeletons: vscode.Uri[] }> {
  const entries = (await FOLDER_TREE.list(folder))
    .filter(({ name, isFolder }) => !name.startsWith('.') && (isFolder || isSkeletonName(name)))
    .sort((a, b) => compareNames(a.name, b.name));
  const urisOf = (folders: boolean): vscode.Uri[] =>
    entries.filter(({ isFolder }) => isFolder === folders).map(({ name }) => FOLDER_TREE.child(folder, name));
  return { folders: urisOf(true), skeletons: urisOf(false) };
}

const CHOOSE_SKELETON = 'mocap.chooseSkeleton';
const UNPAIRED_CODES = ['no-skeleton', 'skeleton-mismatch', 'no-model', 'unknown-coordinate'];

/** The format of a document's skeleton file, if it takes one. */
function skeletonFormatOf(document: vscode.TextDocument): Format | undefined {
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
    .filter(({ source, code }) => source === DIAGNOSTIC_SOURCE && UNPAIRED_CODES.some((it) => it === code))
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

  /** A table of forces has no use for one. */
  const wantsSkeleton = async (document: vscode.TextDocument): Promise<boolean | undefined> =>
    needsSidecar(languageFormatOf(document)) ||
    (await documents.get(document))?.model.problems.some(({ code }) => UNPAIRED_CODES.includes(code));

  const update = async (): Promise<void> => {
    const current = ++updates;
    const document = vscode.window.activeTextEditor?.document;
    const format = document && skeletonFormatOf(document);
    if (!format) return item.hide();
    const pairing = await pairings.of(document);
    const isLacking = !pairing && (await wantsSkeleton(document));
    if (current !== updates) return;
    if (!pairing && !isLacking) return item.hide();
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
    item.backgroundColor = isLacking ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined;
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
