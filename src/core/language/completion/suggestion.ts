import type { Lines, TextModel } from '../../formats/text/textModel';
import type { Word } from '../../formats/text/words';

export interface Suggestion {
  readonly kind: 'keyword' | 'channel' | 'bone';
  readonly text: string;
  readonly detail?: string;
}

/** The word that is being typed, and its place. */
export interface Typing {
  readonly model: TextModel;
  readonly lines: Lines;
  readonly line: number;
  /** Empty, at the cursor, if no word is begun. */
  readonly word: Word;
  /** The line's other words, in lower case. */
  readonly before: readonly string[];
  readonly after: readonly string[];
}

export function keywords(texts: readonly string[]): Suggestion[] {
  return texts.map((text) => ({ kind: 'keyword', text }));
}

/** The channels that the line does not list yet. */
export function unlistedChannels(names: readonly string[], { before, after }: Typing): Suggestion[] {
  const listed = new Set([...before, ...after]);
  return names.filter((name) => !listed.has(name.toLowerCase())).map((text) => ({ kind: 'channel', text }));
}
