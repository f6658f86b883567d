// Where a trial's bodies are, and how to move them.
import { t } from '@vscode/l10n';
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { bodyPartOf } from '../../analysis/placement/bodyParts';
import { segmentOrigins } from '../../analysis/placement/sampling';
import { centreOf } from '../../model/arithmetic';
import { spreadIndices } from '../../model/frames';
import { isSeen } from '../../model/geometry';
import { groupBy } from '../../model/groupBy';
import { findHumanoids } from '../../model/humanoid/findHumanoids';
import { isMarker, type MarkerTrial, type PointSource } from '../../model/markerTrial';
import { Refusal } from '../../model/refusal';
import { AXES } from '../../model/skeleton';

/** The points that show where a trial's figures are. */
interface Locators {
  readonly points: PointSource['points'];
  /** One for each point: NaN in a gap, and for a model output. */
  readonly positionsAt: (frameIndex: number) => ReadonlyVec3[];
}

const NOWHERE: ReadonlyVec3 = [NaN, NaN, NaN];

/** The markers, or the segments' origins where no marker is seen. */
export function locatorsOf(trial: MarkerTrial): Locators {
  for (const source of [trial, segmentOrigins(trial)]) {
    const counts = source.points.map(isMarker);
    const positionsAt = (frame: number): ReadonlyVec3[] => {
      const all = source.readPositions(frame, 1);
      return counts.map((isCounted, i) =>
        isCounted ? [all[i * 3], all[i * 3 + 1], all[i * 3 + 2]] : NOWHERE,
      );
    };
    for (let frame = 0; frame < trial.frameCount; frame++)
      if (positionsAt(frame).some(isSeen)) return { points: source.points, positionsAt };
  }
  throw new Refusal('operation', t`No marker in this trial has a position.`);
}

/**
 * The middle of the anchors in each frame. While one is missing, that middle would jump, so the path goes on by the steps
 * of the points that are seen, and the drift is spread over the gap.
 */
function pathOf(
  locators: Locators,
  frameCount: number,
  anchors: readonly number[],
  all: readonly number[],
): vec3[] {
  const path: vec3[] = [];
  let before: ReadonlyVec3[] | undefined;
  let lastWhole = -1;
  let partial: vec3 | undefined;
  for (let frame = 0; frame < frameCount; frame++) {
    const now = locators.positionsAt(frame);
    const stepsOf = (points: readonly number[]): vec3[] =>
      points.map((i) => vec3.subtract([0, 0, 0], now[i], before?.[i] ?? NOWHERE)).filter(isSeen);
    const steps = stepsOf(anchors);
    const reached = vec3.add(
      [0, 0, 0],
      path.at(-1) ?? [0, 0, 0],
      centreOf(steps.length > 0 ? steps : stepsOf(all)),
    );
    path.push(reached);
    before = now;
    const seen = anchors.map((i) => now[i]).filter(isSeen);
    if (seen.length === 0) continue;
    const drift = vec3.subtract([0, 0, 0], centreOf(seen), reached);
    partial ??= drift;
    if (seen.length < anchors.length) continue;
    for (let i = lastWhole + 1; i <= frame; i++)
      vec3.scaleAndAdd(path[i], path[i], drift, lastWhole < 0 ? 1 : (i - lastWhole) / (frame - lastWhole));
    lastWhole = frame;
  }
  if (lastWhole < 0 && partial) for (const place of path) vec3.add(place, place, partial);
  return path;
}

/** By subject: where its body is in each frame. That is its hips, the middle of its pelvis, or else of all its points. */
export function bodyPaths(trial: MarkerTrial): Map<number, vec3[]> {
  const locators = locatorsOf(trial);
  const samples = spreadIndices(trial.frameCount).map(locators.positionsAt);
  const sightings = (point: number): number => samples.filter((frame) => isSeen(frame[point])).length;
  const hips =
    locators.points === trial.points ? findHumanoids(trial).map(({ roles }) => roles.get('hips')?.index) : [];
  const paths = new Map<number, vec3[]>();
  const indices = [...locators.points.keys()];
  const sampled = indices.filter((point) => sightings(point) > 0);
  for (const [subject, all] of groupBy(
    sampled.length > 0 ? sampled : indices,
    (i) => locators.points[i].subject,
  )) {
    const steady = all.filter((point) => sightings(point) > samples.length / 2);
    const anchors = [
      steady.filter((point) => hips.includes(point)),
      steady.filter((point) => bodyPartOf(locators.points[point].name) === 'pelvis'),
      steady,
    ].find((points) => points.length > 0);
    paths.set(subject, pathOf(locators, trial.frameCount, anchors ?? all, all));
  }
  return paths;
}

/** Moves markers and segments frame by frame. Model outputs are no places, and stay. */
export function moveTrial(
  trial: MarkerTrial,
  shiftOf: (frameIndex: number, subject: number) => ReadonlyVec3,
): MarkerTrial {
  const { points, rotations } = trial;
  const bySubject = groupBy(
    [...points.keys()].filter((i) => isMarker(points[i])),
    (i) => points[i].subject,
  );
  const add = (values: Float32Array, at: number, shift: ReadonlyVec3): void => {
    for (const axis of AXES) values[at + axis] += shift[axis];
  };
  return {
    ...trial,
    readPositions(first, count) {
      const positions = trial.readPositions(first, count).slice();
      for (let frame = 0; frame < count; frame++) {
        for (const [subject, markers] of bySubject) {
          const shift = shiftOf(first + frame, subject);
          for (const point of markers) add(positions, (frame * points.length + point) * 3, shift);
        }
      }
      return positions;
    },
    rotations: rotations && {
      ...rotations,
      read(first, count) {
        const matrices = rotations.read(first, count).slice();
        const frameValues = rotations.samplesPerFrame * rotations.names.length * 16;
        for (let at = 0; at < matrices.length; at += 16)
          add(matrices, at + 12, shiftOf(first + Math.floor(at / frameValues), -1));
        return matrices;
      },
    },
  };
}

/** Moves the whole trial, with its force plates. */
export function shiftTrial(trial: MarkerTrial, shift: ReadonlyVec3): MarkerTrial {
  return {
    ...moveTrial(trial, () => shift),
    forcePlates: trial.forcePlates.map((plate) => ({
      ...plate,
      corners: plate.corners.map(([x, y, z]) => [x + shift[0], y + shift[1], z + shift[2]]),
    })),
  };
}
