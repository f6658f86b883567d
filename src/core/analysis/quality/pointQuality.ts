// Faults in points that move freely: the markers of a C3D or TRC, and the joints of a position array.
import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import { quoted } from '../../formats/text/phrases';
import { clamp } from '../../model/arithmetic';
import { frameNumberOf } from '../../model/clip';
import type { FrameSpan } from '../../model/frames';
import { groupBy } from '../../model/groupBy';
import type { MarkerTrial, PointSource } from '../../model/markerTrial';
import type { Placement } from '../../model/placement';
import { segmentOrigins } from '../placement/sampling';
import { centimetresText, finding, framesText, type QualityFinding } from './finding';
import { figureFreeze, isLongFreeze } from './frozen';
import { burstsOf, type Jump, minJump, popKind, popSpan, strayOf } from './pops';

/** Point samples decoded at a time, so that memory does not grow with the trial. */
const BLOCK_SAMPLES = 1 << 14;
const MIN_BLOCK_FRAMES = 128;
/** A step is compared with up to this many on each side. */
const NEIGHBOURS = 3;
/** A point that is back within this long, and this many frames, is expected on its path. */
const BRIDGED_SECONDS = 0.1;
const MAX_BRIDGED_FRAMES = 24;
/** Metres. A hand or a wand moves as fast as a person, and two people no faster than one. */
const SIZE_RANGE = [1, 2];
/** Metres. Outside these, the unit is in doubt and the figure's own size serves. */
const CREDIBLE_SIZES = [0.02, 20];
/** Fewer points may be a pointer or a prop, which does come to rest. */
const MIN_FROZEN_POINTS = 3;
/** A point with more pops than this gets one finding for all. */
const MAX_LISTED_POPS = 3;
/** Trackers reuse the slot of an unlabelled point for any reflection, so it jumps by design. */
const UNLABELLED = /^(?:\*\d*|(?:unlabell?ed|unnamed|unidentified|u_).*|)$/i;
/** Model outputs that a file does not list as such. */
const OUTPUT = /(?:angles?|forces?|moments?|powers?|grf|cop)\d*$/i;

interface PointJump extends Jump {
  /** How many points jump into this frame. The rest describes the one that goes furthest. */
  readonly count: number;
}

/** The indices of the points to scan: the labelled markers, where there are any. */
function scannedPoints({ points }: PointSource): number[] {
  const markers = points.flatMap(({ kind }, index) => (kind === 'marker' ? [index] : []));
  const labelled = markers.filter((index) => {
    const name = points[index].name.replace(/.*:/, '');
    return !UNLABELLED.test(name) && !OUTPUT.test(name);
  });
  return labelled.length > 0 ? labelled : markers;
}

/** One point's path through a block of frames, with NaN in gaps. */
class Path {
  constructor(
    private readonly positions: Float32Array,
    private readonly stride: number,
    private readonly offset: number,
  ) {}

  /** Not finite outside the block either. */
  step(from: number, to: number, out: vec3 = [0, 0, 0]): vec3 {
    const [a, b] = [from * this.stride + this.offset, to * this.stride + this.offset];
    for (let axis = 0; axis < 3; axis++) out[axis] = this.positions[b + axis] - this.positions[a + axis];
    return out;
  }

  isSeen(frame: number): boolean {
    return Number.isFinite(this.positions[frame * this.stride + this.offset]);
  }

  /** The steps that are seen among those into `first` and the frames after it. */
  stepsFrom(first: number): vec3[] {
    return Array.from({ length: NEIGHBOURS }, (_, i) => this.step(first + i - 1, first + i)).filter((step) =>
      Number.isFinite(vec3.length(step)),
    );
  }
}

