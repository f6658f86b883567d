// Motion from one humanoid to another: turns from their T-poses, travel by their legs, and feet on the floor.
import { t } from '@vscode/l10n';
import { quat, vec3 } from 'gl-matrix';
import { turnToYUp } from '../../formats/writing/rig/space';
import { clamp } from '../../model/arithmetic';
import { slidesFreely } from '../../model/channels';
import {
  about,
  FORWARD,
  LEFT,
  midpoint,
  minus,
  noTurn,
  smoothStep,
  swing,
  times,
  turned,
  UP,
  vector,
} from '../../model/geometry';
import { TurnReader } from '../../model/humanoid/referencePose';
import { type Landmark, LIMB_BONES, LIMB_SIDES } from '../../model/humanoid/roles';
import { type Foot, settleStance, soleDip, type Stance } from '../../model/humanoid/stance';
import { boneOf, placeOf, type TPose, tPoseOf } from '../../model/humanoid/tPose';
import { indexOf, jointOf } from '../../model/humanoid/wholeHumanoid';
import { Refusal } from '../../model/refusal';
import { ancestorsOf } from '../../model/skeleton';
import type { PlacedSkeleton } from '../../model/stillPose';
import { exactReach, solveTwoBones, type TwoBones } from '../../model/twoBoneIk';
import { type LegTracks, plantFeet } from './footPlanting';
import type { JointPair, Pairing } from './pairing';
import { applyPairs, TargetRig, type Transfer } from './targetRig';
import { applyTwists, findTwists, type Twist } from './twistBones';

/** As a share of a leg's length: a joint above the hips that rests nearer to them is part of the body. */
const WITH_HIPS = 0.5;
/** As a share of the foot's length. */
const TOE_LENGTH = 0.5;
/** Radians. */
const MAX_TOE_BEND = 1.1;
/** In leg lengths: a foot is levelled below the first height, and free above the second. */
const LEVELLED = [0.05, 0.3] as const;
/** A foot that is longer for its leg than this, beside the source's, would jack the knee up as it rolls. */
const LONG_FOOT = 1.3;
/** Hips that are wider for their legs than this, beside the source's, would bend a knee as they sway. */
const WIDE_HIPS = 1.3;
/** Radians: the most that legs on narrower hips are spread, so that the feet do not cross. */
const MAX_SPREAD = 0.06;
/** Radians: the most that the hips tilt to put both feet on the floor. */
const MAX_SWAY = 0.1;

interface LegPair {
  readonly source: Foot & { readonly hip: number; readonly ankle: Landmark };
  readonly target: Foot;
  readonly thigh: number;
  readonly shank: number;
  /** The shank, where the target has no foot. */
  readonly foot: number;
  readonly toes?: number;
  /** False if the map leaves one of its joints at rest. */
  readonly isFree: boolean;
  /** The share of the foot's tilt that is taken out near the floor. */
  readonly levelling: number;
  /** From the knee to the ankle, in the T-pose. */
  readonly shankBone: vec3;
  readonly bones: TwoBones & { readonly end: vec3; readonly hinge: vec3 };
  /** Of the source's sole in the frame that was solved, in leg lengths. */
  clearance: number;
}

const [point, other] = [vector(), vector()];
const turn = noTurn();

/** The hips and the joints above them that go where they go, from the hips up. A root on the floor stays there. */
function carriersOf(figure: TPose, legLength: number): number[] {
  const chain = ancestorsOf(figure.pose.skeleton, indexOf(figure.roles, 'hips'));
  const hips = placeOf(figure, 'hips');
  const far = chain.findIndex(
    (joint) => vec3.distance(figure.pose.origins[joint], hips) > WITH_HIPS * legLength,
  );
  return far < 0 ? chain : chain.slice(0, far);
}

