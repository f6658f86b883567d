import { t } from '@vscode/l10n';
import { vec3 } from 'gl-matrix';
import { formatById } from '../../formats';
import { isTranslation } from '../../model/channels';
import type { Clip, SkeletonClip } from '../../model/clip';
import type { Fact, Overrides } from '../../model/clipBase';
import { spreadIndices } from '../../model/frames';
import type { MarkerTrial } from '../../model/markerTrial';
import type { Placement, Side } from '../../model/placement';
import { namesOf } from '../../model/positions';
import { matchSides, type SideMatch } from '../../model/sides';
import { childrenOf, restValues, type Skeleton } from '../../model/skeleton';
import { type BodyPart, bodyPartOf } from './bodyParts';
import { type Cloud, sizeOf } from './cloud';
import { type Anatomy, type MeasuredFigure, measureFigure } from './figure';
import { guessFloor } from './floor';
import { guessForward } from './forward';
import { doubtUnit, guessUnit } from './lengthUnit';
import { viewRoot } from './rootView';
import { measuredPoints, sampleMarkers, sampleSkeleton, segmentOrigins } from './sampling';
import { guessRestUp, guessUp } from './upAxis';

/** As shares of the figure's size: no bone stretches this much, and no bone above the hips is this long. */
const STRETCH = 0.1;
const REACH = 0.3;

/** Unreal's skeletons hang targets such as `ik_hand_gun` from their root. */
const IK_TARGET = /(^|:)ik_/i;

/** IK targets, and the roots and joints right below them whose link to their children is a placement and no bone. */
function findReferenceJoints(
  skeleton: Skeleton,
  clouds: readonly Cloud[],
  parts: readonly (BodyPart | undefined)[],
): number[] {
  const { joints } = skeleton;
  const children = childrenOf(skeleton);
  // The stem runs from each root down to the first joint that branches or is named for a body part.
  const inStem: boolean[] = [];
  joints.forEach(({ parent }, index) => {
    inStem[index] =
      parent < 0 ||
      (inStem[parent] && children[parent].length === 1 && (!parts[parent] || joints[parent].parent < 0));
  });
  const size = sizeOf(clouds.map((cloud) => cloud.filter((_, index) => !inStem[index])));

  const places = (index: number, child: number): boolean => {
    const spans = clouds.map(({ [index]: from, [child]: to }) => (from && to ? vec3.distance(from, to) : 0));
    const longest = Math.max(...spans);
    const slides = joints[child].channels.some(isTranslation);
    const alone = children[index].length === 1;
    if (slides && (alone || !parts[index]) && longest - Math.min(...spans) > STRETCH * size) return true;
    const isHips = children[child].length > 1 || parts[child] === 'pelvis';
    return !parts[index] && isHips && (alone || slides) && longest > REACH * size;
  };

  const references = new Set<number>();
  for (let index = joints.length - 1; index >= 0; index--) {
    const below = children[index];
    if (IK_TARGET.test(joints[index].name) && below.every((child) => references.has(child)))
      references.add(index);
    if (!inStem[index] || !(size > 0)) continue;
    const isPassedOn = (child: number): boolean =>
      references.has(child) && !(parts[index] && IK_TARGET.test(joints[child].name));
    if (below.some((child) => isPassedOn(child) || places(index, child))) references.add(index);
  }
  return [...references].reverse();
}

/**
 * A finger called `Thumb1` is on the side of its hand. A joint that carries a left and a right limb is
 * central, whatever it is called, and so hands no side down.
 */
function jointSides({ joints }: Skeleton, matches: readonly SideMatch[]): Side[] {
  // Only names with a counterpart count, so that one misread name cannot grey a whole limb.
  const carries = joints.map(() => ({ left: false, right: false }));
  for (let index = joints.length - 1; index >= 0; index--) {
    const { parent } = joints[index];
    if (parent < 0) continue;
    const { side, counterpart } = matches[index];
    for (const each of ['left', 'right'] as const)
      carries[parent][each] ||= carries[index][each] || (side === each && counterpart >= 0);
  }
  const sides: Side[] = [];
  joints.forEach(({ parent }, index) => {
    const { side } = matches[index];
    if (carries[index].left && carries[index].right) sides.push('centre');
    else sides.push(side === 'centre' && parent >= 0 ? sides[parent] : side);
  });
  return sides;
}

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
function commonPlacement(
  clip: Clip,
  figure: MeasuredFigure,
  overrides: Overrides,
  rest?: MeasuredFigure,
): Pick<Placement, 'frameRate' | 'unit' | 'unitDoubt' | 'up' | 'floor' | 'size' | 'forward' | 'item'> {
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
    ...(clip.item && { item: clip.item }),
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
  const common = commonPlacement(clip, figure, overrides, rest);

  const restUp = moves ? guessRestUp(rest, common.up.value) : common.up.value;
  return {
    ...common,
    rest: {
      up: restUp,
      floor: guessFloor(rest, restUp, common.unit.value),
      forward: guessForward(rest, restUp),
    },
    sides: jointSides(skeleton, anatomy.matches),
    referenceJoints,
    openingFrameIndex: 0,
    noFigure: figure.size > 0 ? undefined : whyNoBones(clip),
  };
}

function whyNoMarkers({ format, points, rotations, analog, frameCount }: MarkerTrial): string {
  if (frameCount === 0) return t`This trial has no frames.`;
  if (points.some(({ kind }) => kind === 'marker')) return t`No marker in this trial has a position.`;
  if (points.length > 0) return t`This trial has no markers: its points are model outputs, such as angles.`;
  if (rotations?.names.length)
    return t`This trial has no markers, and its segment rotations have no positions.`;
  const model = formatById(format)?.sidecar?.format.label;
  if (model) return t`This table moves no figure. That takes coordinates and their ${model}.`;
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
    ...commonPlacement(trial, figure, overrides),
    sides: anatomy.matches.map(({ side }) => side),
    ...(trial.body && { body: trial.body }),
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
