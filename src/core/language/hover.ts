import { t } from '@vscode/l10n';
import { listed } from '../formats/text/phrases';
import type { Lines, TextModel } from '../formats/text/textModel';
import { frameNumberOf, type SkeletonClip } from '../model/clip';
import { createPose, namedPosition, solvePose } from '../model/kinematics';
import type { Channel, Joint, Skeleton } from '../model/skeleton';
import type { TextPosition, TextRange } from '../model/textRange';
import {
  type ClipFacts,
  lengthText,
  rateText,
  secondsText,
  shownName,
  standingOf,
  valueText,
  vectorText,
} from './wording';

type Row = readonly [label: string, value: string];

/** Every string is plain text. */
export interface HoverCard {
  readonly range: TextRange;
  readonly title: string;
  readonly subtitle?: string;
  readonly rows: readonly Row[];
}

const MAX_LISTED = 12;

/** Describes the joint, channel, value or frame number at a position. */
export function hoverAt(
  { clip, sourceMap, writtenValues }: TextModel,
  lines: Lines,
  position: TextPosition,
  facts: ClipFacts,
): HoverCard | undefined {
  const { token, jointIndex = -1, channelIndex = -1, frameIndex } = sourceMap.locate(lines, position);
  if (!token) return undefined;
  const { range, kind } = token;
  const { skeleton } = clip;
  const inFrame = frameIndex !== undefined && frameIndex < clip.frameCount;

  if (kind === 'frame') {
    if (!inFrame) return undefined;
    return {
      range,
      title: t`Frame ${frameNumberOf(clip, frameIndex)}`,
      rows: timeRows(clip, frameIndex, facts),
    };
  }
  const joint: Joint | undefined = skeleton.joints[jointIndex];
  if (!joint) return undefined;
  const title = shownName(joint);
  const poseRows = inFrame
    ? [...timeRows(clip, frameIndex, facts), worldRow(clip, frameIndex, jointIndex, facts)]
    : [];
  if (kind === 'joint') {
    const held = inFrame ? heldRows(clip, frameIndex, joint, joint.channels.keys()) : [];
    return { range, title, rows: [...jointRows(skeleton, jointIndex, facts), ...poseRows, ...held] };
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
      range,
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
  return { range, title, subtitle, rows };
}

function jointRows(skeleton: Skeleton, jointIndex: number, facts: ClipFacts): Row[] {
  const { joints } = skeleton;
  const { parent, channels, tips, offset } = joints[jointIndex];
  // An ASF name stands for the bone that leaves the joint, a BVH name for the joint where a bone arrives.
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

function timeRows(clip: SkeletonClip, frameIndex: number, { frameRate }: ClipFacts): Row[] {
  const number = frameNumberOf(clip, frameIndex);
  const ordinal = t`${frameIndex + 1} of ${clip.frameCount}`;
  return [
    [t`Frame`, number === frameIndex + 1 ? ordinal : `${number} (${ordinal})`],
    [t`Time`, t`${secondsText(frameIndex, frameRate)} s at ${rateText(frameRate)}`],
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

function unitText({ angleUnit }: Skeleton, { kind }: Channel, facts: ClipFacts): string {
  const length = lengthUnitText(facts);
  return {
    translation: length,
    stretch: length,
    rotation: angleUnit === 'degrees' ? t`degrees` : t`radians`,
    rotationVector: t`radians`,
    quaternion: '',
    quaternionW: '',
    scale: '',
    unknown: '',
  }[kind];
}

function lengthUnitText({ unit }: ClipFacts): string {
  return unit.value.name + standingOf(unit);
}

function limitsText([min, max]: readonly [number, number]): string {
  return t`${valueText(min)} to ${valueText(max)}`;
}

function listText(items: readonly string[]): string {
  return items.length === 0 ? t`none` : listed(items, MAX_LISTED);
}
