// The geometry of the Conventional Gait Model, as Plug-in Gait has it. Lengths are in mm and angles in radians. A
// missing marker is NaN, and so is all that depends on it.
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { DEGREE } from '../../model/angles';
import { cross, midpoint, minus, plusScaled, scaled, vector } from '../../model/geometry';
import type { Vec3 } from '../../model/skeleton';

/** Forward, left and up while standing. A foot's z runs from the toe to the heel. */
export interface Axes {
  readonly x: ReadonlyVec3;
  readonly y: ReadonlyVec3;
  readonly z: ReadonlyVec3;
}

/** The pelvis starts between the iliac spines, and the others at their lower end: knee, ankle and toe. */
export interface Segment extends Axes {
  readonly origin: ReadonlyVec3;
}

/** 1 for the left and -1 for the right, so that one formula serves both. */
export type SideSign = 1 | -1;

/** NaN for a vector of no length, so that markers in one place give a gap and not an angle. */
export function unit(way: ReadonlyVec3): ReadonlyVec3 {
  return scaled(way, 1 / vec3.length(way));
}

/** The direction of `way` once its part along the unit vector `axis` is taken out. */
export function across(way: ReadonlyVec3, axis: ReadonlyVec3): ReadonlyVec3 {
  return unit(plusScaled(way, axis, -vec3.dot(way, axis)));
}

/** `a` turned towards `b`, which is at right angles to it. */
function rotated(a: ReadonlyVec3, b: ReadonlyVec3, angle: number): ReadonlyVec3 {
  return plusScaled(scaled(a, Math.cos(angle)), b, Math.sin(angle));
}

export function pelvisOf(leftAsis: ReadonlyVec3, rightAsis: ReadonlyVec3, sacrum: ReadonlyVec3): Segment {
  const origin = midpoint(leftAsis, rightAsis);
  const y = unit(minus(leftAsis, rightAsis));
  const x = across(minus(origin, sacrum), y);
  return { origin, x, y, z: cross(x, y) };
}

/** The regression of Davis and others (1991), in the pelvis's axes. `depth` includes the marker's radius. */
export function hipOffset(
  sign: SideSign,
  legLength: number,
  asisDistance: number,
  depth: number,
): ReadonlyVec3 {
  const reach = 0.115 * legLength - 15.3;
  const [theta, beta] = [0.5, 0.314];
  return vector(
    reach * Math.cos(theta) * Math.sin(beta) - depth * Math.cos(beta),
    sign * (asisDistance / 2 - reach * Math.sin(theta)),
    -reach * Math.cos(theta) * Math.cos(beta) - depth * Math.sin(beta),
  );
}

export function pointIn({ origin, x, y, z }: Segment, offset: ReadonlyVec3): ReadonlyVec3 {
  return plusScaled(plusScaled(plusScaled(origin, x, offset[0]), y, offset[1]), z, offset[2]);
}

/** A thigh or a shank, by the centre of the joint above it and the marker on the outside of the joint below. */
export interface Limb {
  readonly sign: SideSign;
  readonly upper: ReadonlyVec3;
  readonly marker: ReadonlyVec3;
  /** From the marker to its joint's centre. */
  readonly depth: number;
}

/**
 * The joint's centre is where the marker and the upper centre subtend a right angle, which leaves a circle. On that it
 * lies where `wand` is `rotation` about the segment's z from the marker: with 0, the three markers share a plane with it.
 */
export function limbSegment(
  { sign, upper, marker, depth }: Limb,
  wand: ReadonlyVec3,
  rotation: number,
): Segment {
  const toUpper = minus(upper, marker);
  const line = unit(toUpper);
  const lean = Math.asin(depth / vec3.length(toUpper));
  const toWand = minus(wand, marker);
  const wandward = across(toWand, line);

  // The wand's place in the segment's axes is linear in the sine and cosine of the swing about the line.
  const [sine, cosine] = [Math.sin(sign * rotation), Math.cos(rotation)];
  const amplitude = vec3.dot(toWand, wandward) * Math.hypot(cosine, Math.cos(lean) * sine);
  const constant = (depth - vec3.dot(toWand, line) * Math.sin(lean)) * sine;
  const swing = -Math.atan2(Math.cos(lean) * sine, cosine) - Math.asin(constant / amplitude);

  const outward = rotated(wandward, cross(line, wandward), swing);
  const lateral = rotated(outward, line, -lean);
  const [y, z] = [scaled(lateral, sign), rotated(line, outward, lean)];
  return { origin: plusScaled(marker, lateral, -depth), x: cross(y, z), y, z };
}

/** The `rotation` with which `limbSegment` gives this segment. */
export function wandRotation({ origin, x, y }: Segment, sign: SideSign, wand: ReadonlyVec3): number {
  const toWand = minus(wand, origin);
  return Math.atan2(-vec3.dot(toWand, x), sign * vec3.dot(toWand, y));
}

/** The shank with the knee's axis in place of the ankle's. */
export function untorsioned({ x, y, z }: Axes, sign: SideSign, torsion: number): Axes {
  return { x: rotated(x, y, sign * torsion), y: rotated(y, x, -sign * torsion), z };
}

/** The torsion with which the knee has no rotation. */
export function torsionBetween(thigh: Axes, shank: Axes, sign: SideSign): number {
  return sign * Math.atan2(-vec3.dot(thigh.y, shank.x), vec3.dot(thigh.y, shank.y));
}

/** How far the line from the toe to the heel is turned from the line to the ankle. */
export type FootOffsets = readonly [plantarFlexion: number, rotation: number];

export function footSegment(
  ankle: ReadonlyVec3,
  toe: ReadonlyVec3,
  kneeAxis: ReadonlyVec3,
  sign: SideSign,
  [plantarFlexion, rotation]: FootOffsets,
): Segment {
  const toAnkle = unit(minus(ankle, toe));
  const side = across(kneeAxis, toAnkle);
  const flexed = rotated(toAnkle, cross(side, toAnkle), -plantarFlexion);
  const [y, z] = [rotated(side, flexed, -sign * rotation), rotated(flexed, side, sign * rotation)];
  return { origin: toe, x: cross(y, z), y, z };
}

/** The offsets that turn the z of a foot that has none onto the unit vector `toHeel`. */
export function footOffsets({ x, y, z }: Axes, sign: SideSign, toHeel: ReadonlyVec3): FootOffsets {
  return [Math.atan2(-vec3.dot(toHeel, x), vec3.dot(toHeel, z)), sign * Math.asin(vec3.dot(toHeel, y))];
}

/** The child's turn from its parent in degrees: about y, then the new x, then the new z. */
export function cardanDegrees(parent: Axes, child: Axes): Vec3 {
  const [forward, up] = [vec3.dot(parent.x, child.z), vec3.dot(parent.z, child.z)];
  return [
    Math.atan2(forward, up) / DEGREE,
    Math.atan2(-vec3.dot(parent.y, child.z), Math.hypot(forward, up)) / DEGREE,
    Math.atan2(vec3.dot(parent.y, child.x), vec3.dot(parent.y, child.y)) / DEGREE,
  ];
}
