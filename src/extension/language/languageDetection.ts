import * as vscode from 'vscode';
import { textFormatFor } from '../../core/formats/registry';
import { SNIFFED_CHARACTERS } from '../../core/formats/text/textModel';
import { logFailure } from '../log';

/** Plain text owns `.txt`, and VS Code ranks an extension above a first line. So we look, and set the language. */
export function registerLanguageDetection(): vscode.Disposable {
  /** A change of language arrives as the same document opened again: going back to plain text is respected. */
  const examined = new WeakSet<vscode.TextDocument>();
  const detect = (document: vscode.TextDocument): void => {
    if (examined.has(document)) return;
    examined.add(document);
    const format = document.languageId === 'plaintext' ? textFormatFor(document.uri.path) : undefined;
    if (!format?.recognizes) return;
    const head = document.getText(
      new vscode.Range(document.positionAt(0), document.positionAt(SNIFFED_CHARACTERS)),
    );
    if (!format.recognizes(head)) return;
    vscode.languages
      .setTextDocumentLanguage(document, format.id)
      .then(undefined, (error: unknown) => logFailure('Setting a language', error));
  };
  vscode.workspace.textDocuments.forEach(detect);
  return vscode.workspace.onDidOpenTextDocument(detect);
}
