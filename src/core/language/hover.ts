import { t } from '@vscode/l10n';
import { listed } from '../formats/text/phrases';
import { isTextModel, type Lines, type MotionPlace, type ParsedText } from '../formats/text/textModel';
import { isLength } from '../model/channels';
import { type Clip, frameNumberOf, type MotionValues, type SkeletonClip } from '../model/clip';
import { createPose, namedPosition, solvePose } from '../model/kinematics';
import type { MarkerTrial, TrialPoint } from '../model/markerTrial';
import type { Channel, Joint, Skeleton } from '../model/skeleton';
import type { TextPosition, TextRange } from '../model/textRange';
import {
  channelNamesOf,
  type ClipFacts,
  lengthText,
  rateText,
  secondsText,
  shownName,
  valueText,
  vectorText,
  withSource,
} from '../model/wording';

type Row = readonly [label: string, value: string];

/** Every string is plain text. */
export interface HoverCard {
  readonly range: TextRange;
  readonly title: string;
  readonly subtitle?: string;
  readonly rows: readonly Row[];
}

type Card = Omit<HoverCard, 'range'>;

const MAX_LISTED = 12;

/** Describes the joint, point, channel, value or frame number at a position. */
export function hoverAt(
  model: ParsedText,
  lines: Lines,
  position: TextPosition,
  facts: ClipFacts,
): HoverCard | undefined {
  const { clip, sourceMap } = model;
  const { token, ...place } = sourceMap.locate(lines, position);
  if (!token) return undefined;
  const { range } = token;
  const frameIndex = (place.frameIndex ?? Infinity) < clip.frameCount ? place.frameIndex : undefined;
  if (token.kind === 'frame') {
    if (frameIndex === undefined) return undefined;
    return {
      range,
      title: t`Frame ${frameNumberOf(clip, frameIndex)}`,
      rows: timeRows(clip, frameIndex, facts),
    };
  }
  const subject = {
    ...place,
    frameIndex,
    channelIndex: token.kind === 'joint' ? undefined : (place.channelIndex ?? -1),
  };
  const card =
    signalCard(clip, subject, facts) ??
    (clip.kind === 'markers'
      ? pointCard(clip, subject, facts)
      : jointCard(clip, isTextModel(model) ? model.writtenValues : clip.values, subject, facts));
  return card && { range, ...card };
}

/** A column of a table. One that is a model's coordinate moves a joint. */
function signalCard(clip: Clip, place: MotionPlace, facts: ClipFacts): Card | undefined {
  const { frameIndex, jointIndex, signalIndex = -1 } = place;
  const { analog } = clip;
  const channel = analog?.channels[signalIndex];
  if (!channel) return undefined;
  const heading = { title: shownName(channel), subtitle: channel.description };
  const unit = channel.unit === 'deg' ? t`degrees` : channel.unit === 'rad' ? t`radians` : channel.unit;
  const moves: Row[] = channel.joint ? [[t`Moves`, shownName({ name: channel.joint })]] : [];
  if (frameIndex === undefined) return { ...heading, rows: [[t`Unit`, unit || t`not stated`], ...moves] };
  const value = analog.read(signalIndex)[frameIndex];
  const rows: Row[] = [
    [t`Value`, Number.isNaN(value) ? t`none: a gap` : `${valueText(value)} ${unit}`.trim()],
    ...moves,
    ...timeRows(clip, frameIndex, facts),
  ];
  if (clip.kind === 'skeleton' && jointIndex !== undefined)
    rows.push(worldRow(clip, frameIndex, jointIndex, facts));
  return { ...heading, rows };
}