/** Finds the jumps and the exact repeats in one pass. */
function scanSamples(
  source: PointSource,
  placement: Placement,
): { jumps: PointJump[]; repeats: FrameSpan[] } {
  const [rate, metres] = [placement.frameRate.value, placement.unit.value.metres];
  const sizeMetres = placement.size * metres;
  const size =
    sizeMetres > CREDIBLE_SIZES[0] && sizeMetres < CREDIBLE_SIZES[1]
      ? clamp(sizeMetres, SIZE_RANGE[0], SIZE_RANGE[1]) / metres
      : placement.size;
  const bridged = clamp(Math.round(BRIDGED_SECONDS * rate), 2, MAX_BRIDGED_FRAMES);
  const least = minJump(size, 1 / rate);
  const scanned = scannedPoints(source);
  const stride = source.points.length * 3;
  const blockFrames = Math.max(MIN_BLOCK_FRAMES, Math.ceil(BLOCK_SAMPLES / source.points.length));
  const jumps: PointJump[] = [];
  const repeats: { start: number; end: number }[] = [];
  const step: vec3 = [0, 0, 0];

  for (let start = 1; start < source.frameCount; start += blockFrames) {
    const end = Math.min(source.frameCount, start + blockFrames);
    const first = Math.max(0, start - bridged - NEIGHBOURS);
    const positions = source.readPositions(first, Math.min(source.frameCount, end + NEIGHBOURS) - first);
    const paths = scanned.map((point) => new Path(positions, stride, point * 3));
    for (let frameIndex = start; frameIndex < end; frameIndex++) {
      const to = frameIndex - first;
      let [worst, count, seenCount, moves] = [undefined as Jump | undefined, 0, 0, false];
      for (let i = 0; i < paths.length; i++) {
        const path = paths[i];
        if (!path.isSeen(to)) continue;
        seenCount++;
        let from = to - 1;
        while (!path.isSeen(from) && to - from < bridged) from--;
        const way = vec3.length(path.step(from, to, step));
        moves ||= way !== 0;
        if (!(way > least / 2)) continue;
        const [before, after] = [path.stepsFrom(from - NEIGHBOURS + 1), path.stepsFrom(to + 1)];
        if (before.length + after.length < 2) continue;
        const frames = to - from;
        const steps = [...before, vec3.scale([0, 0, 0], step, 1 / frames), ...after];
        const isEnd = before.length === 0 || after.length === 0;
        const stray = strayOf(steps, before.length, minJump(size, frames / rate, isEnd) / frames);
        if (!stray) continue;
        count++;
        const distance = stray.distance * frames;
        if (distance > (worst?.distance ?? 0))
          worst = { ...stray, distance, frameIndex, pointIndex: scanned[i] };
      }
      if (worst) jumps.push({ ...worst, count });
      const latest = repeats.at(-1);
      if (seenCount >= MIN_FROZEN_POINTS && !moves) {
        if (latest?.end === frameIndex) latest.end++;
        else repeats.push({ start: frameIndex, end: frameIndex + 1 });
      }
    }
  }
  return { jumps, repeats };
}

const furthestOf = (jumps: readonly PointJump[]): PointJump =>
  jumps.reduce((a, b) => (b.distance > a.distance ? b : a));

function popFindings(
  trial: MarkerTrial,
  { points }: PointSource,
  placement: Placement,
  jumps: readonly PointJump[],
): QualityFinding[] {
  const byPoint = groupBy(burstsOf(jumps, placement), (burst) => furthestOf(burst).pointIndex);
  return [...byPoint].flatMap(([pointIndex, bursts]): QualityFinding[] => {
    const name = points[pointIndex].name ? quoted(points[pointIndex].name) : `#${pointIndex}`;
    if (bursts.length > MAX_LISTED_POPS) {
      const { frameIndex, distance } = furthestOf(bursts.flat());
      const frames = framesText(trial, popSpan(bursts.flat()));
      const message = t`${name} pops ${bursts.length} times in ${frames}, most at frame ${frameNumberOf(trial, frameIndex)}, where it jumps by ${centimetresText(placement, distance)}.`;
      const worst = finding('sudden-pop', { start: frameIndex, end: frameIndex + 1 }, message);
      return [{ ...worst, pointIndex, pop: 'recurring' }];
    }
    return bursts.map((burst) => {
      const { distance, count } = furthestOf(burst);
      const span = popSpan(burst);
      const [frames, length] = [framesText(trial, span), centimetresText(placement, distance)];
      const message =
        count > 1
          ? t`${count} points pop in ${frames}: ${name} jumps furthest, by ${length}.`
          : t`${name} pops in ${frames}: it jumps by ${length}.`;
      const isAlone = burst.every((jump) => jump.count === 1 && jump.pointIndex === pointIndex);
      return { ...finding('sudden-pop', span, message), pop: popKind(burst), ...(isAlone && { pointIndex }) };
    });
  });
}

/** Pops and freezes, in frame order. */
export function scanPoints(trial: MarkerTrial, placement: Placement): QualityFinding[] {
  const hasMarkers = trial.points.some(({ kind }) => kind === 'marker');
  const source = hasMarkers ? trial : segmentOrigins(trial);
  const { jumps, repeats } = scanSamples(source, placement);
  // A trial that never moves is a pose.
  const freezes = repeats.filter(
    (span) => isLongFreeze(span, placement) && span.end - span.start < trial.frameCount - 1,
  );
  // The jump out of a freeze has the same cause.
  const thaws = new Set(freezes.map(({ end }) => end));
  return [
    ...freezes.map((span) => figureFreeze(trial, placement, span)),
    ...popFindings(
      trial,
      source,
      placement,
      jumps.filter(({ frameIndex }) => !thaws.has(frameIndex)),
    ),
  ].sort((a, b) => a.start - b.start);
}
