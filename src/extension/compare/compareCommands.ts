import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { BatchItem } from '../../core/model/clipBase';
import { isRefusal } from '../../core/model/refusal';
import { CLIP_EXTENSIONS, isClipName } from '../../platform/clipLoader';
import type { KeptComparison } from '../../protocol';
import { inBothCases, plainLabel } from '../dialogs';
import { fileNameOf, folderOf, isSameUri } from '../documents/uris';
import { neighbourFile } from '../files/neighbourFile';
import { openInViewer } from '../files/openInViewer';
import type { Commands } from '../lazyArea';
import { ask, notify } from '../notify';
import type { ViewerContext } from '../viewer/viewerContext';
import type { ViewerSession } from '../viewer/viewerSession';
import { type ComparedSource, savedFile } from './comparedSource';
import { HEAD_FRAGMENT, headVersion } from './headVersion';
import { comparisonIn, comparisons, MAX_CLIPS } from './viewerComparison';

async function sourceWithId(id: string, context: ViewerContext): Promise<ComparedSource | undefined> {
  const marked = vscode.Uri.parse(id);
  const uri = marked.with({ fragment: '' });
  if (marked.fragment !== HEAD_FRAGMENT) return savedFile(uri, context, Number(marked.fragment));
  try {
    return await headVersion(uri, context);
  } catch (error) {
    if (!isRefusal(error, 'no-head-version')) throw error;
    notify('information', error.message);
    return undefined;
  }
}

/** Takes up the comparison that a viewer had before the window reloaded. */
async function restoreComparison(
  session: ViewerSession,
  kept: KeptComparison,
  context: ViewerContext,
): Promise<void> {
  if (comparisons.has(session)) return;
  const comparison = comparisonIn(session, vscode.Uri.parse(kept.source), context.overrides);
  const sources = await Promise.all(kept.clips.map(({ id }) => sourceWithId(id, context)));
  await comparison.add(
    sources.filter((source) => source !== undefined),
    kept.clips,
  );
}

async function askItem({ index, count, name, all }: BatchItem): Promise<number | undefined> {
  if (count === 2) return 1 - index;
  const title = t`Compare ${name} with`;
  if (all) {
    const takes = all.map((take, item) => ({ label: plainLabel(take.name), item }));
    return (
      await vscode.window.showQuickPick(
        takes.filter(({ item }) => item !== index),
        { title },
      )
    )?.item;
  }
  const isOther = (text: string): boolean =>
    /^\s*\d+\s*$/.test(text) && Number(text) < count && Number(text) !== index;
  const typed = await vscode.window.showInputBox({
    title,
    prompt: t`Another clip of this file, from 0 to ${count - 1}`,
    // With the truths in one array and the predictions in the next, this is the counterpart.
    value: String((index + Math.floor(count / 2)) % count),
    validateInput: (text) =>
      isOther(text) ? undefined : t`Enter a number from 0 to ${count - 1}, other than ${index}.`,
  });
  return typed === undefined ? undefined : Number(typed);
}

/** Another clip of the reference's own file, as one archive often holds both the truth and the prediction. */
async function pickOwnItem(
  session: ViewerSession,
  reference: vscode.Uri,
  context: ViewerContext,
): Promise<ComparedSource | undefined> {
  if (!session.content) {
    await new Promise<void>((resolve) => {
      const waiting = session.onDidShow(() => {
        if (!session.content) return;
        waiting.dispose();
        resolve();
      });
    });
  }
  const item = session.placement?.item;
  if (!item) {
    notify('information', t`${fileNameOf(reference)} is the reference, and holds no other clip.`);
    return undefined;
  }
  const other = await askItem(item);
  return other === undefined
    ? undefined
    : savedFile(reference, context, (other - item.index + item.count) % item.count);
}

/** What the commands resolve with, for callers such as tasks and tests. */
export interface CompareOutcome {
  /** Why nothing was compared. */
  readonly refusal?: string;
  readonly clips: readonly {
    readonly title: string;
    readonly frameCount?: number;
    readonly failure?: string;
  }[];
}

function refuse(refusal: string): CompareOutcome {
  notify('information', refusal);
  return { refusal, clips: [] };
}

export async function askClips(
  title: string,
  openLabel: string,
  defaultUri?: vscode.Uri,
): Promise<vscode.Uri[]> {
  const picked = await vscode.window.showOpenDialog({
    title,
    openLabel,
    defaultUri,
    canSelectMany: true,
    filters: { [t`Motion`]: inBothCases(CLIP_EXTENSIONS) },
  });
  return picked ?? [];
}