function pointCard(
  trial: MarkerTrial,
  { frameIndex, jointIndex = -1, channelIndex }: MotionPlace,
  facts: ClipFacts,
): Card | undefined {
  const point = trial.points[jointIndex] as TrialPoint | undefined;
  if (!point) return undefined;
  const title = shownName(point);
  const subtitle = channelNamesOf(trial, jointIndex)[channelIndex ?? -1];
  // The unit of lengths says nothing about an angle or a force.
  const unit = point.kind === 'marker' ? lengthUnitText(facts) : point.unit;
  if (frameIndex === undefined) {
    const place: Row = [t`Marker`, t`${jointIndex + 1} of ${trial.points.length}`];
    return { title, subtitle, rows: unit ? [place, [t`Unit`, unit]] : [place] };
  }
  const position = trial.readPositions(frameIndex, 1).subarray(jointIndex * 3, jointIndex * 3 + 3);
  const rows: Row[] = position.some(Number.isNaN)
    ? [[t`Value`, t`none: a gap`]]
    : [
        [t`Value`, `${valueText(position[channelIndex ?? 0])} ${unit}`.trim()],
        ['X, Y, Z', `${vectorText(position)} ${unit}`.trim()],
      ];
  return { title, subtitle, rows: [...rows, ...timeRows(trial, frameIndex, facts)] };
}

function jointCard(
  clip: SkeletonClip,
  writtenValues: MotionValues,
  { frameIndex, jointIndex = -1, channelIndex }: MotionPlace,
  facts: ClipFacts,
): Card | undefined {
  const { skeleton } = clip;
  const inFrame = frameIndex !== undefined;
  const joint: Joint | undefined = skeleton.joints[jointIndex];
  if (!joint) return undefined;
  const title = shownName(joint);
  const poseRows = inFrame
    ? [...timeRows(clip, frameIndex, facts), worldRow(clip, frameIndex, jointIndex, facts)]
    : [];
  if (channelIndex === undefined) {
    const held = inFrame ? heldRows(clip, frameIndex, joint, joint.channels.keys()) : [];
    return { title, rows: [...jointRows(skeleton, jointIndex, facts), ...poseRows, ...held] };
  }
  const channel: Channel | undefined = joint.channels[channelIndex];
  if (!channel) return undefined;
  const subtitle = shownName(channel);
  const unit = unitText(skeleton, channel, facts);
  const isStep = clip.hasRootSteps && joint.parent < 0;
  const meaning: Row = [
    t`Channel`,
    meaningOf(channel) + (isStep ? t`, as a step since the previous row` : ''),
  ];
  const limits: Row[] = channel.limits ? [[t`Limits`, limitsText(channel.limits)]] : [];
  if (!inFrame) {
    const place: Row = [t`Place`, t`value ${channelIndex + 1} of the joint's ${joint.channels.length}`];
    return {
      title,
      subtitle,
      rows: [meaning, ...(unit ? [[t`Unit`, unit] as const] : []), place, ...limits],
    };
  }
  const value = writtenValues[frameIndex * skeleton.columnCount + joint.firstColumn + channelIndex];
  const rows: Row[] = [
    [t`Value`, `${valueText(value)} ${unit}`.trim()],
    ...heldRows(clip, frameIndex, joint, [channelIndex]),
    meaning,
    ...limits,
    ...poseRows,
  ];
  return { title, subtitle, rows };
}

function jointRows(skeleton: Skeleton, jointIndex: number, facts: ClipFacts): Row[] {
  const { joints } = skeleton;
  const { parent, channels, tips, offset } = joints[jointIndex];
  // A name stands either for the bone that leaves the joint, or for the joint where a bone arrives.
  const namesBone = skeleton.namedPoint === 'tip' && tips.length > 0;
  const bone = namesBone ? tips[0] : offset;
  const children = joints.filter((joint) => joint.parent === jointIndex);
  const limits = channels.flatMap(({ name, limits }) => (limits ? [`${name} ${limitsText(limits)}`] : []));

  const rows: Row[] = [[t`Offset`, vectorText(bone)]];
  rows.push([t`Length`, `${lengthText(Math.hypot(...bone))} ${lengthUnitText(facts)}`]);
  if (!namesBone && tips.length > 0) rows.push(['End Site', listText(tips.map(vectorText))]);
  rows.push([t`Parent`, parent < 0 ? t`none` : shownName(joints[parent])]);
  rows.push([t`Children`, listText(children.map(shownName))]);
  rows.push([t`Channels`, listText(channels.map(shownName))]);
  if (limits.length > 0) rows.push([t`Limits`, listText(limits)]);
  return rows;
}