export class HumanoidTransfer implements Transfer {
  readonly rig: TargetRig;
  private readonly reader: TurnReader;
  private readonly pairs: readonly JointPair[];
  private readonly twists: readonly Twist[];
  private readonly legTwists: readonly Twist[];
  private readonly legs: readonly LegPair[];
  /** From the root down to the knees. */
  private readonly legJoints: readonly number[];
  private readonly from: Stance;
  private readonly to: Stance;
  /** The origin of the joint that carries the body. */
  private readonly travel = vector();
  private readonly slideShare: number;
  /** The turns of the joints that follow the source's hips. */
  private readonly pelvis: readonly quat[];
  /** The share of the hips' sideways tilt that is taken out, and the radians by which each leg is spread. */
  private readonly steadying: number;
  private readonly spread: number;
  /** Of the hips, in leg lengths. */
  private readonly halfWidth: number;

  constructor(source: PlacedSkeleton, target: PlacedSkeleton, { pairs, sourceRoles, targetRoles }: Pairing) {
    const [sourceUp, targetUp] = [source, target].map(({ placement }) => turnToYUp(placement.up.value));
    const [sourcePose, figure] = [tPoseOf(source, sourceRoles), tPoseOf(target, targetRoles)];
    const from = (this.from = settleStance(source, sourcePose, sourceUp));
    const to = (this.to = settleStance(target, figure, targetUp));
    if (!(from.legLength > 0 && to.legLength > 0))
      throw new Refusal('operation', t`Legs of no length can neither give motion nor take it.`);
    this.reader = new TurnReader(sourcePose.pose, sourceUp, sourceRoles);
    const metres = (placed: PlacedSkeleton, { legLength }: Stance): number =>
      legLength * placed.placement.unit.value.metres;
    this.slideShare = Math.min(1, metres(source, from) / metres(target, to));

    const { skeleton } = target.clip;
    const paired = new Set(pairs.map((pair) => pair.target));
    const [hips, ...carriers] = carriersOf(figure, to.legLength);
    const hipsPair = pairs.find((pair) => pair.target === hips);
    const carried = carriers.filter((joint) => !paired.has(joint));
    this.pairs = [...pairs, ...carried.flatMap((joint) => (hipsPair ? { ...hipsPair, target: joint } : []))];
    const top = carriers.at(-1) ?? hips;
    const slides = (joint: number): boolean => skeleton.isRig ?? slidesFreely(skeleton.joints[joint]);
    const carrier =
      ancestorsOf(skeleton, hips).find((joint) => (!skeleton.isRig || joint <= top) && slides(joint)) ?? top;

    // Between rigs with the same joint names, the source's forearm has the twist that the skin needs already.
    const [sourceHand, targetHand] = [sourcePose, figure].map(
      ({ pose, roles }) => pose.skeleton.joints[indexOf(roles, 'leftHand')].name,
    );
    this.twists = findTwists(figure, paired, !(source.clip.skeleton.isRig && sourceHand === targetHand));
    this.legTwists = this.twists.filter(({ kind }) => kind === 'leg');
    const legJoints = LIMB_SIDES.map((side) =>
      LIMB_BONES.leg.map((bone) => indexOf(targetRoles, `${side}${bone}`)),
    );
    const driven = [...this.pairs.map((pair) => pair.target), ...this.twists.map(({ joint }) => joint)];
    const { origins } = (this.rig = new TargetRig(
      figure.pose,
      targetUp,
      new Set(driven),
      new Map([[carrier, this.travel]]),
      legJoints.flat(),
    ));
    this.legJoints = this.rig.chainTo(legJoints.map(([, shank]) => shank));
    this.pelvis = this.pairs.flatMap((pair) =>
      pair.source === hipsPair?.source && !pair.blend ? [this.rig.turns[pair.target]] : [],
    );
    const [givenWidth, ownWidth] = [sourcePose, figure].map(
      (each, at) => boneOf(each, 'rightUpperLeg', 'leftUpperLeg')[0] / [from, to][at].legLength,
    );
    this.halfWidth = Math.max(0, ownWidth / 2);
    this.steadying = Math.max(0, 1 - (WIDE_HIPS * givenWidth) / ownWidth) || 0;
    this.spread = clamp((givenWidth - ownWidth) / 2, 0, MAX_SPREAD);
    this.legs = LIMB_SIDES.map((side, at): LegPair => {
      const [thigh, shank, foot] = legJoints[at];
      const toes = jointOf(targetRoles, `${side}Toes`);
      const ankle = sourceRoles[`${side}Foot`] ?? { index: 0, isTip: false };
      const [own, given] = [to, from].map(({ feet, legLength }) => vec3.length(feet[at].instep) / legLength);
      // Without toes to bend, the whole foot rolls over its tip, and a larger figure's ankle would swing that much further.
      const longest = toes === undefined ? this.slideShare : LONG_FOOT;
      return {
        levelling: from.feet[at].isStiff ? 1 : Math.max(0, 1 - (longest * given) / (own || 1e-9)),
        source: {
          ...from.feet[at],
          ...(from.feet[at].isStiff && { instep: vector() }),
          hip: indexOf(sourceRoles, `${side}UpperLeg`),
          ankle,
        },
        target: to.feet[at],
        thigh,
        shank,
        foot,
        toes: toes !== undefined && paired.has(toes) ? toes : undefined,
        isFree: legJoints[at].every((joint) => paired.has(joint)),
        shankBone: boneOf(figure, `${side}LowerLeg`, `${side}Foot`),
        bones: { root: origins[thigh], middle: origins[shank], end: vector(), hinge: vector() },
        clearance: 0,
      };
    });
  }

