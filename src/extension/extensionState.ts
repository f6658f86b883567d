import type * as vscode from 'vscode';
import type { DocumentEvent } from './c3d/c3dDocument';
import type { SkeletonChoices } from './documents/skeletonChoices';
import type { OverrideStore } from './viewer/overrideStore';

/** What exists from activation on, before any area is loaded. */
export interface ExtensionState {
  readonly extension: vscode.ExtensionContext;
  readonly overrides: OverrideStore;
  readonly choices: SkeletonChoices;
  /** Fires when an open AMC gets another skeleton. */
  readonly skeletonChanges: vscode.EventEmitter<void>;
  /** Notifies VS Code of each edit to a C3D file. */
  readonly c3dEdits: vscode.EventEmitter<DocumentEvent>;
}
