import { vec3 } from 'gl-matrix';
import { centreOf, mean } from '../../model/arithmetic';
import { formatById } from '../../formats';
import type { Clip } from '../../model/clip';
import type { Fact, UpAxis } from '../../model/clipBase';
import type { ForcePlate } from '../../model/forcePlate';
import { AXES } from '../../model/skeleton';
import { directionOf, isSameUp } from '../../model/upAxis';
import type { BodyPart } from './bodyParts';
import { bottomOf, extentsOf, pointsOf, pointsOfPart } from './cloud';
import type { MeasuredFigure } from './figure';

const CANDIDATES = AXES.flatMap((axis): UpAxis[] => [
  { axis, sign: 1 },
  { axis, sign: -1 },
]);

/**
 * Each kind of evidence gives every direction a score of at most 1, times its weight. The body's direction
 * beats convention alone, but loses to convention with a floor at zero: that is someone lying down.
 */
const WEIGHTS = {
  convention: 1,
  stated: 1.2,
  body: 2.5,
  rest: 1,
  arms: 1,
  shape: 1.6,
  floor: 2.2,
  travel: 2,
  plates: 3,
};

/** As a share of the figure's size: how far above the floor the hips of someone lying on it are, at least. */
const HIPS_CLEARANCE = 0.02;
/** Fewer points are a limb or a prop, whose shape says nothing about up. */
const MIN_BODY_POINTS = 10;

const UPPER_PARTS: readonly BodyPart[] = ['head', 'shoulder', 'chest', 'arm'];

function best(score: (up: UpAxis) => number): UpAxis {
  const scores = CANDIDATES.map(score);
  return CANDIDATES[Math.max(0, scores.indexOf(Math.max(...scores)))];
}

function conventionScore(up: UpAxis, usual: UpAxis): number {
  if (isSameUp(up, usual)) return 1;
  if (up.sign < 0) return -0.8;
  return up.axis === 0 ? -0.3 : 0.3;
}

/** Heads are above feet. */
function bodyScore({ bodyAxes }: MeasuredFigure, { axis, sign }: UpAxis): number {
  return Math.max(0, mean(bodyAxes.map((body) => (body[axis] * sign) / vec3.length(body))));
}

/** Where the names show no trunk or legs: arms mostly hang from their shoulders. */
function armScore({ bodyAxes, clouds, parts }: MeasuredFigure, { axis, sign }: UpAxis): number {
  if (bodyAxes.length > 0) return 0;
  return mean(
    clouds.map((cloud) => {
      const [shoulders, arms] = (['shoulder', 'arm'] as const).map((part) =>
        pointsOfPart(cloud, parts, part),
      );
      if (shoulders.length === 0 || arms.length === 0) return 0;
      const rise = vec3.subtract([0, 0, 0], centreOf(shoulders), centreOf(arms));
      return Math.max(0, (rise[axis] * sign) / vec3.length(rise)) || 0;
    }),
  );
}

/** An arm or a hand does not reach the floor, so its lowest point says nothing about one. */
function isAloft({ parts, bodyAxes }: MeasuredFigure): boolean {
  return (
    bodyAxes.length === 0 &&
    parts.includes('arm') &&
    parts.every((part) => !part || UPPER_PARTS.includes(part))
  );
}

/** Where no name is of a body part: a figure is taller than it is wide or deep. */
function shapeScores({ bodyAxes, clouds, kind }: MeasuredFigure): number[] {
  if (bodyAxes.length > 0 || pointsOf(clouds[0] ?? []).length < MIN_BODY_POINTS) return [0, 0, 0];
  // Unlabelled markers are mostly on people; a skeleton without human names is often an animal's.
  const strength = kind === 'markers' ? 1 : 0.6;
  const extents = clouds.map(extentsOf);
  return AXES.map((axis) =>
    mean(
      extents.map((box) => {
        const widest = Math.max(box[(axis + 1) % 3], box[(axis + 2) % 3]);
        return box[axis] > widest ? strength * Math.min(1, 2 * (1 - widest / box[axis])) : 0;
      }),
    ),
  );
}

/** The lowest point stays at zero, or a marker's height above it. */
function floorScore({ boxes, clouds, parts, size }: MeasuredFigure, up: UpAxis): number {
  return mean(
    boxes.map((box, sample) => {
      // A plane through the hips is no floor: the figure is centred on the origin.
      const hips = pointsOfPart(clouds[sample], parts, 'pelvis');
      if (hips.length > 0 && centreOf(hips)[up.axis] * up.sign < HIPS_CLEARANCE * size) return 0;
      const height = bottomOf(box, up) / size;
      // A flat figure that lies in the plane is not standing on it.
      if (-bottomOf(box, { axis: up.axis, sign: up.sign > 0 ? -1 : 1 }) < 0.05 * size) return 0;
      return Math.max(0, Math.min(1, (height + 0.05) / 0.03, (0.2 - height) / 0.1));
    }),
  );
}

