import { t } from '@vscode/l10n';
import * as z from 'zod/mini';
import { placeClip } from '../../analysis/placement/placeClip';
import { longestSpikeFrames, minJump } from '../../analysis/quality/pops';
import { listed, nameIn } from '../../formats/text/phrases';
import { nearestAngle } from '../../model/angles';
import { median } from '../../model/arithmetic';
import type { Change } from '../../model/change';
import { isLength } from '../../model/channels';
import { chosenPoints } from '../../model/chosen';
import type { SkeletonClip } from '../../model/clip';
import type { FrameSpan } from '../../model/frames';
import type { MarkerTrial } from '../../model/markerTrial';
import { AXES } from '../../model/skeleton';
import { ANY_CLIP, defineOperation } from '../operation';
import { framesField, indicesField } from '../parameters';
import { askMarkedFrames, askScope } from '../prompts';
import { framesWithin, requireFrames } from '../requirements';
import { editSamples, setComputed, Tracks } from '../samples';
import { Curves } from '../skeleton/curves';

/** As a share of the least pop that the quality scan reports: 2 cm for a person at 120 fps. */
const POP_SHARE = 0.25;
/** A spike turns a joint by at least these radians, plus what this acceleration (rad/s²) of real motion adds in a frame. */
const MIN_RADIANS = 0.08;
const ANGULAR_ACCELERATION = 80;
/** A spike lies off the path by this many times the path's own second difference around it. */
const CONTRAST = 4;
/** Beside a gap or an end, the path is known from one side alone. */
const END_FACTOR = 2;

/** A marker's coordinates or a joint's curve, with NaN in gaps. Four components are a quaternion. */
interface Signal {
  readonly components: readonly Float64Array[];
  readonly fullTurn?: number;
  /** The least distance of a spike from the path, in the components' own terms. */
  readonly least: number;
}

type Sample = number[];

const distance = (a: Sample, b: Sample): number => Math.hypot(...a.map((value, i) => value - b[i]));
const bend = (a: Sample, b: Sample, c: Sample): number =>
  Math.hypot(...a.map((value, i) => value - 2 * b[i] + c[i]));

/** The sample at a frame, spelt as near to `reference` as its whole turns or its sign allow. NaN outside the signal. */
function sampleAt({ components, fullTurn }: Signal, frame: number, reference?: Sample): Sample {
  const sample = components.map((values) => values[frame] ?? NaN);
  if (!reference) return sample;
  if (fullTurn) return [nearestAngle(sample[0], reference[0], fullTurn)];
  const isFlipped = sample.length === 4 && distance(sample, reference) > Math.SQRT2;
  return isFlipped ? sample.map((value) => -value) : sample;
}

/** The path through the frames from `start` to `end`, if they are a spike: it leaves in one step and is back in one. */
function bridgeOver(signal: Signal, { start, end }: FrameSpan): Sample[] | undefined {
  const anchor = sampleAt(signal, start - 1);
  const [before, after] = [-1, 1].map((way) =>
    [0, 1, 2, 3].map((i) => sampleAt(signal, (way < 0 ? start - 1 : end) + way * i, anchor)),
  );
  const count = end - start;
  const path = Array.from({ length: count }, (_, i) => {
    // The cubic through the two samples on each side, which are at times -1, 0, n and n + 1.
    const [x, n] = [i + 1, count + 1];
    const bow = (x * (x - n)) / ((n + 1) * (n + 2));
    return anchor.map((from, axis) => {
      const slope = (after[0][axis] - from) / n;
      const [entry, exit] = [from - before[1][axis], after[1][axis] - after[0][axis]];
      return from + slope * x + bow * ((slope - entry) * (n + 1 - x) + (exit - slope) * (x + 1));
    });
  });
  const around = [before, after].flatMap(([a, b, c, d]) => [bend(a, b, c), bend(b, c, d)]);
  const roughness = Math.max(
    median(around.filter(Number.isFinite)),
    bend(before[1], before[0], path[0]),
    bend(after[1], after[0], path[count - 1]),
  );
  const offsets = [0, count - 1].map((i) => distance(sampleAt(signal, start + i, path[i]), path[i]));
  return Math.min(...offsets) > Math.max(signal.least, CONTRAST * roughness) ? path : undefined;
}

/** Where a frame beside a gap or an end should be, if it is a spike. The samples that there are lie towards `way`. */
function pathAtEdge(signal: Signal, frame: number, way: 1 | -1): Sample[] | undefined {
  const next = sampleAt(signal, frame + way);
  const [second, third, fourth] = [2, 3, 4].map((i) => sampleAt(signal, frame + way * i, next));
  const expected = next.map((value, axis) => 2 * value - second[axis]);
  const roughness = Math.max(bend(next, second, third), bend(second, third, fourth));
  const offset = distance(sampleAt(signal, frame, next), expected);
  return offset > END_FACTOR * Math.max(signal.least, CONTRAST * roughness) ? [expected] : undefined;
}

