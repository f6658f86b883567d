import { signal, type Signal } from '@preact/signals-core';
import { Vector3 } from 'three';
import { frameIndexAtTick } from '../../src/core/model/frameClock';
import { namedPosition } from '../../src/core/model/kinematics';
import { restValues } from '../../src/core/model/skeleton';
import { type FigureView, PosedFigure } from '../../src/core/render/scene/posedFigure';
import { restSpace, type SceneSpace } from '../../src/core/render/scene/sceneSpace';
import type { WireClip } from '../../src/protocol';
import { clockOf, itemCountOf } from './clipFacts';
import type { FrameCache } from './frameCache';

export type Shown = number | 'rest';

/** As a mannequin; slim and in front of meshes; or like that, but just those that are selected or pointed at. */
export type BoneStyle = 'solid' | 'inFront' | 'picked';

const filePoint = new Float64Array(3);

/** One revision of a clip, posed at one frame in scene space. */
export class Figure extends PosedFigure<WireClip> {
  /** Absent until a frame has arrived. */
  shown?: Shown;
  /** The revision that the pose comes from: an earlier one while this one's frame is on its way. */
  shownRevision?: number;

  /** In a comparison: the one colour that stands for its clip. */
  colorIndex?: number;
  /** In a comparison, per joint or point: its error as a share of the colour scale, or NaN without one. */
  errorShares?: Float32Array;
  /** The playhead's time at which its first frame is shown. */
  offsetSeconds = 0;
  /** Whether the playhead is before its start or after its end, so that the nearest frame stands in. */
  isOutOfTime = false;
  /** A reference that the user has hidden still owns the timeline, so it stays among the figures. */
  isConcealed = false;
  /** How far it has been moved from its place, to stand beside others. */
  readonly shift = new Vector3();
  /** If it follows a steered figure: how far its own stride has taken it from that one. */
  readonly lead = new Vector3();

  private readonly held: Uint8Array;
  private readonly isPosed = signal(false);
  private readonly lackingItems: Signal<Uint8Array>;
  private readonly hiddenPoints: Signal<Uint8Array>;
  private spaces: { readonly motion: SceneSpace; readonly rest: SceneSpace };
  private readonly style = signal<BoneStyle>('solid');

  constructor(
    clip: WireClip,
    readonly frames: FrameCache,
  ) {
    super(clip);
    this.lackingItems = signal(new Uint8Array(itemCountOf(clip)));
    this.hiddenPoints = signal(new Uint8Array(itemCountOf(clip)));
    this.held = new Uint8Array(this.values.length);
    this.spaces = { motion: this.space, rest: restSpace(clip.placement) };
  }

  get boneStyle(): BoneStyle {
    return this.style.value;
  }

  /** Whether there is anything to draw. */
  get visible(): boolean {
    return this.isPosed.value && this.clip.placement.noFigure === undefined;
  }

  /** Per joint or point: 1 where this frame has no value for it, so that it is held or missing. */
  get lacking(): Uint8Array {
    return this.lackingItems.value;
  }

  /** Per point: 1 where the user has hidden it, so that it is not `drawn`. */
  get hidden(): Uint8Array {
    return this.hiddenPoints.value;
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
    this.hiddenPoints.value = Uint8Array.from(hidden, Number);
    this.placeAgain();
  }

  /** False if nothing changes. */
  setStyle(view: FigureView, boneStyle: BoneStyle): boolean {
    if (view === this.view && boneStyle === this.boneStyle) return false;
    this.view = view;
    this.style.value = boneStyle;
    this.placeAgain();
    return true;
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

  /** Where a joint or point is, in the file's units and axes. */
  filePositionOf(index: number): number[] {
    const { figure } = this.clip;
    return figure.kind === 'skeleton' && this.pose
      ? [...namedPosition(figure.skeleton, this.pose, index, filePoint)]
      : [...this.values.subarray(index * 3, index * 3 + 3)];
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
    const { isConcealed, nodes, held } = this;
    this.placeNodes((point) => shown === 'rest' || isConcealed || this.hidden[point] === 1);
    const before = this.lackingItems.peek();
    const lacking = before.map((_, index) => {
      if (figure.kind === 'skeleton') {
        const { firstColumn, channels } = figure.skeleton.joints[index];
        return Number(channels.some((_, channel) => held[firstColumn + channel]));
      }
      const isPresent = shown !== 'rest' && Number.isFinite(nodes[index].lengthSq());
      return Number(figure.points[index].kind === 'marker' && !isPresent);
    });
    if (lacking.some((flag, index) => flag !== before[index])) this.lackingItems.value = lacking;
    this.isPosed.value = true;
  }
}
