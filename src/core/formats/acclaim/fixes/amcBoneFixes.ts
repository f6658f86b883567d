import { t } from '@vscode/l10n';
import { groupBy } from '../../../model/groupBy';
import type { TextEdit } from '../../../model/textEdit';
import { splitCells } from '../../text/cells';
import { type Finding, MAX_FINDINGS_PER_CODE } from '../../text/findings';
import { estimateJoint, writeNumber } from '../../text/fixes/estimate';
import { type Fix, type FixContext, type Fixers, INVENTS_VALUES, type ValueLine } from '../../text/fixes/fix';
import { respell } from '../../text/fixes/spellingFixes';
import { UNKNOWN_LENGTH } from '../../text/fixes/valueFixes';
import { listed, quoted } from '../../text/phrases';
import { deleteLines, insertBelow } from '../../text/spanEdits';
import { type JointRun, jointRunsOf } from '../../text/textModel';
import { absentJointsIn } from '../amcMap';

/** A bone's line in a frame of an AMC, which is also the pattern for new ones. */
interface BoneLine extends JointRun {
  readonly line: number;
}

interface BoneLines {
  /** In text order. */
  readonly bones: readonly BoneLine[];
  /** From a joint's index to its place in `bones`. */
  readonly places: ReadonlyMap<number, number>;
}

function readFrameBones({ model, lines }: FixContext, frameIndex: number): BoneLines {
  const runs = jointRunsOf(model.sourceMap.valuesOf(lines, frameIndex));
  const bones = runs.map((run) => ({ ...run, line: run.values[0].range.start.line }));
  return { bones, places: new Map(bones.map(({ jointIndex }, place) => [jointIndex, place])) };
}

export function frameBonesOf(context: FixContext, frameIndex: number): BoneLines {
  return context.latest('bones', frameIndex, () => readFrameBones(context, frameIndex));
}

function boneLineOf({ bones, places }: BoneLines, jointIndex: number): BoneLine | undefined {
  return bones[places.get(jointIndex) ?? -1];
}

export function readBoneValues(context: FixContext, line: number, frameIndex: number): ValueLine | undefined {
  const { model, lines } = context;
  const text = lines.lineAt(line);
  const { jointIndex, token } = model.sourceMap.locate(lines, { line, character: text.search(/[^\s(),;]/) });
  if (jointIndex === undefined || !token) return undefined;
  // An AMC may give a bone's values in another order than that of its channels.
  const bone = boneLineOf(frameBonesOf(context, frameIndex), jointIndex);
  const written = bone?.line === line ? bone.values : [];
  const absent = model.clip.skeleton.joints[jointIndex].channels
    .map((_, channelIndex) => ({ jointIndex, channelIndex }))
    .filter((a) => !written.some((b) => a.channelIndex === b.channelIndex));
  const channels = [...written, ...absent];
  return { text, channels, cells: splitCells(text, token.range.end.character, channels.length) };
}

