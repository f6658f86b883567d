import type * as vscode from 'vscode';
import type { ClipFacts } from '../../core/model/wording';
import type { MotionDocument, MotionDocuments } from '../documents/motionDocument';
import type { SkeletonPairings } from '../documents/skeletonPairings';
import type { OverrideStore } from '../viewer/overrideStore';

/** What each language feature is started with. */
export interface LanguageContext {
  readonly documents: MotionDocuments;
  readonly pairings: SkeletonPairings;
  readonly overrides: OverrideStore;
  factsOf(motion: MotionDocument): ClipFacts;
  /** Fires with a file whose rate, unit or up axis the user has set. */
  readonly onDidChangeFacts: vscode.Event<vscode.Uri>;
}
