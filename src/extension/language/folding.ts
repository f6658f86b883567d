import * as vscode from 'vscode';
import { foldsOf } from '../../core/language/folding';
import type { LanguageContext } from './languageContext';

export function foldingProvider({ documents }: LanguageContext): vscode.FoldingRangeProvider {
  return {
    async provideFoldingRanges(document) {
      const motion = await documents.get(document);
      if (motion?.version !== document.version) return undefined;
      const maxFolds = vscode.workspace
        .getConfiguration('editor', document)
        .get<number>('foldingMaximumRegions');
      return foldsOf(motion.model, motion.lines, maxFolds).map(
        ({ firstLine, lastLine }) => new vscode.FoldingRange(firstLine, lastLine),
      );
    },
  };
}
