import { vec3 } from 'gl-matrix';
import { centreOf } from '../../model/arithmetic';
import type { UpAxis } from '../../model/clipBase';
import type { Vec3 } from '../../model/skeleton';
import { directionOf } from '../../model/upAxis';
import { extentsOf, pointsOf, pointsOfPart } from './cloud';
import type { MeasuredFigure } from './figure';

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
  const [toes, all] = (['toe', 'ankle'] as const).map((part) => pointsOfPart(cloud, parts, part));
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
