import * as vscode from 'vscode';
import { extensionOf, LANGUAGES, readerFor, readersFor } from '../../core/formats';
import type { Format } from '../../core/formats/format';
import type { LanguageSupport } from '../../core/formats/text/language';
import { SNIFFED_CHARACTERS } from '../../core/formats/text/textModel';
import { logFailure } from '../log';
import { unopenedLanguageOf } from '../viewTypes';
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

const UNOPENED_LANGUAGES = LANGUAGES.map(({ id }) => unopenedLanguageOf(id));

/** Whether the document has just its extension's icon so far, and awaits `setLanguageByContent`. */
export const awaitsLanguage = ({ languageId, isClosed }: vscode.TextDocument): boolean =>
  !isClosed && UNOPENED_LANGUAGES.includes(languageId);

const isUndecided = (document: vscode.TextDocument): boolean =>
  awaitsLanguage(document) || (!document.isClosed && document.languageId === 'plaintext');

/** Where other files share a format's extension, this sets the language by the content. */
export function registerLanguageDetection(): vscode.Disposable {
  /** A change of language arrives as the same document opened again: going back to plain text is respected. */
  const hadLanguage = new WeakSet<vscode.TextDocument>();
  const detect = (document: vscode.TextDocument): void => {
    if (!isUndecided(document)) hadLanguage.add(document);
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

export async function setLanguageByContent(document: vscode.TextDocument): Promise<void> {
  for (const { id, language } of readersFor(document.uri.path)) {
    const recognizes = isUndecided(document) && (await language?.load())?.recognizes;
    if (!recognizes || !isUndecided(document)) continue;
    const head = new vscode.Range(document.positionAt(0), document.positionAt(SNIFFED_CHARACTERS));
    if (recognizes(document.getText(head))) await vscode.languages.setTextDocumentLanguage(document, id);
  }
  if (awaitsLanguage(document))
    await vscode.languages.setTextDocumentLanguage(document, foreignLanguageOf(document.uri));
}

/** What the file would be without us: another extension may have a language for firmware's `.mot`, for example. */
function foreignLanguageOf({ path }: vscode.Uri): string {
  const declared = vscode.extensions.all.flatMap<{ id: string; extensions?: string[] }>(
    ({ packageJSON }) => packageJSON.contributes?.languages ?? [],
  );
  const other = declared.find(
    ({ id, extensions }) => !UNOPENED_LANGUAGES.includes(id) && extensions?.includes(extensionOf(path)),
  );
  return other?.id ?? 'plaintext';
}
