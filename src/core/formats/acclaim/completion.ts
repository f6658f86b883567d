// What can be typed at a place in an AMC or an ASF.
import { rangeContains, type TextRange } from '../../model/textRange';
import { keywords, type Suggestion, type Typing, unlistedChannels } from '../text/language';
import { headerLineCountOf, type Lines } from '../text/textModel';
import { absentJointsIn } from './amcMap';
import { AXIS_ORDERS, DOFS } from './asfBone';
import { ASF_SECTIONS, BONE_KEYWORDS, ROOT_KEYWORDS, UNIT_KEYWORDS } from './asfSections';
import { acclaimWords, firstAcclaimWord } from './boneNames';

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
  return absentJointsIn(clip.skeleton, sourceMap, lines, frameIndex, line)
    .map((index) => clip.skeleton.joints[index])
    .filter(({ name }) => name !== '')
    .map(({ name, channels }) => ({
      kind: 'bone',
      text: name,
      detail: channels.map((channel) => channel.name).join(' '),
    }));
}

const DOF_NAMES = DOFS.map(({ name }) => name);
const ROOT_ORDER = DOFS.filter(({ kind }) => kind !== 'stretch').map(({ name }) => name.toUpperCase());
const FIELDS: Partial<Record<string, readonly string[]>> = {
  ':units': UNIT_KEYWORDS,
  ':root': ROOT_KEYWORDS,
};

export function asfSuggestions(typing: Typing): Suggestion[] {
  const { lines, line, word, before } = typing;
  const heads = Array.from({ length: lines.lineCount }, (_, at) => (at === line ? '' : headOf(lines, at)));
  const sectionLine = heads.findLastIndex((head, at) => at < line && head.startsWith(':'));
  const section = sectionLine < 0 ? '' : heads[sectionLine];
  if (before.length > 0)
    return section === ':hierarchy' ? bones(typing, 'child') : valuesOfField(section, typing);

  const sections = keywords(ASF_SECTIONS.map((name) => `:${name}`).filter((name) => !heads.includes(name)));
  // Prose gets no suggestions.
  if (word.text.startsWith(':') || (section === ':documentation' && word.text === '')) return sections;
  if (section === ':documentation') return [];

  const isBoundary = (head: string): boolean => head === 'begin' || head === 'end' || head.startsWith(':');
  const opening = heads.findLastIndex((head, at) => at < line && isBoundary(head));
  const closing = heads.findIndex((head, at) => at > line && isBoundary(head));
  const met = new Set(heads.slice(opening + 1, closing < 0 ? undefined : closing));
  const lacking = (all: readonly string[]): Suggestion[] => keywords(all.filter((name) => !met.has(name)));
  const isInBlock = heads[opening] === 'begin';
  const end = keywords(heads[closing] === 'end' ? [] : ['end']);
  if (section === ':bonedata' && isInBlock) return [...lacking(BONE_KEYWORDS), ...end];
  if (section === ':hierarchy' && isInBlock) return [...bones(typing, 'parent'), ...end];
  if (section === ':bonedata') return [...keywords(['begin']), ...sections];
  if (section === ':hierarchy') return [...keywords(['begin']), ...bones(typing, 'parent'), ...sections];
  return [...lacking(FIELDS[section] ?? []), ...sections];
}

/** A line's first word in lower case. Some files write `:begin` and `:end`. */
function headOf(lines: Lines, line: number): string {
  const head = firstAcclaimWord(lines.lineAt(line))?.text.toLowerCase() ?? '';
  return head.replace(/^:(?=(?:begin|end)$)/, '');
}

function valuesOfField(section: string, typing: Typing): Suggestion[] {
  const { before } = typing;
  switch (`${section} ${before[0]}`) {
    case ':bonedata dof':
      return unlistedChannels(DOF_NAMES, typing);
    case ':root order':
      return unlistedChannels(ROOT_ORDER, typing);
    case ':bonedata axis':
      return keywords(before.length === 4 ? AXIS_ORDERS : []);
    case ':root axis':
      return keywords(before.length === 1 ? AXIS_ORDERS : []);
    case ':units angle':
      return keywords(before.length === 1 ? ['deg', 'rad'] : []);
    default:
      return [];
  }
}

/** Any bone can be a parent. A child is one that has no parent yet, and is not this line's parent. */
function bones({ model, lines, line, word }: Typing, role: 'parent' | 'child'): Suggestion[] {
  if (model.clip.kind !== 'skeleton') return [];
  const rulesOutChild = (mention: TextRange): boolean => {
    const { start } = mention;
    if (start.line === line) return !rangeContains(mention, { line, character: word.start });
    return /[^\s(),]/.test(lines.lineAt(start.line).slice(0, start.character));
  };
  return model.clip.skeleton.joints
    .filter(
      ({ name, parent }, index) =>
        name !== '' &&
        (role === 'parent' || (parent >= 0 && !model.sourceMap.joints[index].mentions.some(rulesOutChild))),
    )
    .map(({ name }) => ({ kind: 'bone', text: name }));
}