function timeRows(clip: Clip, frameIndex: number, { frameRate }: ClipFacts): Row[] {
  const number = frameNumberOf(clip, frameIndex);
  const ordinal = t`${frameIndex + 1} of ${clip.frameCount}`;
  return [
    [t`Frame`, number === frameIndex + 1 ? ordinal : `${number} (${ordinal})`],
    [t`Time`, t`${secondsText(clip, frameIndex, frameRate)} s at ${rateText(frameRate)}`],
  ];
}

function worldRow(clip: SkeletonClip, frameIndex: number, jointIndex: number, facts: ClipFacts): Row {
  const { skeleton, values } = clip;
  const pose = solvePose(skeleton, values, frameIndex * skeleton.columnCount, createPose(skeleton));
  const point = namedPosition(skeleton, pose, jointIndex, new Float64Array(3));
  const atTip = skeleton.namedPoint === 'tip' && skeleton.joints[jointIndex].tips.length > 0;
  return [
    atTip ? t`World position of tip` : t`World position`,
    `${vectorText(point)} ${lengthUnitText(facts)}`,
  ];
}

function heldRows(
  clip: SkeletonClip,
  frameIndex: number,
  joint: Joint,
  channelIndices: Iterable<number>,
): Row[] {
  const start = frameIndex * clip.skeleton.columnCount + joint.firstColumn;
  const held = [...channelIndices].filter((index) => clip.held?.[start + index]);
  if (held.length === 0) return [];
  const names = listText(held.map((index) => shownName(joint.channels[index])));
  const standIn = frameIndex === 0 ? t`the rest pose` : t`the previous frame`;
  return [[t`Held`, t`no usable ${names} here, so ${standIn} stands in`]];
}

function meaningOf({ kind, axis }: Channel): string {
  const name = 'XYZ'[axis];
  return {
    translation: t`translation along ${name}`,
    rotation: t`rotation about ${name}`,
    rotationVector: t`${name} part of a rotation vector`,
    quaternion: t`${name} part of a quaternion`,
    quaternionW: t`W part of a quaternion`,
    scale: t`scale along ${name}`,
    stretch: t`stretch along the bone`,
    unknown: t`unknown; it moves nothing`,
  }[kind];
}

function unitText({ angleUnit }: Skeleton, channel: Channel, facts: ClipFacts): string {
  if (isLength(channel)) return lengthUnitText(facts);
  if (channel.kind === 'rotation') return angleUnit === 'degrees' ? t`degrees` : t`radians`;
  return channel.kind === 'rotationVector' ? t`radians` : '';
}

function lengthUnitText({ unit }: ClipFacts): string {
  return withSource(unit.value.name, unit);
}

function limitsText([min, max]: readonly [number, number]): string {
  return t`${valueText(min)} to ${valueText(max)}`;
}

function listText(items: readonly string[]): string {
  return items.length === 0 ? t`none` : listed(items, MAX_LISTED);
}

/** For text within a line: no emphasis, link, HTML, entity, table cell or bare address survives. */
function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<>|~&$:@]|(?<=www)\./gi, '\\$&');
}

export function hoverMarkdown({ title, subtitle, rows }: HoverCard): string {
  const heading = `**${escapeMarkdown(title)}**${subtitle ? ` · ${escapeMarkdown(subtitle)}` : ''}`;
  const table = rows.map(([label, value]) => `| ${label}&emsp; | ${escapeMarkdown(value)} |`);
  return [heading, '', '| | |', '|:--|:--|', ...table].join('\n');
}
