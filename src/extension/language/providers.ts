// What the editor asks of an open text, answered from its model alone.
import * as vscode from 'vscode';
import type { Suggestion } from '../../core/formats/text/language';
import { completionsAt } from '../../core/language/completion';
import { foldsOf } from '../../core/language/folding';
import { hoverAt, hoverMarkdown } from '../../core/language/hover';
import { type OutlineItem, outlineOf } from '../../core/language/outline';
import { frameHints } from '../../core/language/rowOverlays';
import { toRange } from '../documents/motionDocument';
import type { DocumentContext } from '../documents/startDocuments';

const SUGGESTION_KINDS: Record<Suggestion['kind'], vscode.CompletionItemKind> = {
  keyword: vscode.CompletionItemKind.Keyword,
  channel: vscode.CompletionItemKind.EnumMember,
  bone: vscode.CompletionItemKind.Class,
};

const SYMBOL_KINDS: Record<OutlineItem['kind'], vscode.SymbolKind> = {
  section: vscode.SymbolKind.Namespace,
  field: vscode.SymbolKind.Property,
  joint: vscode.SymbolKind.Class,
  motion: vscode.SymbolKind.Namespace,
  frames: vscode.SymbolKind.Array,
  frame: vscode.SymbolKind.Number,
};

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

type Providers = vscode.CompletionItemProvider &
  vscode.FoldingRangeProvider &
  vscode.HoverProvider &
  vscode.DocumentSymbolProvider &
  vscode.InlayHintsProvider &
  vscode.DocumentHighlightProvider;

export function providers({ documents, factsOf }: DocumentContext): Providers {
  return {
    // The manifest turns word-based suggestions off, or VS Code would offer other numbers where we offer nothing.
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
    async provideFoldingRanges(document) {
      const motion = await documents.get(document);
      if (motion?.version !== document.version) return undefined;
      const settings = vscode.workspace.getConfiguration('editor', document);
      return foldsOf(motion.language, motion.model, motion.lines, settings.get('foldingMaximumRegions')).map(
        ({ firstLine, lastLine }) => new vscode.FoldingRange(firstLine, lastLine),
      );
    },
    async provideHover(document, position) {
      const motion = await documents.unchanged(document);
      const card = motion && hoverAt(motion.model, motion.lines, position, factsOf(motion));
      return card && new vscode.Hover(new vscode.MarkdownString(hoverMarkdown(card)), toRange(card.range));
    },
    async provideDocumentSymbols(document) {
      const motion = await documents.get(document);
      return motion && outlineOf(motion.model, motion.lines, factsOf(motion).frameRate).map(toSymbol);
    },
    async provideInlayHints(document, { start, end }) {
      const motion = await documents.unchanged(document);
      if (!motion) return undefined;
      const hints = frameHints(motion.model, motion.lines, [start.line, end.line], factsOf(motion).frameRate);
      return hints.map(({ position: { line, character }, label, side }) => {
        const hint = new vscode.InlayHint(new vscode.Position(line, character), label);
        hint.paddingRight = side === 'before';
        hint.paddingLeft = side === 'after';
        return hint;
      });
    },
    // Without an answer VS Code marks every equal number, which scatters boxes over the joint's highlight.
    async provideDocumentHighlights(document, position) {
      const motion = await documents.unchanged(document);
      return motion?.model.sourceMap.locate(motion.lines, position).token?.kind === 'value' ? [] : undefined;
    },
  };
}
