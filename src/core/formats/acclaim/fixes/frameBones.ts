import { splitCells } from '../../text/cells';
import type { ValueSource } from '../../text/textModel';
import { writeNumber } from '../../text/fixes/estimate';
import type { FixContext, ValueLine } from '../../text/fixes/fix';

/** A bone's line in a frame of an AMC, which is also the pattern for new ones. */
export interface BoneLine {
  readonly jointIndex: number;
  readonly line: number;
  readonly values: ValueSource[];
}

export interface BoneLines {
  /** In text order. */
  readonly bones: readonly BoneLine[];
  /** From a joint's index to its place in `bones`. */
  readonly places: ReadonlyMap<number, number>;
}

export function readFrameBones({ model, lines }: FixContext, frameIndex: number): BoneLines {
  const bones: BoneLine[] = [];
  for (const value of model.sourceMap.valuesOf(lines, frameIndex)) {
    const { jointIndex, range } = value;
    if (bones.at(-1)?.jointIndex !== jointIndex)
      bones.push({ jointIndex, line: range.start.line, values: [] });
    bones[bones.length - 1].values.push(value);
  }
  return { bones, places: new Map(bones.map(({ jointIndex }, place) => [jointIndex, place])) };
}

export function frameBonesOf(context: FixContext, frameIndex: number): BoneLines {
  return context.latest('bones', frameIndex, () => readFrameBones(context, frameIndex));
}

export function boneLineOf({ bones, places }: BoneLines, jointIndex: number): BoneLine | undefined {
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

/** The joints with channels that no line of a frame names. */
export function absentJoints(context: FixContext, frameIndex: number): readonly number[] {
  return context.latest('absent', frameIndex, () => {
    const { model, lines } = context;
    const present = new Set<number | undefined>();
    const [first, last] = model.sourceMap.frameLines(frameIndex);
    for (let line = first; line <= last; line++)
      present.add(model.sourceMap.locate(lines, { line, character: 0 }).jointIndex);
    return model.clip.skeleton.joints.flatMap(({ channels }, index) =>
      channels.length > 0 && !present.has(index) ? [index] : [],
    );
  });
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
