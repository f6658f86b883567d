import type * as vscode from 'vscode';
import { isSameUri } from '../documents/uris';
import type { OverrideStore } from '../viewer/overrideStore';
import type { ViewerSession } from '../viewer/viewerSession';
import { ViewerComparison } from './viewerComparison';

const held = new Map<ViewerSession, ViewerComparison>();

export const comparisons: ReadonlyMap<ViewerSession, ViewerComparison> = held;

/** The viewer's comparison with that reference. One with another reference ends. */
export function comparisonIn(
  session: ViewerSession,
  reference: vscode.Uri,
  overrides: OverrideStore,
): ViewerComparison {
  const earlier = held.get(session);
  if (earlier && isSameUri(earlier.referenceUri, reference)) return earlier;
  if (earlier) earlier.dispose();
  else {
    session.panel.onDidDispose(() => {
      held.get(session)?.dispose();
      held.delete(session);
    });
  }
  const comparison = new ViewerComparison(session, reference, overrides);
  held.set(session, comparison);
  session.findCompared = (revision) => comparison.shownAt(revision);
  return comparison;
}