function pickFiles(reference: vscode.Uri): Promise<vscode.Uri[]> {
  return askClips(t`Compare ${fileNameOf(reference)} with`, t`Compare`, folderOf(reference));
}

/** A comparison belongs to its reference, so its viewer stays, and the neighbouring file is offered a tab of its own. */
async function offerNeighbour(reference: vscode.Uri, step: 1 | -1, context: ViewerContext): Promise<void> {
  const next = await neighbourFile(reference, step, context);
  if (!next) return;
  const isChosen = await ask(
    'information',
    t`This viewer keeps its comparison. End it to go through the folder here.`,
    { title: t`Open ${fileNameOf(next)} in Another Tab` },
  );
  if (isChosen) await openInViewer(next, { preview: false });
}

/** Text that is being edited gets its preview, which follows what is typed. */
export async function viewerOf(uri: vscode.Uri, { viewers }: ViewerContext): Promise<ViewerSession> {
  const showing = (): ViewerSession | undefined =>
    viewers.current?.source === uri.toString() ? viewers.current : undefined;
  if (!showing() && isSameUri(vscode.window.activeTextEditor?.document.uri, uri))
    await vscode.commands.executeCommand('mocap.showPreviewToSide', uri);
  return showing() ?? openInViewer(uri, { preview: false });
}

export function compareCommands(
  context: ViewerContext,
): Commands<'mocap.compare' | 'mocap.compareWithHead'> & vscode.Disposable {
  const { viewers } = context;

  async function add(
    session: ViewerSession,
    reference: vscode.Uri,
    sources: readonly ComparedSource[],
  ): Promise<CompareOutcome> {
    const comparison = comparisonIn(session, reference, context.overrides);
    const leftOutCount = await comparison.add(sources);
    if (leftOutCount > 0)
      notify('warning', t`A comparison holds ${MAX_CLIPS} clips, so ${leftOutCount} more did not fit.`);
    return {
      clips: comparison.clips.map(({ title, content, failure }) => ({
        title,
        frameCount: content?.clip.frameCount,
        failure,
      })),
    };
  }

  async function addFiles(
    session: ViewerSession,
    reference: vscode.Uri,
    uris: readonly vscode.Uri[],
  ): Promise<CompareOutcome> {
    const sources = uris.filter((uri) => !isSameUri(uri, reference)).map((uri) => savedFile(uri, context));
    const own = sources.length < uris.length ? await pickOwnItem(session, reference, context) : undefined;
    if (own) sources.unshift(own);
    return sources.length > 0 ? add(session, reference, sources) : { clips: [] };
  }

  const fileOf = (given: unknown): vscode.Uri | undefined =>
    given instanceof vscode.Uri ? given : viewers.activeFile;

  /** The Explorer passes the file that was clicked, which becomes the reference, and its whole selection. */
  async function compare(clicked: unknown, selection: unknown): Promise<CompareOutcome> {
    const reference = fileOf(clicked);
    if (!reference || !isClipName(reference.path))
      return refuse(t`Open or select a motion file to compare it.`);
    const selected = (Array.isArray(selection) ? selection : []).filter(
      (uri): uri is vscode.Uri =>
        uri instanceof vscode.Uri && isClipName(uri.path) && !isSameUri(uri, reference),
    );
    const others = selected.length > 0 ? selected : await pickFiles(reference);
    if (others.length === 0) return { clips: [] };
    return addFiles(await viewerOf(reference, context), reference, others);
  }

  async function compareWithHead(argument: unknown): Promise<CompareOutcome> {
    const uri = fileOf(argument);
    if (!uri || !isClipName(uri.path))
      return refuse(t`Open or select a motion file to compare it with HEAD.`);
    try {
      const source = await headVersion(uri, context);
      return await add(await viewerOf(uri, context), uri, [source]);
    } catch (error) {
      if (isRefusal(error, 'no-head-version')) return refuse(error.message);
      throw error;
    }
  }

  const subscriptions = vscode.Disposable.from(
    viewers.onDidReceive(async (message, session) => {
      if (message.type === 'restoreComparison') await restoreComparison(session, message.kept, context);
      if (message.type !== 'compare') return;
      const { request } = message;
      const reference = session.content?.uri;
      if (request.kind !== 'add' && request.kind !== 'browse') comparisons.get(session)?.change(request);
      else if (reference && request.kind === 'browse') await offerNeighbour(reference, request.step, context);
      else if (reference) await addFiles(session, reference, await pickFiles(reference));
    }),
    { dispose: () => comparisons.forEach((comparison) => comparison.dispose()) },
  );
  return {
    'mocap.compare': compare,
    'mocap.compareWithHead': compareWithHead,
    dispose: () => void subscriptions.dispose(),
  };
}
