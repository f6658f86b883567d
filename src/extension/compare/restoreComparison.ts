import * as vscode from 'vscode';
import { isRefusal } from '../../core/model/refusal';
import type { KeptComparison } from '../../protocol';
import { notify } from '../notify';
import type { ViewerContext } from '../viewer/viewerContext';
import type { ViewerSession } from '../viewer/viewerSession';
import { savedFile, type ComparedSource } from './comparedSource';
import { HEAD_FRAGMENT, headVersion } from './headVersion';
import { comparisonIn, comparisons } from './sessionComparisons';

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
export async function restoreComparison(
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
