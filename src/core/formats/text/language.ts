// What a format supplies to become a language. With a reader alone it gets problems, outline, hover, definitions,
// references, row overlays and the preview; the rest is optional.
import type { Steps } from '../../model/slices';
import type { TextEdit } from '../../model/textEdit';
import type { TextRange } from '../../model/textRange';
import type { FixRules } from './fixes/fix';
import type { Lines, ParsedText, TextFormat } from './textModel';
import type { RewriteJob } from './patch/rewriteJob';
import type { Word } from './words';

export interface LanguageSupport extends TextFormat<ParsedText> {
  /** For frames of several lines: matches the line that opens one and holds its number. Else a frame is a row. */
  readonly frameOpening?: RegExp;
  /** Matches the lines that open a part of the file, which folds up to the next such line. */
  readonly sectionOpening?: RegExp;
  /** The blocks of the header that fold and are no joints. */
  readonly blocks?: (lines: Lines, headerLineCount: number) => Fold[];
  readonly completion?: CompletionRules;
  readonly naming?: NameRules;
  readonly fixing?: FixRules;
  /** For a `TextModel` that can be patched: the edits above its frames. Throws `Refusal` if the text cannot hold the clip. */
  readonly headerEdits?: (job: RewriteJob) => TextEdit[];
}

/** The first line stays in view, and those after it up to the last are hidden. */
export interface Fold {
  readonly firstLine: number;
  readonly lastLine: number;
}

export interface NameRules {
  /** What the format calls a joint, translated. */
  noun(): string;
  /** Why this text, or this joint of it, cannot be renamed. */
  refusal?(model: ParsedText, jointIndex?: number): string | undefined;
  /** Why `name` cannot replace the name at `range`, in the text that defines the joint. */
  faultOf?(name: string, lines: Lines, range: TextRange): string | undefined;
  /**
   * For frames that name their joints, read against the skeleton as it is before the rename. Each edit goes to `take`
   * as it is found: there is one per frame, and a second list of them would make the garbage collector's pauses long.
   */
  renameInFrames?(
    model: ParsedText,
    lines: Lines,
    jointIndex: number,
    name: string,
    take: (edit: TextEdit) => void,
  ): Steps<void>;
}

export interface CompletionRules {
  /** A global pattern for the words of a line. */
  readonly word: RegExp;
  /** The likeliest first. */
  suggest(typing: Typing): Suggestion[];
}

export interface Suggestion {
  readonly kind: 'keyword' | 'channel' | 'bone';
  readonly text: string;
  readonly detail?: string;
}

/** The word that is being typed, and its place. */
export interface Typing {
  readonly model: ParsedText;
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
