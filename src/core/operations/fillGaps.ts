import * as z from 'zod/mini';
import { t } from '@vscode/l10n';
import { gapSpans } from '../analysis/gaps';
import { counted, listed, nameIn } from '../formats/text/phrases';
import type { SampleStore } from '../model/change';
import { chosenPoints } from '../model/chosen';
import { type FrameSpan, runsOf } from '../model/frames';
import { Refusal } from '../model/refusal';
import { AXES } from '../model/skeleton';
import { cubicSpline, splineAt } from '../signal/cubicSpline';
import { ANY_CLIP, defineOperation } from './operation';
import { type FrameRange, framesField, indicesField, oneOf, termField, wholeNumber } from './parameters';
import { neighbourFiller } from './points/neighbourFill';
import { askMarkedFrames, askScope } from './prompts';
import { framesWithin } from './requirements';
import { editSamples, pointTurn, setComputed, Tracks, wholeTurns } from './samples';
import { Curves } from './skeleton/curves';

const METHODS = ['spline', 'neighbours'] as const;
type Method = (typeof METHODS)[number];

/** The longest gaps at which 95% of fills stayed within 20 mm, as measured by test/corpus/c3dSamples.test.ts. */
const MAX_GAP_SECONDS = { spline: 0.1, neighbours: 0.5 };
/** Each marker with a gap is compared with every point, to find those that move with it. */
const MAX_NEIGHBOUR_PAIRS = 4_000_000;
/** A knot's pull falls nearly fourfold with each knot between, so further ones change nothing that is stored. */
const KNOTS_A_SIDE = 12;

export function defaultLongestGapFrames(method: Method, frameRate: number): number {
  return Math.max(1, Math.round(MAX_GAP_SECONDS[method] * frameRate));
}

/** A marker's path, or one of a joint's curves. */
interface Series {
  /** The index of the point or joint. */
  readonly owner: number;
  readonly gaps: readonly FrameSpan[];
  /** The values in each frame of a gap, if it can be filled. */
  estimate(gap: FrameSpan): readonly (readonly number[])[] | undefined;
  write(frame: number, values: readonly number[]): void;
}

/** Each of `components` gives NaN in a gap. A gap at either end of the clip gets nothing. */
function splineFill(
  components: readonly ((frame: number) => number)[],
  frameCount: number,
  gap: FrameSpan,
  fullTurn?: number,
): number[][] | undefined {
  if (gap.start === 0 || gap.end === frameCount) return undefined;
  const knotsFrom = (from: number, step: 1 | -1): number[] => {
    const frames: number[] = [];
    for (let frame = from; frame >= 0 && frame < frameCount && frames.length < KNOTS_A_SIDE; frame += step)
      if (Number.isFinite(components[0](frame))) frames.push(frame);
    return frames;
  };
  const knots = [...knotsFrom(gap.start - 1, -1).reverse(), ...knotsFrom(gap.end, 1)];
  const splines = components.map((valueAt) => {
    const values = knots.map(valueAt);
    const turns = wholeTurns(values, fullTurn);
    // An angle goes on in the range that it had before the gap.
    const before = turns[knots.indexOf(gap.start - 1)];
    return cubicSpline(
      knots,
      values.map((value, i) => value + turns[i] - before),
    );
  });
  return Array.from({ length: gap.end - gap.start }, (_, i) =>
    splines.map((spline) => splineAt(spline, gap.start + i)),
  );
}

/** With `metresPerUnit`, they are filled from neighbours. */
function markerSeries(store: SampleStore, points: readonly number[], metresPerUnit?: number): Series[] {
  const { trial } = store;
  const spans = gapSpans(trial);
  const gappedCount = points.filter((point) =>
    spans[point].some(({ frameCount }) => frameCount < trial.frameCount),
  ).length;
  const most = Math.floor(MAX_NEIGHBOUR_PAIRS / trial.points.length);
  if (metresPerUnit && gappedCount > most)
    throw new Refusal(
      'operation',
      t`${gappedCount} markers have gaps. Among ${trial.points.length} points, the limit is ${most} filled from neighbours at a time.`,
    );
  const tracks = new Tracks(trial);
  const fromNeighbours = metresPerUnit ? neighbourFiller(trial, tracks, metresPerUnit) : undefined;
  return points.map((point) => {
    const coordinates = AXES.map((axis) => (frame: number) => tracks.coordinate(frame, point, axis));
    return {
      owner: point,
      gaps: spans[point].map(({ firstIndex, frameCount }) => ({
        start: firstIndex,
        end: firstIndex + frameCount,
      })),
      estimate: (gap) =>
        fromNeighbours
          ? fromNeighbours(point, gap)
          : splineFill(coordinates, trial.frameCount, gap, pointTurn(trial.points[point])),
      write: (frame, position) => setComputed(store, frame, point, position),
    };
  });
}

