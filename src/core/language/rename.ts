import { t } from '@vscode/l10n';
import { acclaimWords } from '../formats/acclaim/boneNames';
import { splitStatements } from '../formats/bvh/statements';
import { hasValues, splitCells } from '../formats/text/cells';
import { quoted } from '../formats/text/phrases';
import { type Lines, textIn, type TextModel } from '../formats/text/textModel';
import { Refusal } from '../model/refusal';
import type { Steps } from '../model/slices';
import type { TextEdit } from '../model/textEdit';
import type { TextPosition, TextRange } from '../model/textRange';
import { subjectAt, type SubjectAtCursor } from './definition';
import { referencesInHeader } from './references';

const LINES_PER_STEP = 500;

export interface RenameTarget extends SubjectAtCursor {
  /** As the skeleton spells it. */
  readonly name: string;
}

export function renameTargetAt(model: TextModel, lines: Lines, position: TextPosition): RenameTarget {
  const { format, skeleton } = model.clip;
  if (format === 'expmap') throw new Refusal('rename', t`Exponential maps hold no names.`);
  if (format === 'amc' && skeleton.joints.length === 0)
    throw new Refusal(
      'rename',
      t`This motion has no skeleton. Choose one with "Mocap: Choose Skeleton (ASF)…".`,
    );
  const subject = subjectAt(model, lines, position);
  if (!subject || subject.channelIndex !== undefined)
    throw new Refusal(
      'rename',
      t`Put the cursor on the name of a ${nounOf(model)} that the skeleton defines.`,
    );
  const { name, parent } = skeleton.joints[subject.jointIndex];
  if (format !== 'bvh' && parent < 0) throw new Refusal('rename', t`ASF and AMC fix the name of the root.`);
  if (name === '') throw new Refusal('rename', t`This ${nounOf(model)} has no name yet; type one in place.`);
  return { ...subject, name };
}

/** The edits to the BVH or ASF that defines a joint. */
export function renameInSkeleton(
  model: TextModel,
  lines: Lines,
  jointIndex: number,
  name: string,
): TextEdit[] {
  const { sourceMap, clip } = model;
  if (name === '') throw new Refusal('rename', t`Enter a name.`);
  if (/[\p{Cc}\u2028\u2029]/u.test(name))
    throw new Refusal('rename', t`A name cannot hold tabs, line breaks or other control characters.`);
  if (clip.format === 'bvh') checkJointName(name, lines, sourceMap.joints[jointIndex].nameRange);
  else checkBoneName(name);
  const other = clip.skeleton.joints.findIndex(
    (joint, index) => index !== jointIndex && folded(joint.name) === folded(name),
  );
  if (other >= 0) {
    const { line } = sourceMap.joints[other].nameRange.start;
    const taken = quoted(clip.skeleton.joints[other].name);
    throw new Refusal('rename', t`The ${nounOf(model)} on line ${line + 1} is already named ${taken}.`);
  }
  return referencesInHeader(model, { jointIndex }, true).flatMap((range) => editTo(name, lines, range));
}

/**
 * The edits to an AMC that was read against the skeleton as it is before the rename. Each goes to `take` as it is
 * found: there is one per frame, and a second list of them would make the garbage collector's pauses long.
 */
export function* renameInFrames(
  model: TextModel,
  lines: Lines,
  jointIndex: number,
  name: string,
  take: (edit: TextEdit) => void,
): Steps<void> {
  const { sourceMap, clip } = model;
  if (clip.frameCount === 0) return;
  const [oldWord] = acclaimWords(clip.skeleton.joints[jointIndex].name).map(({ text }) => text);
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
    for (const edit of editTo(name, lines, token.range)) {
      take(edit);
      hasEdits = true;
    }
  }
  // A motion that has just the new name is one that the rename makes fit.
  if (clashLine !== undefined && hasEdits)
    throw new Refusal('rename', t`Line ${clashLine + 1} already has values for ${quoted(name)}.`);
}

function lineBeginningWith(word: string): RegExp {
  const gap = String.raw`[\s(),;\p{Cc}]`;
  return new RegExp(`^(${gap}*)${word.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')}(?:${gap}|$)`, 'iu');
}

function editTo(name: string, lines: Lines, range: TextRange): TextEdit[] {
  return textIn(lines, range) === name ? [] : [{ range, text: name }];
}

function nounOf({ clip }: TextModel): string {
  return clip.format === 'bvh' ? t`joint` : t`bone`;
}

function folded(name: string): string {
  return name.normalize().toLowerCase();
}

/** BVH names may hold nearly anything, so the test is whether the line reads back with the name. */
function checkJointName(name: string, lines: Lines, { start, end }: TextRange): void {
  if (/[{}]/.test(name)) throw new Refusal('rename', t`A joint name cannot hold braces.`);
  const text = lines.lineAt(start.line);
  const renamed = text.slice(0, start.character) + name + text.slice(end.character);
  const isKept = splitStatements(renamed, 0).some(
    ({ rest }) => rest.start === start.character && rest.text === name,
  );
  if (!isKept) throw new Refusal('rename', t`${quoted(name)} would not be read as a name on this line.`);
}

function checkBoneName(name: string): void {
  if (/[\s(),;]/.test(name))
    throw new Refusal(
      'rename',
      t`A bone name is one word, without spaces, commas, semicolons or parentheses.`,
    );
  if (/^(?:[#:]|\/\/)/.test(name))
    throw new Refusal(
      'rename',
      t`A bone name cannot begin with "#", "//" or ":", which open comments and keywords.`,
    );
  if (/^(?:begin|end|root)$/i.test(name))
    throw new Refusal('rename', t`${quoted(name)} is a keyword in ASF.`);
  if (hasValues(splitCells(name, 0, 1)))
    throw new Refusal('rename', t`${quoted(name)} would be read as a value.`);
}
