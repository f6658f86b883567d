import * as vscode from 'vscode';
import type { ExtensionState } from '../extensionState';
import { DocumentStore } from './documentStore';
import type { MotionDocuments } from './motionDocument';
import { SkeletonPairings } from './skeletonPairings';

export interface DocumentContext extends ExtensionState {
  readonly documents: MotionDocuments;
  readonly pairings: SkeletonPairings;
}

/** The text readers, and the models that every other area shares. */
export function start(state: ExtensionState): DocumentContext & vscode.Disposable {
  const pairings = new SkeletonPairings(state.choices);
  const documents = new DocumentStore(pairings);
  const changes = pairings.onDidChange(() => state.skeletonChanges.fire());
  const subscriptions = vscode.Disposable.from(changes, documents, pairings);
  return { ...state, documents, pairings, dispose: () => void subscriptions.dispose() };
}