  prepare(values: ArrayLike<number>, frameCount: number, frameRate: number): (frame: number) => void {
    const { rig, legs, to } = this;
    const track = (size = 3): Float32Array => new Float32Array(frameCount * size);
    const tracks = legs.map(({ toes }): LegTracks => ({
      isToeless: toes === undefined,
      swing: (this.steadying * this.halfWidth) / 2,
      source: { heel: track(), toe: track() },
      target: { heel: track(), toe: track() },
      hip: track(),
      sourceClearance: track(1),
      targetClearance: track(1),
      reach: track(1),
    }));
    const store = rig.createStore(frameCount);
    for (let frame = 0; frame < frameCount; frame++) {
      this.follow(values, frame);
      store.keep(frame);
      legs.forEach((leg, side) => this.record(leg, tracks[side], frame));
    }
    const maxTilt = this.pelvis.length > 0 ? MAX_SWAY * this.halfWidth : 0;
    const { lifts, tilts, moves } = plantFeet(tracks, frameRate, this.slideShare, undefined, maxTilt);
    const goals = legs.map(() => vector());
    return (frame) => {
      store.restore(frame);
      this.solveLegs();
      for (let side = 0; side < 2; side++)
        for (let axis = 0; axis < 3; axis++)
          goals[side][axis] = legs[side].bones.end[axis] + moves[side][frame * 3 + axis] * to.legLength;
      if (tilts[frame] !== 0) {
        about(turned(FORWARD, this.pelvis[0], point), tilts[frame] / this.halfWidth, turn);
        for (const each of this.pelvis) times(turn, each, each);
      }
      this.travel[1] += lifts[frame] * to.legLength;
      this.solveLegs();
      for (let side = 0; side < 2; side++) if (legs[side].isFree) this.reach(legs[side], goals[side]);
      applyTwists(this.legTwists, rig.turns);
      rig.solve();
    };
  }

  /** Turns every joint as the source's is, with the hips at the place that the legs' lengths give. */
  private follow(values: ArrayLike<number>, frame: number): void {
    const { rig, reader, legs, from, to, travel } = this;
    reader.solve(values, frame * reader.columnCount);
    applyPairs(this.pairs, reader.turns, rig.turns);
    this.adaptToHipWidth();
    for (const leg of legs) {
      const { ankle, standingHeight } = leg.source;
      const height = reader.place(ankle, point)[1] + soleDip(leg.source, reader.turns[ankle.index]);
      leg.clearance = (height - standingHeight) / from.legLength;
      if (leg.levelling === 0 || !leg.isFree || leg.foot === leg.shank) continue;
      const foot = rig.turns[leg.foot];
      const isUpright = smoothStep(-0.5, 0.2, turned(UP, foot, point)[1]);
      const share = leg.levelling * isUpright * (1 - smoothStep(...LEVELLED, leg.clearance));
      quat.slerp(foot, foot, times(swing(point, UP, turn), foot, turn), share);
      if (leg.toes !== undefined && leg.source.isStiff) quat.copy(rig.turns[leg.toes], foot);
    }
    applyTwists(this.twists, rig.turns);
    vec3.zero(travel);
    rig.solve(this.legJoints);
    const [left, right] = legs;
    midpoint(reader.origins[left.source.hip], reader.origins[right.source.hip], point);
    point[1] -= (left.source.standingHeight + right.source.standingHeight) / 2;
    vec3.scale(point, point, to.legLength / from.legLength);
    point[1] += (left.target.ankleHeight + right.target.ankleHeight) / 2;
    minus(point, midpoint(left.bones.root, right.bones.root, other), travel);
    this.solveLegs();
  }

