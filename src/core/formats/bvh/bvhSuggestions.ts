import { opensBlock } from './blocks';
import { BVH_CHANNELS } from './channelList';
import { splitStatements, type Keyword } from './statements';
import {
  keywords,
  unlistedChannels,
  type Suggestion,
  type Typing,
} from '../../language/completion/suggestion';

export function bvhSuggestions(typing: Typing): Suggestion[] {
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
