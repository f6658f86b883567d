import * as vscode from 'vscode';
import { frameHints } from '../../core/language/frameHints';
import type { LanguageContext } from '../language/languageContext';

export function frameHintProvider({ documents, factsOf }: LanguageContext): vscode.InlayHintsProvider {
  return {
    async provideInlayHints(document, { start, end }) {
      const { version } = document;
      const motion = await documents.get(document);
      if (motion?.version !== version) return undefined;
      const hints = frameHints(motion.model, motion.lines, [start.line, end.line], factsOf(motion).frameRate);
      return hints.map(({ position: { line, character }, label, side }) => {
        const hint = new vscode.InlayHint(new vscode.Position(line, character), label);
        hint.paddingRight = side === 'before';
        hint.paddingLeft = side === 'after';
        return hint;
      });
    },
  };
}
