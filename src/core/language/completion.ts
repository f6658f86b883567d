import type { Lines, ParsedText } from '../formats/text/textModel';
import { matchWords, withoutComment } from '../formats/text/words';
import { lineRange, type TextPosition, type TextRange } from '../model/textRange';
import type { LanguageSupport, Suggestion } from '../formats/text/language';

export interface Completions {
  /** The word that a suggestion replaces. */
  readonly range: TextRange;
  /** The likeliest first. */
  readonly suggestions: readonly Suggestion[];
}

const BEGINS_NUMBER = /^[-+.\d\u2212]/;
/** No line that takes a suggestion is this long, and rows can be far longer. */
const LONGEST_LINE = 2000;

/** Undefined in a number, in a comment, and wherever else nothing fits. */
export function completionsAt(
  { completion }: LanguageSupport,
  model: ParsedText,
  lines: Lines,
  { line, character }: TextPosition,
): Completions | undefined {
  const text = lines.lineAt(line);
  if (!completion || text.length > LONGEST_LINE) return undefined;
  const code = withoutComment(text);
  if (character > code.length) return undefined;
  const words = matchWords(code, completion.word);
  const touched = words.find(({ start, end }) => start <= character && character <= end);
  const word = touched ?? { text: '', start: character, end: character };
  if (BEGINS_NUMBER.test(word.text)) return undefined;
  const others = words.filter((other) => other !== touched);
  const before = others.filter(({ start }) => start < character).map((other) => other.text.toLowerCase());
  const after = others.slice(before.length).map((other) => other.text.toLowerCase());
  const suggestions = completion.suggest({ model, lines, line, word, before, after });
  return suggestions.length > 0 ? { range: lineRange(line, word.start, word.end), suggestions } : undefined;
}
