import { t } from '@vscode/l10n';
import { toDigits } from '../../model/arithmetic';
import { namesOf } from '../../model/positions';
import { Refusal } from '../../model/refusal';
import type { Steps } from '../../model/slices';
import type { TextEdit } from '../../model/textEdit';
import { lineRange } from '../../model/textRange';
import { hasValues, splitCells } from '../text/cells';
import type { LanguageSupport, NameRules } from '../text/language';
import { changesRate, requireSameSkeleton, type RewriteJob } from '../text/patch/rewriteJob';
import { quoted } from '../text/phrases';
import { insertAt } from '../text/spanEdits';
import { headerLineCountOf, type Lines, type ParsedText, textIn } from '../text/textModel';
import { amcFormat } from './amcHeader';
import { asfFormat } from './asfFormat';
import { acclaimWords } from './boneNames';
import { amcSuggestions, asfSuggestions } from './completion';
import { AMC_BONE_FIXERS, readBoneValues } from './fixes/amcBoneFixes';
import { AMC_FRAME_FIXERS } from './fixes/amcFrameFixes';
import { ASF_FIXERS } from './fixes/asfFixes';

const WORD = /[^\s(),;]+/g;
const LINES_PER_STEP = 500;

const BONE_NAMING: NameRules = {
  noun: () => t`bone`,
  refusal: ({ clip }, jointIndex = -1) =>
    clip.kind === 'skeleton' && clip.skeleton.joints[jointIndex]?.parent < 0
      ? t`ASF and AMC fix the name of the root.`
      : undefined,
  faultOf(name) {
    if (/[\s(),;]/.test(name))
      return t`A bone name is one word, without spaces, commas, semicolons or parentheses.`;
    if (/^(?:[#:]|\/\/)/.test(name))
      return t`A bone name cannot begin with "#", "//" or ":", which open comments and keywords.`;
    if (/^(?:begin|end|root)$/i.test(name)) return t`${quoted(name)} is a keyword in ASF.`;
    return hasValues(splitCells(name, 0, 1)) ? t`${quoted(name)} would be read as a value.` : undefined;
  },
};

export const asfLanguage: LanguageSupport = {
  ...asfFormat,
  sectionOpening: /^\s*:(?!begin\b|end\b)/i,
  completion: { word: WORD, suggest: asfSuggestions },
  naming: BONE_NAMING,
  fixing: { fixers: ASF_FIXERS },
};

export const amcLanguage: LanguageSupport = {
  ...amcFormat,
  frameOpening: /^\s*\d+\s*$/,
  completion: { word: WORD, suggest: amcSuggestions },
  naming: {
    ...BONE_NAMING,
    refusal: (model, jointIndex) =>
      namesOf(model.clip).length === 0
        ? t`This motion has no skeleton. Choose one with "Mocap: Choose Skeleton…".`
        : BONE_NAMING.refusal?.(model, jointIndex),
    renameInFrames,
  },
  fixing: { fixers: { ...AMC_BONE_FIXERS, ...AMC_FRAME_FIXERS }, readValueLine: readBoneValues },
  headerEdits(job) {
    requireSameSkeleton(
      job,
      t`This repair changes the skeleton, and an AMC's skeleton lives in its ASF, which other motions share.`,
    );
    return rateEdits(job);
  },
};

/** A new `:SAMPLES-PER-SECOND` goes above the other keywords, as many readers take `:DEGREES` for the last. */
function rateEdits(job: RewriteJob): TextEdit[] {
  if (!changesRate(job)) return [];
  const { model, lines, clip } = job;
  const rate = `${toDigits(clip.frameRate.value, 10)}`;
  const headerLength = headerLineCountOf(model, lines);
  const header = Array.from({ length: headerLength }, (_, line) => lines.lineAt(line));
  const edits = header.flatMap((text, line) => {
    const found = /^(\s*:samples-per-second)(\s*)([^\s#]*)/i.exec(text);
    if (!found) return [];
    const [whole, keyword, gap] = found;
    return { range: lineRange(line, keyword.length, whole.length), text: (gap || ' ') + rate };
  });
  if (edits.length > 0) return edits;
  const firstKeyword = header.findIndex((text) => text.trimStart().startsWith(':'));
  const line = firstKeyword < 0 ? Math.min(headerLength, lines.lineCount - 1) : firstKeyword;
  return [insertAt(line, 0, `:SAMPLES-PER-SECOND ${rate}\n`)];
}

function* renameInFrames(
  model: ParsedText,
  lines: Lines,
  jointIndex: number,
  name: string,
  take: (edit: TextEdit) => void,
): Steps<void> {
  const { sourceMap, clip } = model;
  if (clip.frameCount === 0) return;
  const [oldWord] = acclaimWords(namesOf(clip)[jointIndex]).map(({ text }) => text);
  // Locating every line would cost several times the reading of the file.
  const mayBeOld = lineBeginningWith(oldWord ?? '');
  const mayBeNew = lineBeginningWith(name);
  let hasEdits = false;
  let clashLine: number | undefined;
  for (let line = sourceMap.frameLines(0)[0]; line < lines.lineCount; line++) {
    if (line % LINES_PER_STEP === 0) yield;
    const text = lines.lineAt(line);
    const isNew = mayBeNew.exec(text);
    const match = isNew ?? mayBeOld.exec(text);
    if (!match) continue;
    const { jointIndex: found, token } = sourceMap.locate(lines, { line, character: match[1].length });
    if (isNew && found === undefined) clashLine ??= line;
    if (found !== jointIndex || !token) continue;
    if (textIn(lines, token.range) === name) continue;
    take({ range: token.range, text: name });
    hasEdits = true;
  }
  // A motion that has just the new name is one that the rename makes fit.
  if (clashLine !== undefined && hasEdits)
    throw new Refusal('rename', t`Line ${clashLine + 1} already has values for ${quoted(name)}.`);
}

function lineBeginningWith(word: string): RegExp {
  const gap = String.raw`[\s(),;\p{Cc}]`;
  return new RegExp(`^(${gap}*)${word.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')}(?:${gap}|$)`, 'iu');
}
