import type { Lines, ReadOptions, TextFormat, TextModel } from './textModel';

/** Reads a text that is already one string. */
export function readText(format: TextFormat, text: string, options: ReadOptions = {}): TextModel {
  const reader = format.createReader({ sizeHint: text.length, ...options });
  reader.push(text);
  return reader.finish();
}

export function linesOf(text: string): Lines {
  const lines = text.split(/\r\n|\r|\n/);
  return { lineCount: lines.length, lineAt: (line) => lines[line] };
}
