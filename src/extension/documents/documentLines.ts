import type * as vscode from 'vscode';
import type { Lines } from '../../core/formats/text/textModel';

/** A live view: it changes with the document. */
export function documentLines(document: vscode.TextDocument): Lines {
  return {
    get lineCount() {
      return document.lineCount;
    },
    lineAt: (line) => document.lineAt(line).text,
  };
}
