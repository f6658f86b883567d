import * as vscode from 'vscode';
import { completionsAt } from '../../core/language/completion/completionsAt';
import type { Suggestion } from '../../core/language/completion/suggestion';
import type { LanguageContext } from './languageContext';
import { toRange } from './ranges';

const KINDS: Record<Suggestion['kind'], vscode.CompletionItemKind> = {
  keyword: vscode.CompletionItemKind.Keyword,
  channel: vscode.CompletionItemKind.EnumMember,
  bone: vscode.CompletionItemKind.Class,
};

/** The manifest turns word-based suggestions off, or VS Code would offer other numbers where we offer nothing. */
export function completionProvider({ documents }: LanguageContext): vscode.CompletionItemProvider {
  return {
    async provideCompletionItems(document, position) {
      const { version } = document;
      const motion = await documents.get(document);
      // Typing goes on while a header is read again. An incomplete list has VS Code ask once more.
      if (motion?.version !== version) return new vscode.CompletionList([], true);
      const found = completionsAt(motion.model, motion.lines, position);
      return found?.suggestions.map(({ kind, text, detail }, index) => {
        const item = new vscode.CompletionItem({ label: text, description: detail }, KINDS[kind]);
        item.range = toRange(found.range);
        item.sortText = String(index).padStart(5, '0');
        return item;
      });
    },
  };
}
