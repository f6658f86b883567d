import { acclaimWords } from './boneNames';
import { headerLineCountOf } from '../text/textModel';
import { keywords, type Suggestion, type Typing } from '../text/language';

/** A header has one keyword of each group at most. */
const KEYWORD_GROUPS = [
  [':FULLY-SPECIFIED'],
  [':DEGREES', ':RADIANS'],
  [':SAMPLES-PER-SECOND'],
  [':FORCE-ALL-JOINTS-BE-3DOF'],
];

export function amcSuggestions(typing: Typing): Suggestion[] {
  if (typing.before.length > 0) return [];
  const frameIndex = typing.model.sourceMap.frameIndexAt(typing.line);
  if (frameIndex < 0) return headerKeywords(typing);
  return typing.word.text.startsWith(':') ? [] : lackingBones(typing, frameIndex);
}

function headerKeywords({ model, lines, line }: Typing): Suggestion[] {
  const headerLineCount = headerLineCountOf(model, lines);
  const met = new Set<string | undefined>();
  for (let at = 0; at < headerLineCount; at++) {
    if (at !== line) met.add(acclaimWords(lines.lineAt(at)).at(0)?.text.toUpperCase());
  }
  return keywords(KEYWORD_GROUPS.filter((group) => !group.some((keyword) => met.has(keyword))).flat());
}

function lackingBones({ model: { clip, sourceMap }, lines, line }: Typing, frameIndex: number): Suggestion[] {
  if (clip.kind !== 'skeleton') return [];
  const [first, last] = sourceMap.frameLines(frameIndex);
  const present = new Set<number | undefined>();
  for (let at = first; at <= last; at++) {
    if (at !== line) present.add(sourceMap.locate(lines, { line: at, character: 0 }).jointIndex);
  }
  return clip.skeleton.joints
    .filter(({ name, channels }, index) => name !== '' && channels.length > 0 && !present.has(index))
    .map(({ name, channels }) => ({
      kind: 'bone',
      text: name,
      detail: channels.map((channel) => channel.name).join(' '),
    }));
}
