import * as vscode from 'vscode';
import type { Suggestion } from '../../core/formats/text/language';
import { completionsAt } from '../../core/language/completion';
import { foldsOf } from '../../core/language/folding';
import { hoverAt, hoverMarkdown } from '../../core/language/hover';
import { type OutlineItem, outlineOf } from '../../core/language/outline';
import type { DocumentContext } from '../documents/startDocuments';
import { toRange } from '../documents/motionDocument';

const SUGGESTION_KINDS: Record<Suggestion['kind'], vscode.CompletionItemKind> = {
  keyword: vscode.CompletionItemKind.Keyword,
  channel: vscode.CompletionItemKind.EnumMember,
  bone: vscode.CompletionItemKind.Class,
};

/** The manifest turns word-based suggestions off, or VS Code would offer other numbers where we offer nothing. */
export function completionProvider({ documents }: DocumentContext): vscode.CompletionItemProvider {
  return {
    async provideCompletionItems(document, position) {
      const motion = await documents.unchanged(document);
      // Typing goes on while a header is read again. An incomplete list has VS Code ask once more.
      if (!motion) return new vscode.CompletionList([], true);
      const found = completionsAt(motion.language, motion.model, motion.lines, position);
      return found?.suggestions.map(({ kind, text, detail }, index) => {
        const item = new vscode.CompletionItem({ label: text, description: detail }, SUGGESTION_KINDS[kind]);
        item.range = toRange(found.range);
        item.sortText = String(index).padStart(5, '0');
        return item;
      });
    },
  };
}

export function foldingProvider({ documents }: DocumentContext): vscode.FoldingRangeProvider {
  return {
    async provideFoldingRanges(document) {
      const motion = await documents.get(document);
      if (motion?.version !== document.version) return undefined;
      const maxFolds = vscode.workspace
        .getConfiguration('editor', document)
        .get<number>('foldingMaximumRegions');
      return foldsOf(motion.language, motion.model, motion.lines, maxFolds).map(
        ({ firstLine, lastLine }) => new vscode.FoldingRange(firstLine, lastLine),
      );
    },
  };
}

export function hoverProvider({ documents, factsOf }: DocumentContext): vscode.HoverProvider {
  return {
    async provideHover(document, position) {
      const motion = await documents.unchanged(document);
      if (!motion) return undefined;
      const card = hoverAt(motion.model, motion.lines, position, factsOf(motion));
      return card && new vscode.Hover(new vscode.MarkdownString(hoverMarkdown(card)), toRange(card.range));
    },
  };
}

const SYMBOL_KINDS: Record<OutlineItem['kind'], vscode.SymbolKind> = {
  section: vscode.SymbolKind.Namespace,
  field: vscode.SymbolKind.Property,
  joint: vscode.SymbolKind.Class,
  motion: vscode.SymbolKind.Namespace,
  frames: vscode.SymbolKind.Array,
  frame: vscode.SymbolKind.Number,
};

export function outlineProvider({ documents, factsOf }: DocumentContext): vscode.DocumentSymbolProvider {
  return {
    async provideDocumentSymbols(document) {
      const motion = await documents.get(document);
      return motion && outlineOf(motion.model, motion.lines, factsOf(motion).frameRate).map(toSymbol);
    },
  };
}

function toSymbol({ name, detail, kind, range, selection, children }: OutlineItem): vscode.DocumentSymbol {
  const symbol = new vscode.DocumentSymbol(
    name,
    detail,
    SYMBOL_KINDS[kind],
    toRange(range),
    toRange(selection),
  );
  symbol.children = children.map(toSymbol);
  return symbol;
}
