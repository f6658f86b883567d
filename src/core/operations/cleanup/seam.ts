// Where one clip best goes on into another, and how the second must be turned and moved for that. Y is up.
import { type quat, type ReadonlyQuat, vec3 } from 'gl-matrix';
import { clamp, mean } from '../../model/arithmetic';
import type { SkeletonClip } from '../../model/clip';
import { spreadIndices } from '../../model/frames';
import { about, minus, smoothStep, turned, UP, vector } from '../../model/geometry';
import { LIMB_BONES, LIMB_SIDES } from '../../model/humanoid/roles';
import { indexOf, type Roles } from '../../model/humanoid/wholeHumanoid';
import { createPose, solvePose } from '../../model/kinematics';
import type { FigureRoots } from '../skeleton/figureRoots';

/** The most that is dropped of a clip's end to reach a matching phase: a gait cycle, but no more than a share of it. */
const SEARCH_SECONDS = 1;
const SEARCH_SHARE = 1 / 3;
/** How many places are tried in each clip, and how many frames of a blend are compared. */
const MAX_TRIED = 120;
const COMPARED_FRAMES = 8;
/** A pose alone does not tell a leg that swings forward from one that swings back. */
const MIN_COMPARED_SECONDS = 0.1;
/** As a share of the figure's size: how much better poses must match, to be worth dropping a second. */
const DROP_COST = 0.01;
/** Clips meet if their poses differ by no more than this many times what their own paths bend, plus a share of the size. */
const MEETING = { bends: 1.5, share: 0.001 };
/** A figure's ground is the lowest that it gets in this time. */
const GROUND_SECONDS = 0.5;
/** As a share of the figure's size: grounds that differ by more are different levels, as on stairs. */
const STAIR = 0.08;

interface Posture {
  readonly body: vec3;
  /** From the body. */
  readonly points: readonly vec3[];
  /** Vectors that show its heading. */
  readonly facing: readonly vec3[];
  readonly lowest: number;
}

const extrapolated = (near: vec3, far: vec3): vec3 => vec3.lerp(vector(), far, near, 2);

/** A clip as seams compare it. */
export class Postures {
  private readonly known = new Map<number, Posture>();

  /** With `roles`, the limbs are compared, and the legs count twice. */
  constructor(
    readonly clip: SkeletonClip,
    readonly roots: FigureRoots,
    private readonly toYUp: ReadonlyQuat,
    private readonly roles?: Roles,
  ) {}

  /** Of another clip on the same skeleton. */
  of(clip: SkeletonClip, roots = this.roots): Postures {
    return new Postures(clip, roots, this.toYUp, this.roles);
  }

  /** A frame just outside the clip goes on as the two nearest do. */
  at(frame: number): Posture {
    const last = this.clip.frameCount - 1;
    const posture = this.known.get(frame) ?? (frame >= 0 && frame <= last ? this.solve(frame) : undefined);
    if (posture) return posture;
    const [near, far] = (frame < 0 ? [0, Math.min(1, last)] : [last, Math.max(0, last - 1)]).map((at) =>
      this.at(at),
    );
    return {
      ...near,
      body: extrapolated(near.body, far.body),
      points: near.points.map((point, at) => extrapolated(point, far.points[at])),
      facing: near.facing.map((way, at) => extrapolated(way, far.facing[at])),
    };
  }

  /** The root mean square of the points' second differences. */
  bendAt(frame: number): number {
    const [a, b, c] = [-1, 0, 1].map((step) => this.at(frame + step).points);
    return Math.sqrt(mean(c.map((point, at) => vec3.sqrDist(point, extrapolated(b[at], a[at])))));
  }

  private solve(frame: number): Posture {
    const { clip, roots, roles, toYUp } = this;
    const { skeleton } = clip;
    const pose = solvePose(skeleton, clip.values, frame * skeleton.columnCount, createPose(skeleton));
    const origins = pose.origins.map((origin) => turned(origin, toYUp));
    const body = origins[roles ? indexOf(roles, 'hips') : roots.figures[0].body];
    const references = new Set(roots.placement.referenceJoints);
    const own = origins.filter((_, joint) => !references.has(joint));
    const bones = [...LIMB_BONES.leg, ...LIMB_BONES.leg, ...LIMB_BONES.arm];
    const limbs =
      roles && LIMB_SIDES.map((side) => bones.map((bone) => origins[indexOf(roles, `${side}${bone}`)]));
    const points = (limbs?.flat() ?? own).map((origin) => minus(origin, body));
    const across =
      limbs &&
      (['UpperLeg', 'UpperArm'] as const).map((bone) =>
        minus(limbs[0][bones.indexOf(bone)], limbs[1][bones.indexOf(bone)]),
      );
    const lowest = points.reduce((least, point) => Math.min(least, point[1]), 0) + body[1];
    const posture = { body, points, facing: across ?? points, lowest };
    this.known.set(frame, posture);
    return posture;
  }
}

interface Match {
  /** The first frames of the blend, in the earlier clip and in the later. Without a blend, the later's takes the earlier's place. */
  readonly from: number;
  readonly to: number;
  /** Of the later clip, about the vertical. */
  readonly turn: quat;
  /** The root mean square distance between the postures. */
  readonly distance: number;
}

