import { Vector3 } from 'three';
import { frameIndexAtTick } from '../../src/core/model/frameClock';
import {
  createPose,
  namedPosition,
  solvePose,
  tipPosition,
  type Pose,
} from '../../src/core/model/kinematics';
import { restValues, type Skeleton } from '../../src/core/model/skeleton';
import type { WireClip, WireMarkers } from '../../src/protocol';
import { markerFacts } from '../markers/markerFacts';
import { bonesOf, type Bone } from './bones';
import { clockOf, itemCountOf, valuesPerFrame } from './clipFacts';
import type { FrameCache } from './frameCache';
import { motionSpace, restSpace, type SceneSpace } from './sceneSpace';

export type Shown = number | 'rest';

/** Nodes further than this many figure sizes from the rest are strays, which the camera ignores. */
const STRAY_SIZES = 1.2;

const filePoint = new Float64Array(3);

/** One revision of a clip, posed at one frame in scene space. Posing allocates nothing. */
export class Figure {
  /** The joints' origins and then their tips, or the points. */
  readonly nodes: readonly Vector3[];
  /** Per node: 1 where it is part of the body in this frame. */
  readonly drawn: Uint8Array;
  /** Per joint or point: 1 where this frame has no value for it, so that it is held or missing. */
  readonly lacking: Uint8Array;
  /** Per point: 1 where the user has hidden it, so that it is not `drawn`. */
  readonly hidden: Uint8Array;
  readonly bones: readonly Bone[];
  /** For a skeleton: the solved frame, in file space. */
  readonly pose?: Pose;
  /** The frame as the file has it. */
  readonly values: Float64Array;
  readonly centre = new Vector3();
  readonly sizeMetres: number;
  space: SceneSpace;
  /** Absent until a frame has arrived. */
  shown?: Shown;
  /** The revision that the pose comes from: an earlier one while this one's frame is on its way. */
  shownRevision?: number;
  lackingCount = 0;
  hiddenCount = 0;
  /** Whether the latest pose changed `lacking`. */
  lackingChanged = false;
  /** In a comparison: the one colour that stands for its clip. */
  colorIndex?: number;
  /** In a comparison, per joint or point: its error as a share of the colour scale, or NaN without one. */
  errorShares?: Float32Array;
  /** For a compared clip: where its bodies go, in file space. Empty while the host is being asked. */
  rootPaths?: readonly Float32Array[];
  /** The playhead's time at which its first frame is shown. */
  offsetSeconds = 0;
  /** Whether the playhead is before its start or after its end, so that the nearest frame stands in. */
  isOutOfTime = false;
  /** A reference that the user has hidden still owns the timeline, so it stays among the figures. */
  isConcealed = false;
  /** How far it has been moved from its place, to stand beside others. */
  readonly shift = new Vector3();

  private readonly held: Uint8Array;
  private spaces: { readonly motion: SceneSpace; readonly rest: SceneSpace };
  private readonly sum = new Vector3();
  private bodyRadius = Infinity;
  private readonly derived: readonly boolean[];
  /** Derived points can lie anywhere in the lab, so they are framed only where nothing else is drawn. */
  private framesDerived = true;

  constructor(
    readonly clip: WireClip,
    readonly frames: FrameCache,
  ) {
    const { figure, placement } = clip;
    const skeleton = figure.kind === 'skeleton' ? figure.skeleton : undefined;
    const tipCount = skeleton?.joints.reduce((count, { tips }) => count + tips.length, 0) ?? 0;
    this.nodes = Array.from({ length: itemCountOf(clip) + tipCount }, () => new Vector3());
    this.drawn = new Uint8Array(this.nodes.length);
    this.lacking = new Uint8Array(itemCountOf(clip));
    this.hidden = new Uint8Array(itemCountOf(clip));
    this.derived = markerFacts(clip).derived;
    this.values = new Float64Array(valuesPerFrame(clip));
    this.held = new Uint8Array(this.values.length);
    this.sizeMetres = placement.size * placement.unit.value.metres;
    this.spaces = { motion: motionSpace(placement), rest: restSpace(placement) };
    this.space = this.spaces.motion;
    this.pose = skeleton && createPose(skeleton);
    this.bones = skeleton ? bonesOf(skeleton, placement.referenceJoints) : [];
    for (const { joint, endNode } of this.bones) this.drawn[joint] = this.drawn[endNode] = 1;
    if (skeleton && this.bones.length === 0) this.drawn.fill(1);
  }

  /** Whether there is anything to draw. */
  get visible(): boolean {
    return this.shown !== undefined && this.clip.placement.noFigure === undefined;
  }

  /** Keeps the last pose where the frame has not arrived. */
  show(shown: Shown): 'posed' | 'unchanged' | 'waiting' {
    if (shown === this.shown && this.shownRevision === this.clip.revision) return 'unchanged';
    const { figure } = this.clip;
    if (shown === 'rest') {
      if (figure.kind === 'skeleton') this.values.set(restValues(figure.skeleton));
      this.held.fill(0);
    } else if (!this.frames.read(shown, this.values, this.held)) return 'waiting';
    this.place(shown, this.clip.revision);
    return 'posed';
  }

  /** Takes a pose that is not among its frames, as a steered character's is. */
  showValues(values: Float64Array): void {
    this.values.set(values);
    this.placeAgain();
  }

