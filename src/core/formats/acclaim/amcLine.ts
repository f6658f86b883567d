import { hasValues, splitCells } from '../text/cells';
import { trimmedWord, withoutComment, type Word } from '../text/words';
import { acclaimWords, type BoneNames } from './boneNames';

export type AmcLine =
  | { readonly kind: 'nothing' }
  | { readonly kind: 'keyword'; readonly words: readonly Word[] }
  /** `number` is NaN for a garbled one, such as `12a`. */
  | { readonly kind: 'frame'; readonly word: Word; readonly number: number }
  /** `jointIndex` is -1 for a name that the skeleton lacks. The values follow the name. */
  | { readonly kind: 'bone'; readonly name: Word; readonly jointIndex: number }
  | { readonly kind: 'text'; readonly word: Word };

export function classifyLine(text: string, names: BoneNames): AmcLine {
  const words = acclaimWords(text.replaceAll(';', ' '));
  if (words.length === 0) return { kind: 'nothing' };
  const [first] = words;
  if (first.text.startsWith(':')) return { kind: 'keyword', words };
  if (words.length === 1 && /^[-+]?\d{1,15}$/.test(first.text))
    return { kind: 'frame', word: first, number: Number(first.text) };
  const { index, name } = names.match(words, 0);
  if (index >= 0) return { kind: 'bone', name, jointIndex: index };
  if (words.length === 1 && /^(?:begin|end)$/i.test(first.text)) return { kind: 'keyword', words };
  if (words.length === 1 && /^\d/.test(first.text)) return { kind: 'frame', word: first, number: NaN };

  const firstValue = words.findIndex((word, at) => at > 0 && hasValues(splitCells(word.text, 0, 1)));
  if (firstValue < 0 || /^[-+.\d]/.test(first.text))
    return { kind: 'text', word: trimmedWord(withoutComment(text)) };
  return { kind: 'bone', name: trimmedWord(text, first.start, words[firstValue - 1].end), jointIndex: -1 };
}
