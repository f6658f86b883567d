import { vec3 } from 'gl-matrix';
import { centreOf, mean, median, quantile } from '../../model/arithmetic';
import type { LengthUnit, UpAxis } from '../../model/clip';
import type { ForcePlate } from '../../model/forcePlate';
import type { SideMatch } from '../../model/sides';
import type { Vec3 } from '../../model/skeleton';
import { directionOf } from '../../model/upAxis';
import { type BodyPart, levelOf } from './bodyParts';
import { bottomOf, type Box, boxOf, type Cloud, extentsOf, pointsOf, sizeOf } from './cloud';

/** What the names say, per joint or point. */
export interface Anatomy {
  readonly kind: 'skeleton' | 'markers';
  readonly parts: readonly (BodyPart | undefined)[];
  readonly matches: readonly SideMatch[];
}

/** The evidence that every guess draws on. */
export interface MeasuredFigure extends Anatomy {
  /** The opening frame comes first. */
  readonly clouds: readonly Cloud[];
  /** Around each cloud. */
  readonly boxes: readonly Box[];
  /** Zero for a lone point. */
  readonly size: number;
  /** From feet to head and as long as the person is tall, for each frame in which the names tell. */
  readonly bodyAxes: readonly vec3[];
}

/** Named points must span this share of a person's height to show which way the body runs. */
const MIN_SPAN = 0.2;

/** The least-squares slope of position against the height that each name implies. */
function bodyAxisOf(cloud: Cloud, { parts, kind }: Anatomy): vec3 | undefined {
  // Each level counts once, or thirty toe joints would outweigh the head.
  const levels = new Map<number, { sum: vec3; count: number }>();
  parts.forEach((part, index) => {
    const [level, point] = [levelOf(part, kind), cloud[index]];
    if (level === undefined || !point) return;
    const group = levels.get(level) ?? { sum: [0, 0, 0], count: 0 };
    vec3.add(group.sum, group.sum, point);
    group.count++;
    levels.set(level, group);
  });
  const heights = [...levels.keys()];
  if (Math.max(...heights) - Math.min(...heights) < MIN_SPAN) return undefined;
  const middle = mean(heights);
  const variance = heights.reduce((sum, level) => sum + (level - middle) ** 2, 0);
  const axis: vec3 = [0, 0, 0];
  for (const [level, { sum, count }] of levels)
    vec3.scaleAndAdd(axis, axis, sum, (level - middle) / variance / count);
  return axis;
}

export function measureFigure(anatomy: Anatomy, samples: readonly Cloud[]): MeasuredFigure {
  const clouds = samples.filter((cloud) => cloud.some(Boolean));
  const size = sizeOf(clouds);
  const bodyAxes = clouds
    .map((cloud) => bodyAxisOf(cloud, anatomy))
    .filter((axis) => axis !== undefined)
    .filter((axis) => vec3.length(axis) > size * 0.01);
  return { ...anatomy, clouds, boxes: clouds.map(boxOf), size, bodyAxes };
}

/** The unit vector along the floor, if the vector reaches further along it than `least`. */
function flatten(vector: vec3, { axis }: UpAxis, least: number): Vec3 | undefined {
  vector[axis] = 0;
  const length = vec3.length(vector);
  return length > least
    ? [vector[0] / length + 0, vector[1] / length + 0, vector[2] / length + 0]
    : undefined;
}

/** At right angles to the line from right to left. Hips and shoulders count most, as limbs swing. */
function fromSides({ clouds: [cloud], matches, parts, size }: MeasuredFigure, up: UpAxis): Vec3 | undefined {
  const leftward: vec3 = [0, 0, 0];
  matches.forEach(({ side, counterpart }, index) => {
    const [left, right, part] = [cloud[index], cloud[counterpart], parts[index]];
    if (side !== 'left' || !left || !right) return;
    const weight = part === 'pelvis' || part === 'shoulder' || part === 'thigh' ? 1 : 0.02;
    vec3.scaleAndAdd(leftward, leftward, vec3.subtract([0, 0, 0], left, right), weight);
  });
  return flatten(vec3.cross(leftward, leftward, directionOf(up)), up, 1e-3 * size);
}