function* jointSeries(curves: Curves, joints: readonly number[]): Generator<Series> {
  for (const curve of curves.of(joints)) {
    const isMissing = Uint8Array.from(curve.components[0], (value) => Number(Number.isNaN(value)));
    const gaps = Array.from(runsOf(isMissing, 1), ([start, end]) => ({ start, end }));
    const components = curve.components.map((values) => (period: number) => values[period]);
    yield {
      owner: curve.joint,
      gaps,
      estimate: (gap) => splineFill(components, curves.periodCount, gap, curve.fullTurn),
      write: (period, values) => curve.write(period, values),
    };
  }
}

/** Counts the gaps that had one outcome. */
class GapTally {
  private gapCount = 0;
  private sampleCount = 0;
  private readonly owners = new Set<number>();

  constructor(private readonly named: readonly { readonly name: string }[]) {}

  add(owner: number, sampleCount: number): void {
    this.gapCount++;
    this.sampleCount += sampleCount;
    this.owners.add(owner);
  }

  /** A sentence that ends in the markers' or joints' names, or none without gaps. */
  note(sentence: (gaps: string) => string): string[] {
    if (this.gapCount === 0) return [];
    const names = listed([...this.owners].map((owner) => nameIn(this.named, owner)));
    const gaps = `${counted(this.gapCount, 'gap')} (${counted(this.sampleCount, 'sample')})`;
    return [t`${sentence(gaps)}: ${names}.`];
  }
}

interface Filling {
  readonly method: Method;
  readonly named: readonly { readonly name: string }[];
  readonly frameCount: number;
  readonly frames: FrameSpan;
  readonly trustedFrames: number;
  readonly longestGapFrames?: number;
}

/** Gives the notes. A gap that reaches beyond `frames` is measured and estimated whole, and written within them. */
function fill(all: Iterable<Series>, filling: Filling): string[] {
  const { method, frames, trustedFrames, longestGapFrames = trustedFrames } = filling;
  const [filled, doubtful, tooLong, unsupported, neverSeen] = Array.from(
    { length: 5 },
    () => new GapTally(filling.named),
  );
  for (const series of all) {
    for (const gap of series.gaps) {
      const [start, end] = [Math.max(gap.start, frames.start), Math.min(gap.end, frames.end)];
      if (start >= end) continue;
      const length = gap.end - gap.start;
      const excluded =
        length === filling.frameCount ? neverSeen : length > longestGapFrames ? tooLong : undefined;
      const values = excluded ? undefined : series.estimate(gap);
      (excluded ?? (values ? filled : unsupported)).add(series.owner, end - start);
      if (!values) continue;
      if (length > trustedFrames) doubtful.add(series.owner, end - start);
      for (let frame = start; frame < end; frame++) series.write(frame, values[frame - gap.start]);
    }
  }
  const seconds = MAX_GAP_SECONDS[method];
  const limit = counted(longestGapFrames, 'frame');
  // What is left undone comes first, as a narrow place shows just the start.
  const notes = [
    ...tooLong.note((gaps) =>
      filling.longestGapFrames === undefined
        ? t`Did not fill ${gaps} longer than ${limit}, the default limit of ${seconds} s`
        : t`Did not fill ${gaps} longer than ${limit}`,
    ),
    ...unsupported.note((gaps) =>
      method === 'spline'
        ? t`Did not fill ${gaps} at the start or end of the trial, where a spline has one side only`
        : t`Did not fill ${gaps} without three markers of the same segment in view throughout`,
    ),
    ...neverSeen.note((gaps) => t`Did not fill ${gaps} in markers that are never seen`),
    ...filled.note((gaps) =>
      method === 'spline' ? t`Filled ${gaps} by spline` : t`Filled ${gaps} from neighbouring markers`,
    ),
    ...doubtful.note(
      (gaps) => t`Of those, ${gaps} lasted over ${seconds} s, where a fill can be centimetres off`,
    ),
  ];
  return notes.length > 0 ? notes : [t`There are no gaps to fill.`];
}

