import * as vscode from 'vscode';
import { LANGUAGES, readerFor, readersFor } from '../../core/formats';
import type { Format } from '../../core/formats/format';
import type { LanguageSupport } from '../../core/formats/text/language';
import { SNIFFED_CHARACTERS } from '../../core/formats/text/textModel';
import { logFailure } from '../log';
import { openDocumentOf } from './uris';

export function languageFormatOf({ languageId }: vscode.TextDocument): Format | undefined {
  return LANGUAGES.find(({ id }) => id === languageId);
}

/** By its language if it is open in one of ours, and else by its name. */
export function formatOf(uri: vscode.Uri): Format | undefined {
  const document = openDocumentOf(uri);
  return (document && languageFormatOf(document)) ?? readerFor(uri.path);
}

export function loadLanguage({ id, language }: Format): Promise<LanguageSupport> {
  if (!language) throw new Error(`The format ${id} is no language.`);
  return language.load();
}

/** A format whose extension other files share opens as plain text. This sets its language by its content. */
export function registerLanguageDetection(): vscode.Disposable {
  /** A change of language arrives as the same document opened again: going back to plain text is respected. */
  const hadLanguage = new WeakSet<vscode.TextDocument>();
  const detect = (document: vscode.TextDocument): void => {
    if (document.languageId !== 'plaintext') hadLanguage.add(document);
    if (hadLanguage.has(document)) return;
    setLanguageByContent(document).catch((error: unknown) => logFailure('Setting a language', error));
  };
  vscode.workspace.textDocuments.forEach(detect);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(detect),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      // Rows are pasted, or written to the file by a program. A single typed character is skipped.
      if (contentChanges.some(({ rangeOffset, text }) => rangeOffset < SNIFFED_CHARACTERS && text.length > 1))
        detect(document);
    }),
  );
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