  /** Takes the previous revision's pose, so that the view does not blink while an edited frame is fetched. */
  standInFor(previous: Figure): void {
    if (previous.shown === undefined || previous.values.length !== this.values.length) return;
    if (previous.shownRevision === undefined || previous.shownRevision >= this.clip.revision) return;
    this.values.set(previous.values);
    this.held.set(previous.held);
    this.place(previous.shown, previous.shownRevision);
  }

  /** Takes a flag for each point. */
  hide(hidden: readonly boolean[]): void {
    this.hidden.set(hidden.map(Number));
    this.hiddenCount = hidden.filter(Boolean).length;
    this.placeAgain();
  }

  conceal(isConcealed: boolean): void {
    this.isConcealed = isConcealed;
    this.placeAgain();
  }

  /** Stands the figure in other spaces than its placement gives. */
  moveTo(motion: SceneSpace, rest: SceneSpace): void {
    this.spaces = { motion, rest };
    this.placeAgain();
  }

  /** The frame nearest to a time of the playhead. It can lie outside the clip. */
  frameIndexAt(seconds: number): number {
    const tick = Math.round((seconds - this.offsetSeconds) * this.clip.placement.frameRate.value);
    return frameIndexAtTick(clockOf(this.clip), tick);
  }

  /** Puts the scene point that a joint's or marker's name stands for in `out`; NaN in a gap. */
  scenePositionOf(index: number, out: Vector3): Vector3 {
    const { figure } = this.clip;
    if (figure.kind === 'markers' || !this.pose) out.fromArray(this.values, index * 3);
    else out.fromArray(namedPosition(figure.skeleton, this.pose, index, filePoint));
    return out.applyMatrix4(this.space.fromFile);
  }

  /** Where a joint or point is, in the file's units and axes. */
  filePositionOf(index: number): number[] {
    const { figure } = this.clip;
    return figure.kind === 'skeleton' && this.pose
      ? [...namedPosition(figure.skeleton, this.pose, index, filePoint)]
      : [...this.values.subarray(index * 3, index * 3 + 3)];
  }

  /** Whether the camera should keep a node in view. */
  isFramed(node: number): boolean {
    if (!this.framesDerived && this.derived[node]) return false;
    return this.drawn[node] === 1 && this.nodes[node].distanceTo(this.centre) <= this.bodyRadius;
  }

  private placeAgain(): void {
    if (this.shown !== undefined && this.shownRevision !== undefined)
      this.place(this.shown, this.shownRevision);
  }

  private place(shown: Shown, revision: number): void {
    const { figure } = this.clip;
    this.shown = shown;
    this.shownRevision = revision;
    this.space = shown === 'rest' ? this.spaces.rest : this.spaces.motion;
    this.lackingChanged = false;
    this.lackingCount = 0;
    if (figure.kind === 'markers') this.placeMarkers(figure, shown !== 'rest');
    else if (this.pose) this.placeJoints(figure.skeleton, this.pose);

    this.bodyRadius = Infinity;
    this.findCentre();
    this.bodyRadius = STRAY_SIZES * this.sizeMetres;
    if (!this.findCentre()) this.bodyRadius = Infinity;
  }

  private placeJoints(skeleton: Skeleton, pose: Pose): void {
    const { joints } = skeleton;
    const { fromFile } = this.space;
    solvePose(skeleton, this.values, 0, pose);
    for (let index = 0, tipNode = joints.length; index < joints.length; index++) {
      const { tips, firstColumn, channels } = joints[index];
      this.nodes[index].fromArray(pose.origins[index]).applyMatrix4(fromFile);
      for (let tip = 0; tip < tips.length; tip++) {
        this.nodes[tipNode++]
          .fromArray(tipPosition(skeleton, pose, index, tip, filePoint))
          .applyMatrix4(fromFile);
      }
      let held = 0;
      for (let i = 0; i < channels.length; i++) held |= this.held[firstColumn + i];
      this.markLacking(index, held);
    }
  }

  private placeMarkers({ points }: WireMarkers, hasFrame: boolean): void {
    this.framesDerived = true;
    for (let index = 0; index < points.length; index++) {
      if (points[index].kind !== 'marker') continue;
      const node = this.nodes[index].fromArray(this.values, index * 3).applyMatrix4(this.space.fromFile);
      const present = hasFrame && Number.isFinite(node.lengthSq());
      this.drawn[index] = present && !this.hidden[index] && !this.isConcealed ? 1 : 0;
      if (this.drawn[index] && !this.derived[index]) this.framesDerived = false;
      this.markLacking(index, present ? 0 : 1);
    }
  }

  private markLacking(index: number, lacking: number): void {
    if (this.lacking[index] !== lacking) this.lackingChanged = true;
    this.lacking[index] = lacking;
    this.lackingCount += lacking;
  }

  /** Leaves the centre where it was if no node counts. */
  private findCentre(): boolean {
    let count = 0;
    this.sum.setScalar(0);
    for (let node = 0; node < this.nodes.length; node++) {
      if (!this.isFramed(node)) continue;
      this.sum.add(this.nodes[node]);
      count++;
    }
    if (count > 0) this.centre.copy(this.sum).divideScalar(count);
    return count > 0;
  }
}