export const fillGaps = defineOperation({
  id: 'fillGaps',
  command: 'mocap.fillGaps',
  title: () => t`Fill Gaps…`,
  description: () => t`Compute what the file lacks`,
  reference:
    "Fills the gaps of `points`, by default every marker or joint. `spline` follows the marker's own path; on a skeleton it mends " +
    'missing values and skipped frames, rotations as rotations. `neighbours` carries a marker along with three others of its ' +
    'segment. Gaps longer than `longestGapFrames` are left: by default 0.1 s for the spline, and 0.5 s for neighbours.',
  accepts: ANY_CLIP,
  params: z.object({
    method: z.optional(termField(oneOf(METHODS), z.enum(METHODS))),
    points: z.optional(indicesField),
    frames: z.optional(framesField),
    longestGapFrames: z.optional(
      termField(wholeNumber(), z.union([z.number().check(z.gte(1)), z.literal(Infinity)])),
    ),
  }),
  flags: [
    {
      usage: '--fill <method>',
      help: 'fill gaps by "spline" or from "neighbours"; may be repeated',
      term: oneOf(METHODS),
      repeats: true,
      showsIn: ['positions'],
      uses: ['frameRate', 'unit'],
      needsMotion: true,
    },
    {
      usage: '--longest-gap <frames>',
      help: 'leave longer gaps unfilled (default: 0.1 s for spline, 0.5 s for neighbours)',
      term: wholeNumber(),
      needs: ['fill'],
    },
  ],
  fromFlags: (flags: { fill?: Method[]; longestGap?: number; frames?: FrameRange }) =>
    (flags.fill ?? []).map((method) => ({
      method,
      frames: flags.frames,
      longestGapFrames: flags.longestGap,
    })),
  async ask(prompts) {
    const scope = await askScope(prompts, t`Whose gaps to fill`);
    const frames = await askMarkedFrames(prompts);
    const method =
      prompts.clip.kind === 'skeleton'
        ? 'spline'
        : await prompts.pick<Method>(t`How to fill them`, [
            { label: t`Spline`, description: t`from the marker's own path; for short gaps`, value: 'spline' },
            {
              label: t`Neighbours`,
              description: t`from markers on the same segment; for long gaps too`,
              value: 'neighbours',
            },
          ]);
    const safeFrames = defaultLongestGapFrames(method, prompts.facts.frameRate.value);
    const prompt = t`The longest gap to fill, in frames. Beyond ${safeFrames}, a fill can be centimetres off.`;
    return {
      method,
      frames,
      longestGapFrames: await prompts.input(prompt, String(safeFrames), wholeNumber()),
      ...scope,
    };
  },
  apply(clip, { method = 'spline', longestGapFrames, ...limits }, context) {
    const points = chosenPoints(clip, limits.points);
    const frames = framesWithin(clip, limits.frames);
    const settings = {
      method,
      longestGapFrames,
      trustedFrames: defaultLongestGapFrames(method, context.frameRate()),
    };
    if (clip.kind === 'markers') {
      const metresPerUnit = method === 'neighbours' ? context.unit().metres : undefined;
      const filling = { ...settings, frames, named: clip.points, frameCount: clip.frameCount };
      return editSamples(clip, (store) => fill(markerSeries(store, points, metresPerUnit), filling));
    }
    if (method === 'neighbours')
      throw new Refusal('bad-request', t`Filling from neighbours needs markers. Fill a skeleton by spline.`);
    const curves = new Curves(clip);
    const notes = fill(jointSeries(curves, points), {
      ...settings,
      frames: { start: curves.periodOf(frames.start), end: curves.periodOf(frames.end) },
      named: clip.skeleton.joints,
      frameCount: curves.periodCount,
    });
    return { ...curves.result(), fillsGaps: true, notes };
  },
});