  private solveLegs(): void {
    const { rig, legs } = this;
    rig.solve(this.legJoints);
    for (const { bones, shankBone, shank, thigh } of legs) {
      vec3.add(bones.end, bones.middle, turned(shankBone, rig.turns[shank], point));
      turned(LEFT, rig.turns[thigh], bones.hinge);
    }
  }

  private adaptToHipWidth(): void {
    const { pelvis, steadying, spread, rig } = this;
    if (pelvis.length === 0) return;
    if (spread > 0) {
      turned(FORWARD, pelvis[0], point);
      this.legs.forEach(({ thigh, shank, isFree }, side) => {
        about(point, side === 0 ? spread : -spread, turn);
        if (isFree) for (const joint of [thigh, shank]) times(turn, rig.turns[joint], rig.turns[joint]);
      });
    }
    if (steadying === 0) return;
    vec3.copy(other, turned(LEFT, pelvis[0], point));
    // A figure that lies on its side is not swaying.
    other[1] *= 1 - steadying * (1 - smoothStep(0.25, 0.7, Math.abs(point[1])));
    swing(point, other, turn);
    for (const each of pelvis) times(turn, each, each);
  }

  private record(
    { source, target, bones, foot, clearance }: LegPair,
    tracks: LegTracks,
    frame: number,
  ): void {
    const { reader, from, to } = this;
    const put = (track: Float32Array, place: ArrayLike<number>, { legLength }: Stance): void => {
      for (let axis = 0; axis < 3; axis++) track[frame * 3 + axis] = place[axis] / legLength;
    };
    const [sourceTurn, targetTurn] = [reader.turns[source.ankle.index], this.rig.turns[foot]];
    put(tracks.source.heel, reader.place(source.ankle, point), from);
    put(tracks.source.toe, vec3.add(point, point, turned(source.instep, sourceTurn, other)), from);
    put(tracks.target.heel, bones.end, to);
    put(tracks.target.toe, vec3.add(point, bones.end, turned(target.instep, targetTurn, other)), to);
    put(tracks.hip, bones.root, to);
    tracks.sourceClearance[frame] = clearance;
    tracks.targetClearance[frame] =
      (bones.end[1] + soleDip(target, targetTurn) - target.ankleHeight) / to.legLength;
    tracks.reach[frame] = exactReach(bones) / to.legLength;
  }

  private reach({ bones, thigh, shank, foot, toes, target }: LegPair, goal: vec3): void {
    const { turns } = this.rig;
    const { upper, lower } = solveTwoBones(bones, goal);
    times(upper, turns[thigh], turns[thigh]);
    times(lower, turns[shank], turns[shank]);
    if (toes === undefined) return;
    // Toes that the source holds straight would go through the floor as the heel lifts.
    const { instep, ankleHeight } = target;
    const clearance = goal[1] - ankleHeight + turned(instep, turns[foot], point)[1] - instep[1];
    const lowest = Math.min(1, Math.max(0, clearance) / (TOE_LENGTH * vec3.length(instep) || 1));
    const dip = Math.min(1, -turned(FORWARD, turns[toes], point)[1]);
    if (dip <= lowest) return;
    const isSoleDown = smoothStep(-0.5, 0, turned(UP, turns[toes], point)[1]);
    const bend = isSoleDown * Math.min(MAX_TOE_BEND, Math.asin(dip) - Math.asin(lowest));
    times(turns[toes], about(LEFT, -bend, turn), turns[toes]);
  }
}
