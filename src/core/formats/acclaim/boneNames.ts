import { matchWords, withoutComment, type Word } from '../text/words';

/** Parentheses and commas are white space in Acclaim files. */
const WORD = /[^\s(),\p{Cc}]+/gu;

export function acclaimWords(line: string): Word[] {
  return matchWords(withoutComment(line), WORD);
}

export function firstAcclaimWord(line: string): Word | undefined {
  WORD.lastIndex = 0;
  return acclaimWords(WORD.test(line) ? line.slice(0, WORD.lastIndex) : '').at(0);
}

const MAX_WORDS_IN_A_NAME = 8;

/** Finds bones by name: in the same case if there is one, else in any. A name may be several words. */
export class BoneNames {
  readonly longestInWords: number = 1;
  private readonly exact = new Map<string, number>();
  private readonly folded = new Map<string, number>();

  constructor(readonly names: readonly string[]) {
    for (let index = names.length - 1; index >= 0; index--) {
      const words = acclaimWords(names[index]).map(({ text }) => text);
      this.longestInWords = Math.min(MAX_WORDS_IN_A_NAME, Math.max(this.longestInWords, words.length));
      this.exact.set(words.join(' '), index);
      this.folded.set(words.join(' ').toLowerCase(), index);
    }
  }

  /** The longest name that begins at `words[at]`. Where there is none, the index is -1 and it is that one word. */
  match(words: readonly Word[], at: number): { index: number; name: Word; wordCount: number } {
    for (let wordCount = Math.min(this.longestInWords, words.length - at); wordCount > 0; wordCount--) {
      const text = words
        .slice(at, at + wordCount)
        .map((word) => word.text)
        .join(' ');
      const index = this.exact.get(text) ?? this.folded.get(text.toLowerCase());
      const name = { text, start: words[at].start, end: words[at + wordCount - 1].end };
      if (index !== undefined) return { index, name, wordCount };
    }
    return { index: -1, name: words[at], wordCount: 1 };
  }
}
