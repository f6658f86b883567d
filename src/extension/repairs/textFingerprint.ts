import * as vscode from 'vscode';
import { spreadIndices } from '../../core/model/frames';
import { digestOf } from '../../platform/digest';

const SAMPLED_LINES = 1000;
const SAMPLED_CHARACTERS = 100;

/**
 * Tells the text before a repair from the texts after it. It is taken within a change event, which cannot
 * pause, so it covers the length, a line that the repair changes, and the starts of lines spread over the rest.
 */
export function fingerprintOf(document: vscode.TextDocument, changedLine: number): string {
  const { lineCount } = document;
  const parts = [
    lineCount,
    document.offsetAt(new vscode.Position(lineCount, 0)),
    document.lineAt(Math.min(changedLine, lineCount - 1)).text,
    ...spreadIndices(lineCount, SAMPLED_LINES).map((line) =>
      document.lineAt(line).text.slice(0, SAMPLED_CHARACTERS),
    ),
  ];
  return digestOf(new TextEncoder().encode(parts.join('\n')));
}
