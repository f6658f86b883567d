import * as vscode from 'vscode';
import type { LanguageContext } from '../language/languageContext';
import { registerFrameCommands } from './frameCommands';
import { registerFrameHints } from './frameHints';
import { registerPlaceStatus } from './placeStatus';
import { registerRowDecorations } from './rowDecorations';

export function registerRows(language: LanguageContext): vscode.Disposable {
  return vscode.Disposable.from(
    registerFrameCommands(language),
    registerFrameHints(language),
    registerPlaceStatus(language),
    registerRowDecorations(language),
  );
}
