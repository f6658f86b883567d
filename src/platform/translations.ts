import { config, type l10nJsonFormat } from '@vscode/l10n';

export type Translations = l10nJsonFormat;

let inUse: Translations | undefined;

/** Has the core speak the editor's language on this thread. Without a call, as on the command line, it speaks English. */
export function useTranslations(contents: Translations | undefined): void {
  inUse = contents;
  if (contents) config({ contents });
}

export function translationsInUse(): Translations | undefined {
  return inUse;
}
