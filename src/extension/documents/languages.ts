import type * as vscode from 'vscode';
import { LANGUAGES, readerFor } from '../../core/formats';
import type { Format } from '../../core/formats/format';
import type { LanguageSupport } from '../../core/formats/text/language';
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
