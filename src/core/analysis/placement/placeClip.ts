import { t } from '@vscode/l10n';
import type { Clip, Fact, Overrides, SkeletonClip } from '../../model/clip';
import { spreadIndices } from '../../model/frames';
import type { MarkerTrial } from '../../model/markerTrial';
import { namesOf } from '../../model/positions';
import { matchSides } from '../../model/sides';
import { restValues } from '../../model/skeleton';
import type { Placement } from '../../model/placement';
import { bodyPartOf } from './bodyParts';
import type { Cloud } from './cloud';
import { type Anatomy, type MeasuredFigure, measureFigure } from './figure';
import { guessFloor } from './floor';
import { guessForward } from './forward';
import { jointSides } from './jointSides';
import { doubtUnit, guessUnit } from './lengthUnit';
import { findReferenceJoints } from './referenceJoints';
import { viewRoot } from './rootView';
import { measuredPoints, sampleMarkers, sampleSkeleton, segmentOrigins } from './sampling';
import { guessRestUp, guessUp } from './upAxis';

function fromUser<T>(value: T | undefined): Fact<T> | undefined {
  return value === undefined ? undefined : { value, source: 'user' };
}

/** The clips of a folder mostly share their names, and reading those is a fifth of the work. */
let latest: { readonly names: readonly string[]; readonly anatomy: Anatomy } | undefined;

function anatomyOf(kind: Anatomy['kind'], names: readonly string[]): Anatomy {
  const isSame = latest?.names.length === names.length && latest.names.every((name, i) => name === names[i]);
  if (latest?.anatomy.kind === kind && isSame) return latest.anatomy;
  const parts = names.map(bodyPartOf);
  latest = { names, anatomy: { kind, parts, matches: matchSides(names) } };
  return latest.anatomy;
}

/** What skeletons and markers have in common. */
function stand(
  clip: Clip,
  figure: MeasuredFigure,
  overrides: Overrides,
  rest?: MeasuredFigure,
): Pick<Placement, 'frameRate' | 'unit' | 'unitDoubt' | 'up' | 'floor' | 'size' | 'forward'> {
  const unit = fromUser(overrides.unit) ?? guessUnit(clip, figure);
  const up = fromUser(overrides.up) ?? guessUp(clip, figure, rest);
  return {
    frameRate: fromUser(overrides.frameRate) ?? clip.frameRate,
    unit,
    unitDoubt: doubtUnit(figure, unit, up.value),
    up,
    floor: guessFloor(figure, up.value, unit.value, clip.kind === 'markers' ? clip.forcePlates : []),
    size: figure.size || 1 / unit.value.metres,
    forward: guessForward(figure, up.value),
  };
}

function whyNoBones({ skeleton: { joints } }: SkeletonClip): string {
  if (joints.length === 0) return t`There is no skeleton to draw: no joint could be read.`;
  return joints.length === 1
    ? t`There are no bones to draw: the skeleton is a single joint.`
    : t`There are no bones to draw: all joints are in one place.`;
}

function placeSkeleton(clip: SkeletonClip, anatomy: Anatomy, overrides: Overrides): Placement {
  const { skeleton, values, frameCount } = clip;
  const moves = frameCount > 0;
  const restClouds = sampleSkeleton(skeleton, restValues(skeleton), [0]);
  const clouds = moves ? sampleSkeleton(skeleton, values, spreadIndices(frameCount)) : restClouds;
  const referenceJoints = findReferenceJoints(skeleton, clouds, anatomy.parts);
  const references = new Set(referenceJoints);
  const body = (cloud: Cloud): Cloud =>
    cloud.map((point, index) => (references.has(index) ? undefined : point));
  const figure = measureFigure(anatomy, clouds.map(body));
  const rest = measureFigure(anatomy, restClouds.map(body));
  const stance = stand(clip, figure, overrides, rest);

  const restUp = moves ? guessRestUp(rest, stance.up.value) : stance.up.value;
  return {
    ...stance,
    rest: {
      up: restUp,
      floor: guessFloor(rest, restUp, stance.unit.value),
      forward: guessForward(rest, restUp),
    },
    sides: jointSides(skeleton, anatomy.matches),
    referenceJoints,
    openingFrameIndex: 0,
    noFigure: figure.size > 0 ? undefined : whyNoBones(clip),
  };
}

function whyNoMarkers({ points, rotations, analog, frameCount }: MarkerTrial): string {
  if (frameCount === 0) return t`This trial has no frames.`;
  if (points.some(({ kind }) => kind === 'marker')) return t`No marker in this trial has a position.`;
  if (points.length > 0) return t`This trial has no markers: its points are model outputs, such as angles.`;
  if (rotations?.names.length)
    return t`This trial has no markers, and its segment rotations have no positions.`;
  if (analog.channels.length > 0) return t`This trial has no markers: it holds only analog channels.`;
  return t`This trial has no markers.`;
}

function placeMarkers(trial: MarkerTrial, anatomy: Anatomy, overrides: Overrides): Placement {
  const measured = measuredPoints(trial);
  const markers = sampleMarkers(measured);
  const segmentNames = markers.clouds.length === 0 ? trial.rotations?.names : undefined;
  const { clouds, openingFrameIndex } = segmentNames ? sampleMarkers(segmentOrigins(trial)) : markers;
  const figure = measureFigure(segmentNames ? anatomyOf('markers', segmentNames) : anatomy, clouds);
  return {
    ...stand(trial, figure, overrides),
    sides: anatomy.matches.map(({ side }) => side),
    ...(trial.body && { body: trial.body }),
    ...(trial.item && { item: trial.item }),
    referenceJoints: [],
    openingFrameIndex,
    noFigure: clouds.length > 0 ? undefined : whyNoMarkers(trial),
  };
}

/** Works out how to show a clip upright, on the floor and from the front, from a few dozen of its frames. */
export function placeClip(clip: Clip, overrides: Overrides = {}): Placement {
  const anatomy = anatomyOf(clip.kind, namesOf(clip));
  if (clip.kind === 'markers') return placeMarkers(clip, anatomy, overrides);
  if (!clip.hasRootSteps) return placeSkeleton(clip, anatomy, overrides);
  const view = fromUser(overrides.rootView) ?? { value: 'levelled', source: 'assumed' };
  const { viewed, turn } = viewRoot(clip, view.value);
  return { ...placeSkeleton(viewed, anatomy, overrides), rootView: { ...view, turn } };
}
