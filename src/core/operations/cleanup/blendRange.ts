import { t } from '@vscode/l10n';
import * as z from 'zod/mini';
import { framesText } from '../../analysis/quality/finding';
import { listed, nameIn } from '../../formats/text/phrases';
import { interpolateAngle } from '../../model/angles';
import type { Change } from '../../model/change';
import { columnsOf } from '../../model/channels';
import { chosenPoints } from '../../model/chosen';
import type { SkeletonClip } from '../../model/clip';
import { frameClockOf, tickAt } from '../../model/frameClock';
import type { FrameSpan } from '../../model/frames';
import { interpolateJoint } from '../../model/interpolate';
import type { MarkerTrial } from '../../model/markerTrial';
import { Refusal } from '../../model/refusal';
import { AXES } from '../../model/skeleton';
import { ANY_CLIP, defineOperation } from '../operation';
import { FRAME_RANGE, type FrameRange, framesField, indicesField } from '../parameters';
import { askScope } from '../prompts';
import { framesWithin } from '../requirements';
import { editSamples, pointTurn, setComputed, Tracks } from '../samples';
import { copyOf } from '../skeleton/rebuild';

/** The frames to replace, and those on either side of them. At an end of the clip, the other side is both. */
interface BlendSpan extends FrameSpan {
  readonly from: number;
  readonly to: number;
}

function blendJoints(
  clip: SkeletonClip,
  joints: readonly number[],
  { start, end, from, to }: BlendSpan,
): Change {
  const { skeleton, values } = clip;
  const { columnCount } = skeleton;
  const out = { ...copyOf(clip), held: clip.held?.slice() };
  const clock = frameClockOf(clip);
  const [fromTick, toTick] = [tickAt(clock, from), tickAt(clock, to)];
  const ends = { values, fromStart: from * columnCount, toStart: to * columnCount };
  for (const joint of joints.map((index) => skeleton.joints[index])) {
    const given = columnsOf(joint).filter(
      (column) => !clip.held?.[ends.fromStart + column] || !clip.held[ends.toStart + column],
    );
    for (let frame = start; frame < end; frame++) {
      const fraction = from === to ? 0 : (tickAt(clock, frame) - fromTick) / (toTick - fromTick);
      interpolateJoint(skeleton, joint, { ...ends, fraction }, out.values, frame * columnCount);
      if (out.held) for (const column of given) out.held[frame * columnCount + column] = 0;
    }
  }
  return { clip: out, fillsGaps: true };
}

function blendMarkers(
  trial: MarkerTrial,
  points: readonly number[],
  { start, end, from, to }: BlendSpan,
): Change {
  return editSamples(trial, (store) => {
    const tracks = new Tracks(store.trial);
    const unseen: string[] = [];
    for (const point of points) {
      if (!tracks.has(from, point) || !tracks.has(to, point)) {
        unseen.push(nameIn(trial.points, point));
        continue;
      }
      const fullTurn = pointTurn(trial.points[point]);
      const [a, b] = [tracks.position(from, point), tracks.position(to, point)];
      for (let frame = start; frame < end; frame++) {
        const share = from === to ? 0 : (frame - from) / (to - from);
        const position = AXES.map((axis) =>
          fullTurn
            ? interpolateAngle(a[axis], b[axis], share, fullTurn)
            : a[axis] + (b[axis] - a[axis]) * share,
        );
        setComputed(store, frame, point, position);
      }
    }
    return unseen.length > 0
      ? [t`Markers that are missing at an end are left as they are: ${listed(unseen)}.`]
      : [];
  });
}

export const blendRange = defineOperation({
  id: 'blendRange',
  command: 'mocap.blendRange',
  title: () => t`Replace Range by a Blend…`,
  description: () => t`Bridge the marked frames from their ends`,
  reference:
    'Replaces `frames` by an even blend from the frame before them to the frame after, rotations by the shortest arc. ' +
    'At an end of the clip, the other side is held. It covers `points`, by default every marker or joint.',
  accepts: ANY_CLIP,
  isPreviewed: true,
  params: z.object({ frames: framesField, points: z.optional(indicesField) }),
  flags: [
    {
      usage: '--blend-range <a:b>',
      help: 'replace frames A to B, counted from 0, B excluded, by a blend of their neighbours; may be repeated',
      term: FRAME_RANGE,
      repeats: true,
      showsIn: ['positions'],
      needsMotion: true,
    },
  ],
  fromFlags: (flags: { blendRange?: FrameRange[] }) => (flags.blendRange ?? []).map((frames) => ({ frames })),
  async ask(prompts) {
    const { frames } = prompts.selection;
    if (!frames)
      throw new Refusal(
        'operation',
        t`Mark a range in the viewer, or select its frames in the text, to blend it.`,
      );
    return { frames, ...(await askScope(prompts, t`What to blend`)) };
  },
  apply(clip, params) {
    const points = chosenPoints(clip, params.points);
    const { start, end } = framesWithin(clip, params.frames);
    if (end - start === clip.frameCount)
      throw new Refusal('bad-request', t`The range is the whole clip, so it has no ends to blend.`);
    const range = {
      start,
      end,
      from: start > 0 ? start - 1 : end,
      to: end < clip.frameCount ? end : start - 1,
    };
    const change =
      clip.kind === 'skeleton' ? blendJoints(clip, points, range) : blendMarkers(clip, points, range);
    const done = change.clip === clip ? [] : [t`Replaced ${framesText(clip, range)} by a blend.`];
    return { ...change, notes: [...(change.notes ?? []), ...done] };
  },
});
