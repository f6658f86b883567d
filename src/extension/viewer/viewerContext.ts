import type * as vscode from 'vscode';
import type { Jobs } from '../../platform/jobs';
import type { MotionDocuments } from '../documents/motionDocument';
import type { SkeletonPairings } from '../documents/skeletonPairings';
import type { OpenViewers } from './openViewers';
import type { ViewerServices } from './viewerSession';

/** What each feature that opens or serves viewers is registered with. */
export interface ViewerContext extends ViewerServices {
  readonly extension: vscode.ExtensionContext;
  readonly documents: MotionDocuments;
  readonly pairings: SkeletonPairings;
  readonly viewers: OpenViewers;
  readonly jobs: Jobs;
}