function fromFeet({ clouds: [cloud], parts, size }: MeasuredFigure, up: UpAxis): Vec3 | undefined {
  const ahead: vec3 = [0, 0, 0];
  const [toes, all] = ['toe', 'ankle'].map((part) => pointsOf(cloud.filter((_, i) => parts[i] === part)));
  // An animal's rig can have toes on just its hind feet.
  const ankles = all.filter((ankle) => toes.some((toe) => vec3.distance(toe, ankle) < 0.3 * size));
  if (ankles.length === 0) return undefined;
  return flatten(vec3.subtract(ahead, centreOf(toes), centreOf(ankles)), up, 0.02 * size);
}

function fromTravel({ clouds, size }: MeasuredFigure, up: UpAxis): Vec3 | undefined {
  const start = centreOf(pointsOf(clouds[0]));
  for (const cloud of clouds) {
    const way = flatten(vec3.subtract([0, 0, 0], centreOf(pointsOf(cloud)), start), up, 0.5 * size);
    if (way) return way;
  }
  return undefined;
}

/** A body is wider than it is deep. Failing that, Y-up figures face +Z and Z-up figures −Y. */
function fromShape({ clouds: [cloud] }: MeasuredFigure, up: UpAxis): Vec3 {
  const usual: UpAxis = up.axis === 2 ? { axis: 1, sign: -1 } : { axis: 2, sign: 1 };
  const other = up.axis === 0 ? 1 : 0;
  const box = cloud && extentsOf(cloud);
  return directionOf(box && box[other] < 0.7 * box[usual.axis] ? { axis: other, sign: 1 } : usual);
}

/** Where the figure faces in its opening frame. */
export function guessForward(figure: MeasuredFigure, up: UpAxis): Vec3 {
  if (figure.clouds.length === 0) return fromShape(figure, up);
  const [sides, feet] = [fromSides(figure, up), fromFeet(figure, up)];
  // In a file with left-handed axes the sides point backwards, and the toes show it.
  if (sides && feet && vec3.dot(sides, feet) < -0.7) return [0 - sides[0], 0 - sides[1], 0 - sides[2]];
  return sides ?? feet ?? fromTravel(figure, up) ?? fromShape(figure, up);
}

/** How far above a floor the lowest marker can be: on a foot, and on someone whose feet have none. */
const FOOT_MARKER_METRES = 0.2;
const BODY_MARKER_METRES = 1.5;
/** As shares of the figure's size: how far joints sink into a floor, and hover over it, unnoticed. */
const SINK = 0.02;
const HOVER = 0.03;
/** As a share of the figure's size: how much the height of planted feet varies within a capture. */
const STEP = 0.15;
/** A figure that starts on a floor and goes down by more than this share of its size has left that floor. */
const DESCENT = 0.5;

/** The plates' surface or zero, if the figure stands there; else the level that its lowest point keeps to. */
export function guessFloor(
  figure: MeasuredFigure,
  up: UpAxis,
  unit: LengthUnit,
  plates: readonly ForcePlate[] = [],
): number {
  const { clouds, boxes, size, kind, parts } = figure;
  if (clouds.length === 0) return 0;
  const heights = boxes.map((box) => bottomOf(box, up));
  const usual = quantile(heights, 0.15);
  // The opening frame's feet stay above the floor, unless it is a pose inserted at quite another height.
  const lowest = usual - heights[0] < STEP * size ? Math.min(usual, heights[0]) : usual;
  const footless =
    parts.some(Boolean) && !parts.some((part, i) => (part === 'ankle' || part === 'toe') && clouds[0][i]);
  const hover =
    kind === 'skeleton' ? HOVER * size : (footless ? BODY_MARKER_METRES : FOOT_MARKER_METRES) / unit.metres;
  const surfaces = plates
    .filter(({ corners }) => Math.max(...extentsOf(corners)) > 0)
    .map(({ corners }) => centreOf(corners)[up.axis] * up.sign)
    .sort((a, b) => a - b);
  // Computed points, such as the ends of segment axes, reach below a plate that the figure stands on.
  const sink = surfaces.length > 0 ? FOOT_MARKER_METRES / unit.metres : SINK * size;
  const levelUnder = (height: number): number | undefined =>
    [...surfaces, 0].find((level) => height - level >= -sink && height - level <= hover);
  // Two samples, because the first frame alone can be an inserted pose.
  const start = Math.min(...heights.slice(0, 2));
  const descends = start - lowest > DESCENT * size;
  // Planted feet show the floor of a skeleton that sinks through it for a while.
  const planted = kind === 'skeleton' ? levelUnder(median(heights)) : undefined;
  // Adding zero turns −0 into 0.
  return (levelUnder(lowest) ?? (descends ? levelUnder(start) : planted) ?? lowest) + 0;
}