/** The frames from `start` on as they should be, if a spike begins there. */
function spikeAt(signal: Signal, start: number, end: number): Sample[] | undefined {
  const { components, least } = signal;
  const has = (frame: number): boolean => Number.isFinite(components[0][frame]);
  if (!has(start)) return undefined;
  if (!has(start - 1)) return pathAtEdge(signal, start, 1);
  if (!has(start + 1)) return pathAtEdge(signal, start, -1);
  // Most frames go on as the two before them do, which is seen without making any array.
  let squares = 0;
  for (const values of components)
    squares += (values[start] - 2 * values[start - 1] + values[start - 2]) ** 2;
  if (!(squares > (least / 2) ** 2)) return undefined;
  for (let last = start + 1; last <= end; last++) {
    const path = bridgeOver(signal, { start, end: last });
    if (path) return path;
  }
  return undefined;
}

interface Search {
  readonly frames: FrameSpan;
  readonly longestFrames: number;
  /** In file units and in radians. */
  readonly leastLength: number;
  readonly leastAngle: number;
}

/** Mends the signal's own components too, so that one spike does not hide the next. Gives their count. */
function removeFrom(
  signal: Signal,
  { frames, longestFrames }: Search,
  write: (frame: number, sample: Sample) => void,
): number {
  let count = 0;
  for (let start = frames.start; start < frames.end; start++) {
    const path = spikeAt(signal, start, Math.min(frames.end, start + longestFrames));
    if (!path) continue;
    count++;
    path.forEach((sample, i) => {
      if (distance(sampleAt(signal, start + i, sample), sample) < signal.least / 2) return;
      signal.components.forEach((values, axis) => (values[start + i] = sample[axis]));
      write(start + i, sample);
    });
  }
  return count;
}

/** `owners` has the joint or point of each spike. */
function spikeNotes(named: readonly { readonly name: string }[], owners: readonly number[]): string[] {
  if (owners.length === 0) return [t`There are no spikes.`];
  const names = listed([...new Set(owners)].map((owner) => nameIn(named, owner)));
  return [t`Spikes removed: ${owners.length}, in ${names}.`];
}

function removeFromJoints(clip: SkeletonClip, joints: readonly number[], search: Search): Change {
  const curves = new Curves(clip);
  const { frames, leastAngle, leastLength } = search;
  const periods = { start: curves.periodOf(frames.start), end: curves.periodOf(frames.end) };
  const owners: number[] = [];
  for (const curve of curves.of(joints)) {
    const { channel, fullTurn } = curve;
    if (channel && !fullTurn && !isLength(channel)) continue;
    // A quaternion moves by half of its angle.
    const least = fullTurn ? (leastAngle * fullTurn) / (2 * Math.PI) : channel ? leastLength : leastAngle / 2;
    const count = removeFrom({ ...curve, least }, { ...search, frames: periods }, (period, sample) =>
      curve.write(period, sample, Math.abs(period - 1)),
    );
    for (let i = 0; i < count; i++) owners.push(curve.joint);
  }
  return {
    ...(owners.length > 0 ? curves.result() : { clip }),
    notes: spikeNotes(clip.skeleton.joints, owners),
  };
}

function removeFromMarkers(trial: MarkerTrial, points: readonly number[], search: Search): Change {
  return editSamples(trial, (store) => {
    const tracks = new Tracks(store.trial);
    const owners = points.flatMap((point) => {
      const components = AXES.map((axis) => tracks.series(point, axis));
      const count = removeFrom({ components, least: search.leastLength }, search, (frame, position) =>
        setComputed(store, frame, point, position),
      );
      return Array.from({ length: count }, () => point);
    });
    return spikeNotes(trial.points, owners);
  });
}

export const removeSpikes = defineOperation({
  id: 'removeSpikes',
  command: 'mocap.removeSpikes',
  title: () => t`Remove Spikes…`,
  description: () => t`Put back what jumps off its path for a moment`,
  reference:
    'Finds where one of `points`, by default every marker or joint, jumps off its path and is back within 0.1 s or three ' +
    'frames. Just those samples are interpolated, rotations as rotations. `frames` limits the search.',
  accepts: ANY_CLIP,
  isPreviewed: true,
  params: z.object({ points: z.optional(indicesField), frames: z.optional(framesField) }),
  flags: [
    {
      usage: '--remove-spikes',
      help: 'put back what jumps off its path for a moment',
      showsIn: ['positions'],
      uses: ['frameRate'],
      needsMotion: true,
    },
  ],
  async ask(prompts) {
    const scope = await askScope(prompts, t`Whose spikes to remove`);
    return { ...scope, frames: await askMarkedFrames(prompts) };
  },
  apply(clip, params, context) {
    requireFrames(clip);
    const points = chosenPoints(clip, params.points);
    const rate = context.frameRate();
    const search: Search = {
      frames: framesWithin(clip, params.frames),
      longestFrames: longestSpikeFrames(rate),
      leastLength: POP_SHARE * minJump(placeClip(clip).size, 1 / rate),
      leastAngle: MIN_RADIANS + ANGULAR_ACCELERATION / rate ** 2,
    };
    return clip.kind === 'skeleton'
      ? removeFromJoints(clip, points, search)
      : removeFromMarkers(clip, points, search);
  },
});
