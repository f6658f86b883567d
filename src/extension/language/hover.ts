import * as vscode from 'vscode';
import { hoverAt } from '../../core/language/hover';
import { hoverMarkdown } from '../../core/language/hoverMarkdown';
import type { LanguageContext } from './languageContext';
import { toRange } from './ranges';

export function hoverProvider({ documents, factsOf }: LanguageContext): vscode.HoverProvider {
  return {
    async provideHover(document, position) {
      const { version } = document;
      const motion = await documents.get(document);
      if (motion?.version !== version) return undefined;
      const card = hoverAt(motion.model, motion.lines, position, factsOf(motion));
      return card && new vscode.Hover(new vscode.MarkdownString(hoverMarkdown(card)), toRange(card.range));
    },
  };
}
