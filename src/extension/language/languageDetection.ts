import * as vscode from 'vscode';
import { readersFor } from '../../core/formats';
import { SNIFFED_CHARACTERS } from '../../core/formats/text/textModel';
import { logFailure } from '../log';

/** A format whose extension other files share opens as plain text. So we look, and set the language. */
export function registerLanguageDetection(): vscode.Disposable {
  /** A change of language arrives as the same document opened again: going back to plain text is respected. */
  const examined = new WeakSet<vscode.TextDocument>();
  const detect = (document: vscode.TextDocument): void => {
    if (examined.has(document)) return;
    examined.add(document);
    setLanguageByContent(document).catch((error: unknown) => logFailure('Setting a language', error));
  };
  vscode.workspace.textDocuments.forEach(detect);
  return vscode.workspace.onDidOpenTextDocument(detect);
}

async function setLanguageByContent(document: vscode.TextDocument): Promise<void> {
  const isPlain = (): boolean => !document.isClosed && document.languageId === 'plaintext';
  for (const { id, language } of readersFor(document.uri.path)) {
    const recognizes = isPlain() && (await language?.load())?.recognizes;
    if (!recognizes || !isPlain()) continue;
    const head = new vscode.Range(document.positionAt(0), document.positionAt(SNIFFED_CHARACTERS));
    if (recognizes(document.getText(head))) await vscode.languages.setTextDocumentLanguage(document, id);
  }
}
