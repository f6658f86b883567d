import * as vscode from 'vscode';
import type { Placement } from '../../core/model/placement';
import type { ExtensionState } from '../extensionState';
import { placementOf } from './clipPlacements';
import { DocumentStore } from './documentStore';
import type { MotionDocument } from './motionDocument';
import { SkeletonPairings } from './skeletonPairings';

export interface DocumentContext extends ExtensionState {
  readonly documents: DocumentStore;
  readonly pairings: SkeletonPairings;
  /** With the rate, unit and up axis that the user has set. */
  readonly factsOf: (motion: MotionDocument) => Placement;
}

/** The text readers, and the models that every other area shares. */
export function start(state: ExtensionState): DocumentContext & vscode.Disposable {
  const pairings = new SkeletonPairings(state.choices);
  const documents = new DocumentStore(pairings);
  const changes = pairings.onDidChange(() => state.skeletonChanges.fire());
  const subscriptions = vscode.Disposable.from(changes, documents, pairings);
  const factsOf = ({ model, document }: MotionDocument): Placement =>
    placementOf(model.clip, state.overrides.get(document.uri));
  return { ...state, documents, pairings, factsOf, dispose: () => void subscriptions.dispose() };
}
