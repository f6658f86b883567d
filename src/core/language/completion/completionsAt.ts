import type { Lines, TextModel } from '../../formats/text/textModel';
import { matchWords, withoutComment } from '../../formats/text/words';
import { lineRange, type TextPosition, type TextRange } from '../../model/textRange';
import { amcSuggestions } from '../../formats/acclaim/amcSuggestions';
import { asfSuggestions } from '../../formats/acclaim/asfSuggestions';
import { bvhSuggestions } from '../../formats/bvh/bvhSuggestions';
import type { Suggestion, Typing } from './suggestion';

export interface Completions {
  /** The word that a suggestion replaces. */
  readonly range: TextRange;
  /** The likeliest first. */
  readonly suggestions: readonly Suggestion[];
}

const SUGGESTERS: Partial<Record<string, (typing: Typing) => Suggestion[]>> = {
  bvh: bvhSuggestions,
  asf: asfSuggestions,
  amc: amcSuggestions,
};
/** `End Site` and `Frame Time:` are one word each, even half typed. */
const BVH_WORD = /(?<=^[\s{}]*)(?:end|frame) +[a-z]*:?|[^\s{},]+/gi;
const ACCLAIM_WORD = /[^\s(),;]+/g;
const BEGINS_NUMBER = /^[-+.\d\u2212]/;
/** No line that takes a suggestion is this long, and rows can be far longer. */
const LONGEST_LINE = 2000;

/** Undefined in a number, in a comment, and wherever else nothing fits. */
export function completionsAt(
  model: TextModel,
  lines: Lines,
  { line, character }: TextPosition,
): Completions | undefined {
  const { format } = model.clip;
  const text = lines.lineAt(line);
  if (text.length > LONGEST_LINE) return undefined;
  const code = withoutComment(text);
  if (character > code.length) return undefined;
  const words = matchWords(code, format === 'bvh' ? BVH_WORD : ACCLAIM_WORD);
  const touched = words.find(({ start, end }) => start <= character && character <= end);
  const word = touched ?? { text: '', start: character, end: character };
  if (BEGINS_NUMBER.test(word.text)) return undefined;
  const others = words.filter((other) => other !== touched);
  const before = others.filter(({ start }) => start < character).map((other) => other.text.toLowerCase());
  const after = others.slice(before.length).map((other) => other.text.toLowerCase());
  const suggestions = SUGGESTERS[format]?.({ model, lines, line, word, before, after }) ?? [];
  return suggestions.length > 0 ? { range: lineRange(line, word.start, word.end), suggestions } : undefined;
}