export interface Seam extends Omit<Match, 'distance'> {
  /** What the later clip is moved by, after its turn. */
  readonly shift: vec3;
  /** Per frame of the blend: the later clip's share, and where the body is along the floor. */
  readonly blend: readonly { readonly share: number; readonly body: vec3 }[];
}

const point = vector();

function matchOf(a: Postures, b: Postures, from: number, to: number, offsets: readonly number[]): Match {
  const pairs = offsets.map((offset) => [a.at(from + offset), b.at(to + offset)]);
  let [sine, cosine] = [0, 0];
  for (const [first, second] of pairs)
    first.facing.forEach(([x, , z], at) => {
      sine += x * second.facing[at][2] - z * second.facing[at][0];
      cosine += x * second.facing[at][0] + z * second.facing[at][2];
    });
  const turn = about(UP, Math.atan2(sine, cosine));
  let squares = 0;
  for (const [first, second] of pairs)
    first.points.forEach((own, at) => (squares += vec3.sqrDist(own, turned(second.points[at], turn, point))));
  return { from, to, turn, distance: Math.sqrt(squares / (pairs.length * pairs[0][0].points.length)) };
}

/** Where the later clip goes on from the earlier's last frame, or repeats it, as two parts of a take and a cycle do. */
function meetingOf(a: Postures, b: Postures): Match | undefined {
  const { frameCount } = a.clip;
  const [match] = [0, 1]
    .filter((to) => to < b.clip.frameCount)
    .map((to) => matchOf(a, b, frameCount, to, [-1, 0]))
    .sort((one, other) => one.distance - other.distance);
  const bend = Math.min(a.bendAt(frameCount - 2), b.bendAt(1));
  const stepOf = (clip: Postures, frame: number): vec3 => minus(clip.at(frame).body, clip.at(frame - 1).body);
  const jolt = vec3.distance(stepOf(a, frameCount), turned(stepOf(b, match.to), match.turn));
  const tolerance = MEETING.bends * bend + MEETING.share * a.roots.placement.size;
  return Math.max(match.distance, jolt) <= tolerance ? match : undefined;
}

function bestMatch(a: Postures, b: Postures, earliest: number, blendFrames: number): Match {
  const { size, frameRate } = a.roots.placement;
  const [countA, countB] = [a.clip.frameCount, b.clip.frameCount];
  const length = Math.max(
    blendFrames,
    Math.min(Math.ceil(MIN_COMPARED_SECONDS * frameRate.value), countA - earliest, countB),
  );
  const offsets = spreadIndices(Math.max(1, length), COMPARED_FRAMES);
  const drops = (count: number, spare: number): number[] =>
    spreadIndices(
      1 + Math.floor(Math.min(SEARCH_SECONDS * frameRate.value, SEARCH_SHARE * count, spare)),
      MAX_TRIED,
    );
  let best = { match: matchOf(a, b, countA - length, 0, offsets), cost: Infinity };
  for (const end of drops(countA, countA - earliest - length))
    for (const start of drops(countB, countB - length)) {
      const match = matchOf(a, b, countA - length - end, start, offsets);
      const cost = match.distance / size + (DROP_COST * (start + end)) / frameRate.value;
      if (cost < best.cost) best = { match, cost };
    }
  return best.match;
}

/** The floors are made one, unless the earlier clip ends on another level than that on which the later starts. */
function riseOf(a: Postures, b: Postures, { from, to }: Match): number {
  const { size, frameRate, floor } = a.roots.placement;
  const reach = Math.ceil(GROUND_SECONDS * frameRate.value);
  const groundOf = (clip: Postures, frame: number): number =>
    Math.min(
      ...spreadIndices(2 * reach + 1).map(
        (step) => clip.at(clamp(frame - reach + step, 0, clip.clip.frameCount - 1)).lowest,
      ),
    );
  const [ofFloors, ofGrounds] = [floor - b.roots.placement.floor, groundOf(a, from) - groundOf(b, to)];
  return Math.abs(ofGrounds - ofFloors) > STAIR * size ? ofGrounds : ofFloors;
}

/** The frames of `a` before `earliest` are taken. The blend is shorter than `wantedFrames` where a clip is. */
export function findSeam(a: Postures, b: Postures, earliest: number, wantedFrames: number): Seam {
  const meeting = meetingOf(a, b);
  const room = Math.min(a.clip.frameCount - earliest, a.clip.frameCount >> 1, b.clip.frameCount >> 1);
  const length = meeting ? 0 : Math.min(wantedFrames, room);
  const match = meeting ?? bestMatch(a, b, earliest, length);
  const { from, to, turn } = match;
  // Speeds are blended, as blending places would swing the body back and forth between a slow clip and a fast one.
  let { body } = a.at(from - 1);
  const blend = Array.from({ length }, (_, step) => {
    const share = smoothStep(0, length + 1, step + 1);
    const own = minus(a.at(from + step).body, a.at(from + step - 1).body);
    const next = turned(minus(b.at(to + step).body, b.at(to + step - 1).body), turn);
    body = vec3.add(vector(), body, vec3.lerp(own, own, next, share));
    return { share, body };
  });
  const shift = minus(body, turned(b.at(to + length - 1).body, turn));
  shift[1] = riseOf(a, b, match);
  return { from, to, turn, shift, blend };
}
