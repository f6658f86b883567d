import { type Cell, splitCells } from '../cells';
import type { Finding } from '../findings';
import { groupBy } from '../../../model/groupBy';
import type { FixContext } from './fixContext';
import { boneLineOf, frameBonesOf } from '../../acclaim/fixes/frameBones';

/** The values of a frame's line. `channels` says what each should stand for, and may be longer or shorter. */
export interface ValueLine {
  readonly text: string;
  readonly cells: readonly Cell[];
  readonly channels: readonly { readonly jointIndex: number; readonly channelIndex: number }[];
}

function readValueLine(context: FixContext, line: number): ValueLine | undefined {
  const { model, lines } = context;
  const { format, skeleton } = model.clip;
  const text = lines.lineAt(line);
  const frameIndex = model.sourceMap.frameIndexAt(line);
  if (frameIndex < 0) return undefined;
  const channelsOf = (jointIndex: number): ValueLine['channels'] =>
    skeleton.joints[jointIndex].channels.map((_, channelIndex) => ({ jointIndex, channelIndex }));
  if (format !== 'amc') {
    const channels = context.once('columns', () => skeleton.joints.flatMap((_, index) => channelsOf(index)));
    return { text, channels, cells: splitCells(text, 0, channels.length) };
  }
  const { jointIndex, token } = model.sourceMap.locate(lines, { line, character: text.search(/[^\s(),;]/) });
  if (jointIndex === undefined || !token) return undefined;
  // An AMC may give a bone's values in another order than that of its channels.
  const bone = boneLineOf(frameBonesOf(context, frameIndex), jointIndex);
  const written = bone?.line === line ? bone.values : [];
  const absent = channelsOf(jointIndex).filter(
    (a) => !written.some((b) => a.channelIndex === b.channelIndex),
  );
  const channels = [...written, ...absent];
  return { text, channels, cells: splitCells(text, token.range.end.character, channels.length) };
}

/** Undefined for a finding outside the frames. */
export function valueLineOf(context: FixContext, { line }: Finding): ValueLine | undefined {
  return context.latest('values', line, () => readValueLine(context, line));
}

/** The cells of a finding's line that a bad token of the same text begins or hides, by index. */
export function cellsLike(context: FixContext, finding: Finding): readonly number[] {
  const byToken = context.latest('bad tokens', finding.line, () => {
    const cells = valueLineOf(context, finding)?.cells ?? [];
    const bad: number[] = [];
    cells.forEach(({ fault, value }, index) => (fault || Number.isNaN(value)) && bad.push(index));
    return groupBy(bad, (index) => (cells[index].fault?.token ?? cells[index]).text);
  });
  return byToken.get(context.textOf(finding)) ?? [];
}