/** People travel along the floor and land after a jump, so each quarter of a clip is about as low. */
function travelScore({ boxes, size }: MeasuredFigure, up: UpAxis): number {
  const heights = boxes.map((box) => bottomOf(box, up));
  const step = Math.ceil(heights.length / 4);
  const lows: number[] = [];
  for (let i = 0; i < heights.length; i += step) lows.push(Math.min(...heights.slice(i, i + step)));
  return -Math.min(1, (2 * (Math.max(...lows) - Math.min(...lows))) / size);
}

/** Force plates lie flat, below the figure. */
function plateScore(plates: readonly ForcePlate[], { clouds }: MeasuredFigure, up: UpAxis): number {
  const middle = centreOf(pointsOf(clouds[0] ?? []));
  const scores = plates.flatMap(({ corners }) => {
    if (corners.length < 4) return [];
    const [first, second] = [0, 1].map((i) => vec3.subtract([0, 0, 0], corners[i], corners[i + 2]));
    const normal = vec3.cross([0, 0, 0], first, second);
    if (!(vec3.length(normal) > 0)) return [];
    const below = clouds.length === 0 || (middle[up.axis] - centreOf(corners)[up.axis]) * up.sign >= 0;
    return [below ? Math.abs(vec3.dot(normal, directionOf(up))) / vec3.length(normal) : 0];
  });
  return mean(scores);
}

/** Joints given relative to the pelvis have no floor at zero, however near it they come. */
function isPelvisCentred({ clouds, parts, size }: MeasuredFigure): boolean {
  return clouds.every((cloud) => {
    const hips = pointsOfPart(cloud, parts, 'pelvis');
    return hips.length > 0 && vec3.length(centreOf(hips)) < 0.07 * size;
  });
}

/** A stated axis that is often a mere default, as a C3D's is, counts as one piece of evidence among the others. */
export function guessUp(clip: Clip, figure: MeasuredFigure, rest?: MeasuredFigure): Fact<UpAxis> {
  const isTrusted = !formatById(clip.format)?.reading?.hasDoubtfulUp;
  if (clip.up?.source === 'user' || (clip.up?.source === 'stated' && isTrusted)) return clip.up;
  if (clip.up?.isShared) return { value: clip.up.value, source: clip.up.source };
  const stated = clip.up?.source === 'stated' ? clip.up.value : undefined;
  const usual: UpAxis = (!stated && clip.up?.value) || { axis: clip.kind === 'markers' ? 2 : 1, sign: 1 };
  const plates = clip.kind === 'markers' ? clip.forcePlates : [];
  const shape = shapeScores(figure);
  // Joints from a model are often in a camera's axes: Y points down, and the floor slopes with the camera.
  const isJoints = clip.kind === 'markers' && clip.body !== undefined;
  // The reader of SMPL parameters has looked for a floor, and their rest pose has Y up in any world.
  const isParameters = clip.kind === 'skeleton' && clip.smpl !== undefined;
  const grounded = Number(!isAloft(figure));
  const floorWeight = isJoints && isPelvisCentred(figure) ? 0 : grounded * WEIGHTS.floor;
  const travelWeight = grounded * WEIGHTS.travel * (isJoints ? 0.4 : 1);
  const value = best((up) => {
    const given =
      WEIGHTS.convention * (isJoints && !isSameUp(up, usual) ? 0.1 : conventionScore(up, usual)) +
      WEIGHTS.stated * Number(isSameUp(up, isParameters ? usual : stated)) +
      WEIGHTS.plates * plateScore(plates, figure, up);
    if (figure.size === 0) return given;
    const body = bodyScore(figure, up);
    // A figure near the origin touches a wall at zero by chance, so lying down counts for the expected axis.
    const trust =
      isSameUp(up, usual) || isSameUp(up, stated) ? 1 : 0.3 + 0.7 * Math.max(body, shape[up.axis]);
    return (
      given +
      WEIGHTS.body * body +
      // A body that runs the way of its rest pose has not been laid down.
      WEIGHTS.rest * (rest && !isParameters ? body * bodyScore(rest, up) : 0) +
      WEIGHTS.arms * armScore(figure, up) +
      WEIGHTS.shape * shape[up.axis] +
      floorWeight * trust * floorScore(figure, up) +
      travelWeight * travelScore(figure, up)
    );
  });
  return { value, source: isSameUp(value, stated) ? 'stated' : 'assumed' };
}

/** A rest pose is never meant to lie down, so its body outweighs the way that the motion stands. */
export function guessRestUp(rest: MeasuredFigure, usual: UpAxis): UpAxis {
  const shape = shapeScores(rest);
  return best((up) => 0.3 * conventionScore(up, usual) + bodyScore(rest, up) + 0.5 * shape[up.axis]);
}
