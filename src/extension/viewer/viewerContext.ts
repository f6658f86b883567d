import type * as vscode from 'vscode';
import type { C3dDocument } from '../c3d/c3dDocument';
import type { DocumentContext } from '../documents/startDocuments';
import type { OpenViewers } from './openViewers';
import type { ViewerServices } from './viewerSession';

/** What each feature that opens or serves viewers is registered with. */
export interface ViewerContext extends ViewerServices, DocumentContext {
  readonly viewers: OpenViewers;
  /** The file's document, if the C3D editor has it open. The areas below the viewers' have this. */
  readonly c3dDocumentOf?: (uri: vscode.Uri) => C3dDocument | undefined;
}
