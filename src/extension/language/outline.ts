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

export function registerOutline({
  selector,
  documents,
  factsOf,
  onDidChangeFacts,
}: LanguageContext): vscode.Disposable {
  const register = (): vscode.Disposable =>
    vscode.languages.registerDocumentSymbolProvider(selector, {
      async provideDocumentSymbols(document) {
        const motion = await documents.get(document);
        return motion && outlineOf(motion.model, motion.lines, factsOf(motion).frameRate).map(toSymbol);
      },
    });
  let registration = register();
  return vscode.Disposable.from(
    // VS Code keeps an outline until the text or the set of providers changes.
    onDidChangeFacts(() => {
      registration.dispose();
      registration = register();
    }),
    new vscode.Disposable(() => void registration.dispose()),
  );
}

function toSymbol({ name, detail, kind, range, selection, children }: OutlineItem): vscode.DocumentSymbol {
  const symbol = new vscode.DocumentSymbol(name, detail, KINDS[kind], toRange(range), toRange(selection));
  symbol.children = children.map(toSymbol);
  return symbol;
}
