import { t } from '@vscode/l10n';
import type { Finding } from '../formats/text/findings';
import { listed, quoted } from '../formats/text/phrases';
import { deleteLines, insertBelow } from '../formats/text/spanEdits';
import type { ValueSource } from '../formats/text/textModel';
import type { TextEdit } from '../model/textEdit';
import { estimateJoint, writeNumber } from './estimate';
import { type Fix, type Fixers, wholeFile } from './fix';
import type { FixContext } from './fixContext';
import { respell } from './spellingFixes';

/** A bone's line in a frame, as the pattern for new ones. */
export interface BoneLine {
  readonly jointIndex: number;
  readonly line: number;
  readonly values: ValueSource[];
}

export function boneLinesOf({ model, lines }: FixContext, frameIndex: number): BoneLine[] {
  const bones: BoneLine[] = [];
  for (const value of model.sourceMap.valuesOf(lines, frameIndex)) {
    const { jointIndex, range } = value;
    if (bones.at(-1)?.jointIndex !== jointIndex)
      bones.push({ jointIndex, line: range.start.line, values: [] });
    bones[bones.length - 1].values.push(value);
  }
  return bones;
}

/** The pattern's name and spacing, with new values, given per channel. */
export function writeBoneLine(context: FixContext, pattern: BoneLine, values: readonly number[]): string {
  const text = context.lines.lineAt(pattern.line);
  let [written, copied] = ['', 0];
  for (const { channelIndex, range } of pattern.values) {
    const between = text.slice(copied, range.start.character) || ' ';
    written += between + writeNumber(context, values[channelIndex]);
    copied = range.end.character;
  }
  return written + (/^[\s),;]*/.exec(text.slice(copied))?.[0].trimEnd() ?? '');
}

function absentJoints(context: FixContext, frameIndex: number): number[] {
  const { model, lines } = context;
  const present = new Set<number | undefined>();
  const [first, last] = model.sourceMap.frameLines(frameIndex);
  for (let line = first; line <= last; line++)
    present.add(model.sourceMap.locate(lines, { line, character: 0 }).jointIndex);
  return model.clip.skeleton.joints.flatMap(({ channels }, index) =>
    channels.length > 0 && !present.has(index) ? [index] : [],
  );
}

/** The lines of the first frame that has all of a bone's values, and the bone's place among them. */
function patternFor(context: FixContext, jointIndex: number): { bones: BoneLine[]; at: number } | undefined {
  return context.once(`pattern ${jointIndex}`, () => {
    const { skeleton, held, frameCount } = context.model.clip;
    const { firstColumn, channels } = skeleton.joints[jointIndex];
    for (let frame = 0; frame < frameCount; frame++) {
      if (channels.some((_, i) => held?.[frame * skeleton.columnCount + firstColumn + i])) continue;
      const bones = boneLinesOf(context, frame);
      return { bones, at: bones.findIndex((bone) => bone.jointIndex === jointIndex) };
    }
    return undefined;
  });
}

function renameToAbsent(finding: Finding, context: FixContext): Fix[] {
  const { joints } = context.model.clip.skeleton;
  const absent = absentJoints(context, context.frameIndexOf(finding)).map((index) => joints[index].name);
  return respell(finding, context.textOf(finding), absent);
}

function removeLine({ line }: Finding, { lines }: FixContext, doubt?: string): Fix {
  return {
    method: 'removeLine',
    title: t`Remove this line`,
    titleForAll: t`Remove all such lines`,
    edits: [deleteLines(lines, line)],
    doubt,
  };
}

function correctRepeat(finding: Finding, context: FixContext): Fix[] {
  const { model, lines } = context;
  const frameIndex = context.frameIndexOf(finding);
  const text = lines.lineAt(finding.line).trim();
  const isCopy = boneLinesOf(context, frameIndex).some(({ line }) => lines.lineAt(line).trim() === text);
  const renames = (model.clip.held ? renameToAbsent(finding, context) : []).map((fix) => ({
    ...fix,
    doubt: 'either line may be the misnamed one',
  }));
  if (isCopy && renames.length === 0) return [removeLine(finding, context)];
  return [...renames, removeLine(finding, context, 'either line may be the right one')];
}

/** A last frame that begins like the one before it and then stops is where the file was cut. */
function dropCutFrame(frameIndex: number, context: FixContext): Fix[] {
  const { clip, sourceMap } = context.model;
  if (frameIndex === 0 || frameIndex < clip.frameCount - 1) return [];
  const [before, bones] = [boneLinesOf(context, frameIndex - 1), boneLinesOf(context, frameIndex)];
  if (bones.length >= before.length || bones.some((bone, i) => bone.jointIndex !== before[i].jointIndex))
    return [];
  const title = t`Remove the incomplete last frame`;
  const [first, last] = sourceMap.frameLines(frameIndex);
  const hasStrays = context.findingsOf('unknown-bone').some(({ line }) => line > first);
  const doubt = hasStrays ? 'the frame has lines that name no bone' : undefined;
  return [{ ...wholeFile('dropLastFrame', title), edits: [deleteLines(context.lines, first, last)], doubt }];
}

function addBones(finding: Finding, context: FixContext): Fix[] {
  const frameIndex = context.frameIndexOf(finding);
  const present = new Map(boneLinesOf(context, frameIndex).map(({ jointIndex, line }) => [jointIndex, line]));
  const hasStrays = context
    .once('stray frames', () => {
      const strays = [...context.findingsOf('unknown-bone'), ...context.findingsOf('repeated-bone')];
      return new Set(
        [...strays, ...context.findingsOf('unexpected-text')].map((f) => context.frameIndexOf(f)),
      );
    })
    .has(frameIndex);
  let doubt = hasStrays ? 'another line of the frame may hold these values' : undefined;
  const added: { at: number; name: string; edit: TextEdit }[] = [];
  for (const jointIndex of absentJoints(context, frameIndex)) {
    const pattern = patternFor(context, jointIndex);
    const estimate = estimateJoint(context, frameIndex, jointIndex);
    if (!pattern || !estimate) continue;
    doubt ??= estimate.doubt;
    const { bones, at } = pattern;
    const above = bones.findLast((bone, index) => index < at && present.has(bone.jointIndex));
    const line = (above && present.get(above.jointIndex)) ?? finding.line;
    const edit = insertBelow(context.lines, line, [writeBoneLine(context, bones[at], estimate.values)]);
    added.push({ at, name: quoted(context.model.clip.skeleton.joints[jointIndex].name), edit });
  }
  const fixes = dropCutFrame(frameIndex, context);
  if (added.length === 0) return fixes;
  added.sort((a, b) => a.at - b.at);
  const title = t`Add ${listed(added.map(({ name }) => name))} by interpolation`;
  const edits = added.map(({ edit }) => edit);
  return [
    ...fixes,
    { method: 'interpolate', title, titleForAll: t`Add all missing bones by interpolation`, edits, doubt },
  ];
}

export const AMC_BONE_FIXERS: Fixers = {
  'unknown-bone': (finding, context) => [
    ...renameToAbsent(finding, context),
    removeLine(finding, context, 'the skeleton may be the wrong one'),
  ],
  'repeated-bone': correctRepeat,
  'missing-bone': addBones,
  'values-without-dof': (finding, context) => [removeLine(finding, context, 'the ASF may lack a dof line')],
};
