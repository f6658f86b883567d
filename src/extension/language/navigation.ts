import * as vscode from 'vscode';
import { registerCompletion } from './completion';
import { registerDefinition } from './definition';
import { registerFolding } from './folding';
import type { LanguageContext } from './languageContext';
import { registerReferences } from './references';
import { registerRename } from './rename';

export function registerNavigation(language: LanguageContext): vscode.Disposable {
  const features = [
    registerDefinition,
    registerReferences,
    registerRename,
    registerCompletion,
    registerFolding,
  ];
  return vscode.Disposable.from(...features.map((register) => register(language)));
}
