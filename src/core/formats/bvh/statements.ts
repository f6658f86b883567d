import { t } from '@vscode/l10n';
import { LimitExceeded, TEXT_LIMITS } from '../text/limits';
import { nearestName } from '../text/nearestName';
import { matchWords, trimmedWord, withoutComment, type Word } from '../text/words';

const KEYWORDS = [
  'HIERARCHY',
  'ROOT',
  'JOINT',
  'End Site',
  'OFFSET',
  'CHANNELS',
  'MOTION',
  'Frames:',
  'Frame Time:',
] as const;

export type Keyword = (typeof KEYWORDS)[number] | '{' | '}';

/** A keyword with what follows it, up to the next keyword or the end of the line. */
export interface Statement {
  /** Undefined for text that begins with none. */
  readonly keyword: Keyword | undefined;
  readonly isMisspelt: boolean;
  readonly line: number;
  /** The keyword as written. */
  readonly head: Word;
  readonly rest: Word;
  /** Whether just white space stands before it on its line, so that its column is an indent. */
  readonly startsLine: boolean;
}

const bare = (keyword: string): string => keyword.replace(/[\s_:]/g, '').toLowerCase();
const BARE_KEYWORDS = KEYWORDS.map(bare);
const HEAD = /^(?:end[\s_]*site\b|frame[\s_]*time\s*:?|frames\s*:|(?:end|frame)\s+[a-z]+:?|[^\s:]+:?)/i;
const TAKES_NAME = /^(?:root|joint)\s/i;
const INNER_KEYWORD = /(?<=\s)(?=(?:offset|channels|joint|end\s+site|frame\s+time)\b)/i;

/** A brace, or the text between two. One that follows an undecoded byte is the second half of a Shift-JIS, GBK or Big5 letter. */
const STRETCH = /[{}]|[^{}]+(?:(?<=\uFFFD)[{}][^{}]*)*/g;

function exactKeyword(text: string): Keyword | undefined {
  return KEYWORDS.find((keyword) => keyword === text) ?? KEYWORDS[BARE_KEYWORDS.indexOf(bare(text))];
}

function closeKeyword(text: string): Keyword | undefined {
  const nearest = nearestName(bare(text), BARE_KEYWORDS);
  return nearest?.isClose ? KEYWORDS[nearest.index] : undefined;
}

function toStatement(part: Word, line: number, startsLine: boolean): Statement {
  const head = trimmedWord(part.text, 0, HEAD.exec(part.text)?.[0].length);
  const rest = trimmedWord(part.text, head.end);
  const shifted = ({ text, start, end }: Word): Word => ({
    text,
    start: part.start + start,
    end: part.start + end,
  });
  const exact = part.text === '{' || part.text === '}' ? part.text : exactKeyword(head.text);
  const keyword = exact ?? closeKeyword(head.text);
  return {
    keyword,
    isMisspelt: keyword !== exact,
    line,
    head: shifted(head),
    rest: shifted(rest),
    startsLine,
  };
}

/** Most files have one statement on a line, but braces and other keywords may share it. */
export function splitStatements(text: string, line: number): Statement[] {
  // A name may hold a `#`, as in `JOINT Bone #2`; padding and a DOS end-of-file mark are white space.
  const content = (TAKES_NAME.test(text.trimStart()) ? text : withoutComment(text)).replace(/\p{Cc}/gu, ' ');
  const statements: Statement[] = [];
  for (const { text: stretch, start } of matchWords(content, STRETCH)) {
    let at = start;
    for (let rest = stretch; rest.trim() !== '';) {
      const lead = rest.length - rest.trimStart().length + 1;
      const next = TAKES_NAME.test(rest.trimStart()) ? -1 : rest.slice(lead).search(INNER_KEYWORD);
      const length = next < 0 ? rest.length : lead + next;
      const part = trimmedWord(content, at, at + length);
      if (/^(?:#|\/\/)/.test(part.text)) return statements;
      statements.push(toStatement(part, line, statements.length === 0));
      if (statements.length > TEXT_LIMITS.channels)
        throw new LimitExceeded(TEXT_LIMITS.channels, t`keywords on a line`);
      at += length;
      rest = rest.slice(length);
    }
  }
  return statements;
}
