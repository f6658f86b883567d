import { t } from '@vscode/l10n';
import type { TextRange } from '../../model/textRange';
import {
  type Fold,
  keywords,
  type LanguageSupport,
  type Suggestion,
  type Typing,
  unlistedChannels,
} from '../text/language';
import { quoted } from '../text/phrases';
import type { Lines } from '../text/textModel';
import { opensBlock } from './blocks';
import { bvhFormat } from './header';
import { BVH_CHANNELS } from './channelList';
import { headerEdits } from './patch/headerEdits';
import { BVH_FIXERS } from './fixes/bvhFixes';
import { splitStatements, type Keyword } from './statements';

export const bvhLanguage: LanguageSupport = {
  ...bvhFormat,
  sectionOpening: /^\s*(?:hierarchy|motion)\s*$/i,
  blocks: endSites,
  // `End Site` and `Frame Time:` are one word each, even half typed.
  completion: { word: /(?<=^[\s{}]*)(?:end|frame) +[a-z]*:?|[^\s{},]+/gi, suggest },
  naming: { noun: () => t`joint`, faultOf: faultOfName },
  fixing: { fixers: BVH_FIXERS },
  headerEdits,
};

/** End Sites are no joints, so the source map does not list them. */
function endSites(lines: Lines, headerLineCount: number): Fold[] {
  const folds: Fold[] = [];
  let firstLine = -1;
  for (let line = 0; line < headerLineCount; line++) {
    const text = lines.lineAt(line);
    if (/^\s*end[\s_]*site\b/i.test(text)) firstLine = line;
    if (firstLine < 0 || !text.includes('}')) continue;
    folds.push({ firstLine, lastLine: line });
    firstLine = -1;
  }
  return folds;
}

/** BVH names may hold nearly anything, so the test is whether the line reads back with the name. */
function faultOfName(name: string, lines: Lines, { start, end }: TextRange): string | undefined {
  if (/[{}]/.test(name)) return t`A joint name cannot hold braces.`;
  const text = lines.lineAt(start.line);
  const renamed = text.slice(0, start.character) + name + text.slice(end.character);
  const isKept = splitStatements(renamed, 0).some(
    ({ rest }) => rest.start === start.character && rest.text === name,
  );
  return isKept ? undefined : t`${quoted(name)} would not be read as a name on this line.`;
}

function suggest(typing: Typing): Suggestion[] {
  const { model, line, before } = typing;
  if (model.sourceMap.frameIndexAt(line) >= 0) return [];
  if (before.length === 0) return keywords(keywordsThatFit(typing));
  if (before[0] !== 'channels' || before.length < 2) return [];
  return unlistedChannels(
    BVH_CHANNELS.map(({ name }) => name),
    typing,
  );
}

function keywordsThatFit({ lines, line, word }: Typing): Keyword[] {
  /** The keywords met so far at the top, and then in each open block, its own first. */
  const levels: Keyword[][] = [[]];
  for (let above = 0; above <= line; above++) {
    const text = above < line ? lines.lineAt(above) : lines.lineAt(line).slice(0, word.start);
    for (const statement of splitStatements(text, above)) {
      const { keyword, isMisspelt } = statement;
      if (!keyword || isMisspelt) continue;
      if (keyword === '}' && levels.length > 1) levels.pop();
      else levels[levels.length - 1].push(keyword);
      if (opensBlock(statement)) levels.push([keyword]);
    }
  }
  const met = levels[levels.length - 1];
  const lacking = (...all: Keyword[]): Keyword[] => all.filter((keyword) => !met.includes(keyword));
  if (levels.length > 1) {
    if (met[0] === 'End Site') return lacking('OFFSET');
    return [...lacking('OFFSET', 'CHANNELS'), 'JOINT', ...lacking('End Site')];
  }
  if (met.includes('MOTION')) return lacking('Frames:', 'Frame Time:');
  return met.includes('ROOT') ? ['MOTION', 'ROOT'] : [...lacking('HIERARCHY'), 'ROOT'];
}