function absentJoints(context: FixContext, frameIndex: number): readonly number[] {
  const { model, lines } = context;
  return context.latest('absent', frameIndex, () =>
    absentJointsIn(model.clip.skeleton, model.sourceMap, lines, frameIndex),
  );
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

/** The first frame that has all of a bone's values. */
function patternFor(context: FixContext, jointIndex: number): BoneLines | undefined {
  return context.once(`pattern ${jointIndex}`, () => {
    const { skeleton, held, frameCount } = context.model.clip;
    const { firstColumn, channels } = skeleton.joints[jointIndex];
    for (let frame = 0; frame < frameCount; frame++) {
      if (channels.some((_, i) => held?.[frame * skeleton.columnCount + firstColumn + i])) continue;
      return context.once(`pattern frame ${frame}`, () => readFrameBones(context, frame));
    }
    return undefined;
  });
}

/** For each place in a pattern, the line in a frame of the nearest bone up to there that the frame has. */
function linesToFollow({ bones }: BoneLines, frame: BoneLines, firstLine: number): number[] {
  let line = firstLine;
  return bones.map(({ jointIndex }) => (line = boneLineOf(frame, jointIndex)?.line ?? line));
}

function renameToAbsent(finding: Finding, context: FixContext): Fix[] {
  const { joints } = context.model.clip.skeleton;
  const frameIndex = context.frameIndexOf(finding);
  const names = context.latest('absent names', frameIndex, () =>
    absentJoints(context, frameIndex).map((index) => joints[index].name),
  );
  return respell(finding, context, names);
}

/** A typo is rarer than the right name. Any other name is a bone of the skeleton that the motion was made for. */
function correctUnknown(finding: Finding, context: FixContext): Fix[] {
  const byName = context.once('unknown names', () =>
    groupBy(context.findingsOf('unknown-bone'), ({ cause }) => cause),
  );
  const wrongCount = byName.get(finding.cause)?.length ?? 0;
  // Findings stop at a cap, and the name may go on past it.
  const isCounted = context.findingsOf('unknown-bone').length < MAX_FINDINGS_PER_CODE;
  return renameToAbsent(finding, context).map((fix) => {
    const isTypo = isCounted && wrongCount <= framesNaming(context, fix.choice);
    return isTypo ? fix : { ...fix, doubt: 'the motion may be made for another skeleton' };
  });
}

function framesNaming(context: FixContext, name = ''): number {
  return context.once(`frames naming ${name}`, () => {
    const { skeleton, held, frameCount } = context.model.clip;
    const column = skeleton.joints.find((joint) => joint.name === name)?.firstColumn ?? 0;
    let count = 0;
    for (let frame = 0; frame < frameCount; frame++)
      if (!held?.[frame * skeleton.columnCount + column]) count++;
    return count;
  });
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
  const texts = context.latest(
    'bone texts',
    frameIndex,
    () => new Set(frameBonesOf(context, frameIndex).bones.map(({ line }) => lines.lineAt(line).trim())),
  );
  const isCopy = texts.has(lines.lineAt(finding.line).trim());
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
  const [before, bones] = [frameIndex - 1, frameIndex].map((index) => frameBonesOf(context, index).bones);
  if (bones.length >= before.length || bones.some((bone, i) => bone.jointIndex !== before[i].jointIndex))
    return [];
  const title = t`Remove the incomplete last frame`;
  const [first, last] = sourceMap.frameLines(frameIndex);
  const hasStrays = context.findingsOf('unknown-bone').some(({ line }) => line > first);
  const doubt = hasStrays ? 'the frame has lines that name no bone' : undefined;
  const edits = [deleteLines(context.lines, first, last)];
  return [{ method: 'dropLastFrame', title, edits, doubt, risk: UNKNOWN_LENGTH }];
}

function addBones(finding: Finding, context: FixContext): Fix[] {
  const frameIndex = context.frameIndexOf(finding);
  const frame = frameBonesOf(context, frameIndex);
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
  const followed = new Map<BoneLines, number[]>();
  for (const jointIndex of absentJoints(context, frameIndex)) {
    const pattern = patternFor(context, jointIndex);
    const estimate = estimateJoint(context, frameIndex, jointIndex);
    const at = pattern?.places.get(jointIndex);
    if (!pattern || at === undefined || !estimate) continue;
    doubt ??= estimate.doubt;
    const lines = followed.get(pattern) ?? linesToFollow(pattern, frame, finding.line);
    followed.set(pattern, lines);
    const edit = insertBelow(context.lines, lines[at], [
      writeBoneLine(context, pattern.bones[at], estimate.values),
    ]);
    added.push({ at, name: quoted(context.model.clip.skeleton.joints[jointIndex].name), edit });
  }
  const fixes = dropCutFrame(frameIndex, context);
  if (added.length === 0) return fixes;
  added.sort((a, b) => a.at - b.at);
  const title = t`Add ${listed(added.map(({ name }) => name))} by interpolation`;
  const edits = added.map(({ edit }) => edit);
  const titleForAll = t`Add all missing bones by interpolation`;
  return [...fixes, { method: 'interpolate', title, titleForAll, edits, doubt, risk: INVENTS_VALUES }];
}

export const AMC_BONE_FIXERS: Fixers = {
  'unknown-bone': (finding, context) => [
    ...correctUnknown(finding, context),
    removeLine(finding, context, 'the skeleton may be the wrong one'),
  ],
  'repeated-bone': correctRepeat,
  'missing-bone': addBones,
  'values-without-dof': (finding, context) => [removeLine(finding, context, 'the ASF may lack a dof line')],
};
