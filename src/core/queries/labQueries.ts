import { knownGaps } from '../analysis/gaps';
import { findLinks, type FoundLinks } from '../analysis/links/findLinks';
import { ARROW_VALUES, plateArrows, type PlateArrows } from '../analysis/plateArrows';
import { segmentPoses } from '../analysis/segmentPoses';
import { type Segment, segmentTree } from '../analysis/segmentTree';
import { clamp } from '../model/arithmetic';
import type { LinkEdit } from '../model/clipBase';
import { plateFault } from '../model/forcePlate';
import type { FrameSpan } from '../model/frames';
import type { MarkerTrial } from '../model/markerTrial';
import type { Vec3 } from '../model/skeleton';
import { directionOf } from '../model/upAxis';
import { latestFor, type QueryContext } from './queryContext';

/** Each edit of a link makes the viewer ask again about the same trial. */
const knownLinks = latestFor(findLinks);

/** Gaps closer together than one of this many columns are drawn as one. */
const CHART_COLUMNS = 2000;

export interface PlateLayout {
  readonly plates: readonly {
    readonly corners: readonly Vec3[];
    /** Why its loads cannot be computed. It reads on from "Force plate 2". */
    readonly fault?: string;
    readonly baselineRemoved: boolean;
  }[];
  readonly peakNewtons: number;
}

interface BaselineChoice {
  readonly removeBaseline: boolean;
}

const knownArrows = latestFor(plateArrows);

function trialOf({ clip }: QueryContext): MarkerTrial {
  if (clip.kind !== 'markers') throw new Error('Links, plates, segments and gaps belong to marker trials.');
  return clip;
}

function arrowsOf(context: QueryContext, { removeBaseline }: BaselineChoice): PlateArrows {
  return knownArrows(trialOf(context), directionOf(context.placement.up.value), removeBaseline);
}

function within({ clip }: QueryContext, span: FrameSpan): FrameSpan {
  const start = clamp(Math.trunc(span.start) || 0, 0, clip.frameCount);
  return { start, end: clamp(Math.trunc(span.end) || 0, start, clip.frameCount) };
}

export const LAB_QUERIES = {
  markerLinks(context: QueryContext): FoundLinks & { readonly edits: readonly LinkEdit[] } {
    const { sides, unit } = context.placement;
    return {
      ...knownLinks(trialOf(context), sides, unit.value.metres),
      edits: context.overrides.links ?? [],
    };
  },

  plateLayout(context: QueryContext, request: BaselineChoice): PlateLayout {
    const { forcePlates, analog } = trialOf(context);
    const { peakNewtons, baselineRemoved } = arrowsOf(context, request);
    const plates = forcePlates.map((plate, index) => ({
      corners: plate.corners,
      fault: plateFault(plate, analog.channels.length)?.reason,
      baselineRemoved: baselineRemoved[index],
    }));
    return { plates, peakNewtons };
  },

  /** frames × plates × `ARROW_VALUES`. */
  plateArrows(context: QueryContext, request: FrameSpan & BaselineChoice): Float32Array {
    const { start, end } = within(context, request);
    const stride = trialOf(context).forcePlates.length * ARROW_VALUES;
    return arrowsOf(context, request).values.slice(start * stride, end * stride);
  },

  segmentTree(context: QueryContext): Segment[] {
    return segmentTree(trialOf(context), context.placement.size);
  },

  /** frames × segments × `POSE_VALUES`. */
  segmentPoses(context: QueryContext, request: FrameSpan): Float32Array {
    const { start, end } = within(context, request);
    return segmentPoses(trialOf(context).rotations, start, end - start);
  },

  /** For each point asked for: how many gaps it has, and the start and end of each bar that draws them. */
  gapRows(
    context: QueryContext,
    request: { points: readonly number[] },
  ): { count: number; bars: number[] }[] {
    const gaps = knownGaps(trialOf(context));
    const columnFrames = context.clip.frameCount / CHART_COLUMNS;
    return request.points.map((point) => {
      const bounds = gaps.bounds[point] ?? [];
      const bars: number[] = [];
      for (let i = 0; i < bounds.length; i += 2) {
        if (i > 0 && bounds[i] - bounds[i - 1] < columnFrames) bars[bars.length - 1] = bounds[i + 1];
        else bars.push(bounds[i], bounds[i + 1]);
      }
      return { count: bounds.length / 2, bars };
    });
  },

  /** The point's gap that lies nearest to a place in time (frame `i` spans `i` to `i + 1`), or starts next beyond it. */
  findGap(
    context: QueryContext,
    { point, at, which }: { point: number; at: number; which: 'nearest' | 'next' | 'previous' },
  ): { gap?: FrameSpan } {
    const bounds = knownGaps(trialOf(context)).bounds[point] ?? [];
    let gap: FrameSpan | undefined;
    let least = Infinity;
    for (let i = 0; i < bounds.length; i += 2) {
      const [start, end] = [bounds[i], bounds[i + 1]];
      const beyond = which === 'next' ? start - at : at - start;
      if (which !== 'nearest' && beyond <= 0) continue;
      const distance = which === 'nearest' ? Math.max(start - at, at - end) : beyond;
      if (distance < least) [gap, least] = [{ start, end }, distance];
    }
    return { gap };
  },
};
