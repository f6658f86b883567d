import type * as vscode from 'vscode';
import type { FrameSpan, Lines, TextModel } from '../../core/formats/text/textModel';

/** A text document with the one model that every feature shares. */
export interface MotionDocument {
  readonly document: vscode.TextDocument;
  /** The document version that the model describes. Check it again after awaiting. */
  readonly version: number;
  readonly lines: Lines;
  readonly model: TextModel;
  /** For an AMC: the ASF in use, if one was found or chosen. */
  readonly skeletonUri?: vscode.Uri;
}

export interface MotionDocumentChange {
  readonly motion: MotionDocument;
  /** Present if just these frames changed since the previous event for the document. */
  readonly changed?: FrameSpan;
}

export interface MotionDocuments {
  /** The model of the document's current text. Undefined for another language, or once it is closed. */
  get(document: vscode.TextDocument): Promise<MotionDocument | undefined>;
  /** Fires after every read: on opening, after an edit, and when an AMC's skeleton changes. */
  readonly onDidChange: vscode.Event<MotionDocumentChange>;
}
