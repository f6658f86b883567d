import { vec3 } from 'gl-matrix';
import type { FrameSpan } from '../../model/frames';
import type { MarkerTrial, TrialPoint } from '../../model/markerTrial';
import { applyFit, fitRigid } from '../../signal/rigidFit';
import type { Position, Tracks } from '../samples';

/** About the length of a thigh. */
const MAX_DISTANCE_METRES = 0.5;
/** The standard deviation that skin movement gives a distance within one segment. */
const DISTANCE_SPREAD_METRES = 0.012;
/** How far, as a root mean square, a marker may wander relative to its donors. */
const WANDER_METRES = 0.02;
/** A flatter triangle leaves the turn about its long side to noise. */
const MIN_HEIGHT_METRES = 0.005;
/** Among equally steady markers the nearer ranks first: a metre counts as much as this spread. */
const SPREAD_A_METRE = 0.01;
const SAMPLED_FRAMES = 60;
/** One distance above this rules a marker out, as no sample lies further from the mean than √n standard deviations. */
const MAX_SAMPLE_METRES = MAX_DISTANCE_METRES + DISTANCE_SPREAD_METRES * Math.sqrt(SAMPLED_FRAMES);
const MIN_SHARED_FRAMES = 3;
const SHORTLIST = 6;

function triplesOf(items: readonly number[]): number[][] {
  return items.flatMap((a, i) =>
    items.slice(i + 1).flatMap((b, j) => items.slice(i + j + 2).map((c) => [a, b, c])),
  );
}

function heightOf([a, b, c]: Position[]): number {
  const normal = vec3.cross([0, 0, 0], vec3.subtract([0, 0, 0], b, a), vec3.subtract([0, 0, 0], c, a));
  return vec3.length(normal) / Math.max(vec3.distance(a, b), vec3.distance(b, c), vec3.distance(a, c));
}

/** Finds three markers that move as one body with a given marker. */
class Donors {
  /** Spread evenly over those in which the marker is present. */
  private readonly frames: number[];
  /** Markers whose distance to it stays constant, steadiest first. */
  private readonly candidates: number[];
  private readonly wanders = new Map<string, number>();

  constructor(
    private readonly tracks: Tracks,
    points: readonly TrialPoint[],
    private readonly point: number,
    private readonly metresPerUnit: number,
  ) {
    const present: number[] = [];
    for (let frame = 0; frame < tracks.frameCount; frame++) if (tracks.has(frame, point)) present.push(frame);
    const length = Math.min(present.length, SAMPLED_FRAMES);
    this.frames = Array.from({ length }, (_, i) => present[Math.floor((i * present.length) / length)]);
    const own = points[point];
    const ranked: { other: number; rank: number }[] = [];
    points.forEach(({ kind, subject }, other) => {
      const isPeer = other !== point && kind === 'marker' && own.kind === kind && subject === own.subject;
      const rank = isPeer ? this.rankOf(other) : Infinity;
      if (rank < Infinity) ranked.push({ other, rank });
    });
    this.candidates = ranked.sort((a, b) => a.rank - b.rank).map(({ other }) => other);
  }

  /** Among markers present in all the frames from `first` to `last`, the three that place this one best. */
  choose(first: number, last: number): number[] | undefined {
    const shortlist: number[] = [];
    for (const other of this.candidates) {
      let frame = first;
      while (frame <= last && this.tracks.has(frame, other)) frame++;
      if (frame > last && shortlist.push(other) === SHORTLIST) break;
    }
    let best: number[] | undefined;
    let least = WANDER_METRES;
    for (const triple of triplesOf(shortlist)) {
      const key = triple.join();
      const wander = this.wanders.get(key) ?? this.wanderMetres(triple);
      this.wanders.set(key, wander);
      if (wander < least) [best, least] = [triple, wander];
    }
    return best;
  }

  /** Runs for each pair of markers, so it allocates nothing. */
  private rankOf(other: number): number {
    const { tracks, point, frames } = this;
    let [count, sum, squares] = [0, 0, 0];
    for (const frame of frames) {
      const distance = tracks.distance(frame, point, other) * this.metresPerUnit;
      if (!Number.isFinite(distance)) continue;
      if (distance > MAX_SAMPLE_METRES) return Infinity;
      count++;
      sum += distance;
      squares += distance * distance;
    }
    if (count < MIN_SHARED_FRAMES) return Infinity;
    const usual = sum / count;
    const spread = Math.sqrt(Math.max(0, squares / count - usual * usual));
    const isSteady = usual <= MAX_DISTANCE_METRES && spread <= DISTANCE_SPREAD_METRES;
    return isSteady ? spread + usual * SPREAD_A_METRE : Infinity;
  }

  /** A marker on a joint keeps its distance to two segments, so a triple is tried where the answer is known. */
  private wanderMetres(triple: readonly number[]): number {
    const { tracks, point, metresPerUnit } = this;
    const frames = this.frames.filter((frame) => triple.every((donor) => tracks.has(frame, donor)));
    if (frames.length < MIN_SHARED_FRAMES) return Infinity;
    const height = heightOf(triple.map((donor) => tracks.position(frames[0], donor)));
    if (!(height * metresPerUnit >= MIN_HEIGHT_METRES)) return Infinity;
    const reference = tracks.pose(frames[0], triple);
    const centre: Position = [0, 0, 0];
    const places = frames.map((frame) => {
      const fit = fitRigid(tracks.pose(frame, triple), reference);
      const place = applyFit(fit, tracks.position(frame, point));
      vec3.scaleAndAdd(centre, centre, place, 1 / frames.length);
      return place;
    });
    const squares = places.reduce((sum, place) => sum + vec3.squaredDistance(place, centre), 0);
    return Math.sqrt(squares / frames.length) * metresPerUnit;
  }
}

/** Donors that lose their shape by more than this, as a root mean square, are mislabelled or not one body. */
const MISFIT_METRES = 0.02;

/**
 * Carries a marker through a gap with three others, from the frame before it and from the frame after it, and
 * blends the two so that both ends meet. A gap at an end of the trial is carried from its one side.
 */
export function neighbourFiller(
  trial: MarkerTrial,
  tracks: Tracks,
  metresPerUnit: number,
): (point: number, gap: FrameSpan) => Position[] | undefined {
  const donorsByPoint = new Map<number, Donors>();
  return (point, { start, end }) => {
    const donors = donorsByPoint.get(point) ?? new Donors(tracks, trial.points, point, metresPerUnit);
    donorsByPoint.set(point, donors);
    const triple = donors.choose(Math.max(0, start - 1), Math.min(end, tracks.frameCount - 1));
    if (!triple) return undefined;
    const anchors = [start - 1, end]
      .filter((frame) => tracks.has(frame, point))
      .map((frame) => ({ pose: tracks.pose(frame, triple), position: tracks.position(frame, point) }));

    const positions: Position[] = [];
    for (let frame = start; frame < end; frame++) {
      const pose = tracks.pose(frame, triple);
      const fits = anchors.map((anchor) => fitRigid(anchor.pose, pose));
      if (fits.some(({ rmsError }) => rmsError * metresPerUnit > MISFIT_METRES)) return undefined;
      const [early, late = early] = fits.map((fit, i) => applyFit(fit, anchors[i].position));
      vec3.lerp(early, early, late, (frame - start + 1) / (end - start + 1));
      positions.push(early);
    }
    return positions;
  };
}
