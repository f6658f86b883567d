import * as vscode from 'vscode';
import { outlineOf, type OutlineItem } from '../../core/language/outline';
import type { LanguageContext } from './languageContext';
import { toRange } from './ranges';

const KINDS: Record<OutlineItem['kind'], vscode.SymbolKind> = {
  joint: vscode.SymbolKind.Class,
  motion: vscode.SymbolKind.Namespace,
  frames: vscode.SymbolKind.Array,
  frame: vscode.SymbolKind.Number,
};

export function outlineProvider({ documents, factsOf }: LanguageContext): vscode.DocumentSymbolProvider {
  return {
    async provideDocumentSymbols(document) {
      const motion = await documents.get(document);
      return motion && outlineOf(motion.model, motion.lines, factsOf(motion).frameRate).map(toSymbol);
    },
  };
}

function toSymbol({ name, detail, kind, range, selection, children }: OutlineItem): vscode.DocumentSymbol {
  const symbol = new vscode.DocumentSymbol(name, detail, KINDS[kind], toRange(range), toRange(selection));
  symbol.children = children.map(toSymbol);
  return symbol;
}
