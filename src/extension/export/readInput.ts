import * as vscode from 'vscode';
import type { ExportSource } from '../../core/formats/writing/exporter';
import { exportSourceOf } from '../../core/formats/writing/exportSource';
import { extensionOf } from '../../core/formats/writing/targets';
import { textFormatById } from '../../core/formats/registry';
import { counted } from '../../core/formats/text/phrases';
import type { Clip } from '../../core/model/clip';
import { namesOf } from '../../core/model/positions';
import type { Problem } from '../../core/model/problem';
import { type SharedSource, shareSource } from '../../platform/jobs';
import { openDocumentOf } from '../documents/uris';
import { loadClip } from '../files/clipSource';
import { hasOwnEditor } from '../files/openInViewer';
import type { ViewerContext } from '../viewer/viewerContext';

export interface ExportInput {
  readonly uri: vscode.Uri;
  readonly source: ExportSource;
  /** A copy that later typing does not reach. */
  readonly shared: SharedSource;
  /** Its format's, which an untitled text's name lacks. */
  readonly extension: string;
  readonly skeletonUri?: vscode.Uri;
  readonly notes: readonly string[];
}

interface Current {
  readonly clip?: Clip;
  readonly problems: readonly Problem[];
  readonly skeletonUri?: vscode.Uri;
  /** Typing changes a text's values in place. */
  readonly hasChanged?: () => boolean;
}

async function readCurrent(uri: vscode.Uri, context: ViewerContext, signal?: AbortSignal): Promise<Current> {
  const document = openDocumentOf(uri);
  const motion = document && (await context.documents.get(document));
  if (motion) {
    const { clip, problems } = motion.model;
    const { version } = motion.document;
    return {
      clip: namesOf(clip).length > 0 ? clip : undefined,
      problems,
      skeletonUri: motion.skeletonUri,
      hasChanged: () => motion.document.version !== version,
    };
  }
  const edited = hasOwnEditor(uri) ? context.viewers.showing(uri)?.content : undefined;
  if (edited) return edited;
  const { clip, problems, failure, skeleton } = await loadClip(uri, context, { signal });
  if (failure) throw failure;
  return { clip, problems, skeletonUri: skeleton?.file };
}

/** A file as the user sees it: with unsaved text or edits, and under its remembered overrides. */
export async function readInput(
  uri: vscode.Uri,
  context: ViewerContext,
  signal?: AbortSignal,
): Promise<ExportInput> {
  const { clip, problems, skeletonUri, hasChanged } = await readCurrent(uri, context, signal);
  const errors = problems.filter(({ severity }) => severity === 'error');
  if (!clip)
    throw new Error(
      vscode.l10n.t('Nothing in it could be read. {0}', (errors[0] ?? problems[0])?.message ?? '').trim(),
    );
  const item = clip.kind === 'markers' ? clip.item : undefined;
  // The output has no name yet: `writeExport` gives it.
  const source = exportSourceOf(clip, '', context.overrides.get(uri));
  const shared = await shareSource(source);
  signal?.throwIfAborted();
  if (hasChanged?.()) return readInput(uri, context, signal);
  return {
    uri,
    source,
    shared,
    extension: textFormatById(clip.format)?.extension ?? extensionOf(uri.path),
    skeletonUri,
    notes: [
      ...(errors.length > 0
        ? [vscode.l10n.t('The file has {0}; what is readable was exported.', counted(errors.length, 'error'))]
        : []),
      ...(item
        ? [vscode.l10n.t('The file holds {0} clips, and this is item {1}.', item.count, item.index)]
        : []),
    ],
  };
}
