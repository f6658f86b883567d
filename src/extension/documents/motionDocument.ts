import type * as vscode from 'vscode';
import type { Lines, TextModel } from '../../core/formats/text/textModel';
import type { PartialParse } from '../../core/language/partialParse';
import type { FrameSpan } from '../../core/model/frames';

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

/** Whether the model still describes the text, so that `lines` may be read by it. */
export function isCurrent({ document, version }: MotionDocument): boolean {
  return !document.isClosed && document.version === version;
}

export interface MotionDocumentChange {
  readonly motion: MotionDocument;
  /** Present if just these frames changed since the previous event for the document. */
  readonly changed?: FrameSpan;
}

export interface MotionDocuments {
  /** The model of the document's current text. Undefined for another language, or once it is closed. */
  get(document: vscode.TextDocument): Promise<MotionDocument | undefined>;
  /** The frames at a line, at once, while a long text is still being read. Otherwise `get` is as quick. */
  partialParse(document: vscode.TextDocument, line: number): Promise<PartialParse | undefined>;
  /** Fires after every read: on opening, after an edit, and when an AMC's skeleton changes. */
  readonly onDidChange: vscode.Event<MotionDocumentChange>;
}
