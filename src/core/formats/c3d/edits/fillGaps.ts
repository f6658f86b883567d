import { t } from '@vscode/l10n';
import { gapSpans } from '../../../analysis/gaps';
import { Refusal } from '../../../model/refusal';
import { counted, listed } from '../../text/phrases';
import type { FrameSpan } from '../../../model/frames';
import type { MarkerTrial } from '../../../model/markerTrial';
import { type Edited, type EditOf, type EditSource } from './c3dEdit';
import { pointTurn } from './samples/angles';
import { neighbourFiller } from './samples/neighbourFill';
import { SamplePatch } from './samples/samplePatch';
import { splineFill } from './samples/splineFill';
import { chosenFrames, chosenPoints, nameIn } from './samples/targets';
import { Tracks } from './samples/tracks';

/** The longest gaps at which 95% of fills stayed within 20 mm, as measured in docs/c3d-processing.md. */
const LONGEST_GAP_SECONDS = { spline: 0.1, neighbours: 0.5 };
/** Each marker with a gap is compared with every point, to find those that move with it. */
const MAX_NEIGHBOUR_PAIRS = 4_000_000;

export function defaultLongestGapFrames(method: EditOf<'fillGaps'>['method'], frameRate: number): number {
  return Math.max(1, Math.round(LONGEST_GAP_SECONDS[method] * frameRate));
}

/** Gaps that met the same fate. */
class Tally {
  gapCount = 0;
  sampleCount = 0;
  private readonly points = new Set<number>();

  add(point: number, sampleCount: number): void {
    this.gapCount++;
    this.sampleCount += sampleCount;
    this.points.add(point);
  }

  /** A sentence that ends in the markers' names, or none without gaps. */
  note(trial: MarkerTrial, sentence: (gaps: string) => string): string[] {
    if (this.gapCount === 0) return [];
    const names = listed([...this.points].map((point) => nameIn(trial.points, point)));
    const gaps = `${counted(this.gapCount, 'gap')} (${counted(this.sampleCount, 'sample')})`;
    return [t`${sentence(gaps)}: ${names}.`];
  }
}

function requireFewPairs(gappedCount: number, pointCount: number): void {
  const most = Math.floor(MAX_NEIGHBOUR_PAIRS / pointCount);
  if (gappedCount > most)
    throw new Refusal(
      'edit',
      t`${gappedCount} markers have gaps. Among ${pointCount} points, the limit is ${most} filled from neighbours at a time.`,
    );
}

/** A gap that reaches beyond `frames` is measured and estimated whole, and written within them. */
export function fillGaps({ file, trial }: EditSource, edit: EditOf<'fillGaps'>): Edited {
  const { method } = edit;
  const trustedFrames = defaultLongestGapFrames(method, trial.frameRate.value);
  const { longestGapFrames = trustedFrames } = edit;
  if (!(longestGapFrames >= 1))
    throw new Refusal('edit', t`The longest gap to fill is ${longestGapFrames} frames; expected at least 1.`);
  const points = chosenPoints(trial, edit.points);
  const frames = chosenFrames(trial, edit.frames);
  const spans = gapSpans(trial);
  if (method === 'neighbours')
    requireFewPairs(
      points.filter((point) => spans[point].some(({ frameCount }) => frameCount < trial.frameCount)).length,
      trial.points.length,
    );
  const tracks = new Tracks(trial);
  const estimate =
    method === 'spline'
      ? (point: number, gap: FrameSpan) => splineFill(tracks, point, gap, pointTurn(trial.points[point]))
      : neighbourFiller(trial, tracks);

  const patch = new SamplePatch(file);
  const [filled, doubtful, tooLong, unsupported, neverSeen] = Array.from({ length: 5 }, () => new Tally());
  for (const point of points) {
    const name = t`point ${nameIn(trial.points, point)}`;
    for (const { firstIndex, frameCount } of spans[point]) {
      const gap = { start: firstIndex, end: firstIndex + frameCount };
      const start = Math.max(gap.start, frames.start);
      const end = Math.min(gap.end, frames.end);
      if (start >= end) continue;
      const excluded =
        frameCount === trial.frameCount ? neverSeen : frameCount > longestGapFrames ? tooLong : undefined;
      const positions = excluded ? undefined : estimate(point, gap);
      (excluded ?? (positions ? filled : unsupported)).add(point, end - start);
      if (!positions) continue;
      if (frameCount > trustedFrames) doubtful.add(point, end - start);
      for (let frame = start; frame < end; frame++) {
        for (let axis = 0; axis < 3; axis++)
          patch.setCoordinate(frame, point, axis, positions[frame - gap.start][axis], name);
        patch.markComputed(frame, point);
      }
    }
  }
  const seconds = LONGEST_GAP_SECONDS[method];
  const limit = counted(longestGapFrames, 'frame');
  const notes = [
    ...filled.note(trial, (gaps) =>
      method === 'spline' ? t`Filled ${gaps} by spline` : t`Filled ${gaps} from neighbouring markers`,
    ),
    ...doubtful.note(
      trial,
      (gaps) => t`Of those, ${gaps} lasted over ${seconds} s, where a fill can be centimetres off`,
    ),
    ...tooLong.note(trial, (gaps) =>
      edit.longestGapFrames === undefined
        ? t`Did not fill ${gaps} longer than ${limit}, the default limit of ${seconds} s`
        : t`Did not fill ${gaps} longer than ${limit}`,
    ),
    ...unsupported.note(trial, (gaps) =>
      method === 'spline'
        ? t`Did not fill ${gaps} at the start or end of the trial, where a spline has one side only`
        : t`Did not fill ${gaps} without three markers of the same segment in view throughout`,
    ),
    ...neverSeen.note(trial, (gaps) => t`Did not fill ${gaps} in markers that are never seen`),
  ];
  return { bytes: patch.bytes, notes: notes.length > 0 ? notes : [t`There are no gaps to fill.`] };
}
