import * as vscode from 'vscode';
import type { Format } from '../../core/formats/format';
import type { LanguageSupport } from '../../core/formats/text/language';
import type { Lines, ParsedText } from '../../core/formats/text/textModel';
import type { FrameSpan } from '../../core/model/frames';
import { type MayContinue, runSliced, slicer, type Steps } from '../../core/model/slices';
import type { TextRange } from '../../core/model/textRange';

/** Paces one piece of work on the extension host, which other extensions share. */
export function hostSlicer(isWanted: () => boolean, options?: { startsAtOnce: boolean }): MayContinue {
  return slicer(() => new Promise((resume) => setTimeout(resume)), isWanted, options);
}

export function toRange({ start, end }: TextRange): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

/** A live view: it changes with the document. */
export function documentLines(document: vscode.TextDocument): Lines {
  return {
    get lineCount() {
      return document.lineCount;
    },
    lineAt: (line) => document.lineAt(line).text,
  };
}

/** A text document with the one model that every feature shares. */
export interface MotionDocument {
  readonly document: vscode.TextDocument;
  /** The document version that the model describes. Check it again after awaiting. */
  readonly version: number;
  readonly lines: Lines;
  readonly format: Format;
  readonly language: LanguageSupport;
  readonly model: ParsedText;
  /** For a format with a sidecar: the skeleton file in use, if one was found or chosen. */
  readonly skeletonUri?: vscode.Uri;
}

/** Whether the model still describes the text, so that `lines` may be read by it. */
export function isCurrent({ document, version }: MotionDocument): boolean {
  return !document.isClosed && document.version === version;
}

/** Runs work on a model in slices. Undefined once the text changes, or `isWanted` says no. */
export function runWhileCurrent<Result>(
  motion: MotionDocument,
  steps: Steps<Result>,
  isWanted = (): boolean => true,
): Promise<Result | undefined> {
  return runSliced(
    steps,
    hostSlicer(() => isCurrent(motion) && isWanted()),
  );
}

export interface MotionDocumentChange {
  readonly motion: MotionDocument;
  /** Present if just these frames changed since the previous event for the document. */
  readonly changed?: FrameSpan;
}
