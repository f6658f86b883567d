import { compareInSlices, type PlanOptions, type PlacedClip } from '../../core/analysis/compare/compareClips';
import { planComparison } from '../../core/analysis/compare/planComparison';
import { placementSteps } from '../../core/analysis/placement/placeClip';
import type { Clip, Overrides } from '../../core/model/clip';
import type { BatchItem } from '../../core/model/markerTrial';
import { Refusal } from '../../core/model/refusal';
import { runSliced, slicer, type Steps } from '../../core/model/slices';
import type { Placement } from '../../core/model/placement';
import { nextTurn } from '../../platform/turns';
import type { WireClip, WireCompared, WireErrors } from '../../protocol';
import { describeClip } from '../viewer/wireClip';
import type { ComparedContent, ComparedSource } from './comparedSource';
import { alignedPlacement, asShown, NO_TURN, startsOf } from './floorPaths';
import { describeErrors, describeParameters, describeRefusal } from './wireErrors';

export interface Reference extends ComparedContent {
  readonly placement: Placement;
}

/** One clip of a comparison: what was read, how it is placed against the reference, and how far it is from it. */
export class ComparedClip {
  offsetSeconds = 0;
  failure?: string;
  content?: ComparedContent;
  /** What the viewer shows, and the clip whose frames go with it. */
  shown?: { readonly wire: WireClip; readonly clip: Clip };
  errors?: WireErrors;
  /** Whether `errors` rest on the latest of both clips, and of the offset. */
  isMeasured = false;
  private onFloor: Pick<WireCompared, 'turn' | 'starts'> = {};
  private placed?: { readonly clip: Clip; readonly overrides: string; readonly placement: Placement };

  constructor(
    readonly source: ComparedSource,
    private readonly fileTitle: string,
    readonly colorIndex: number,
  ) {}

  get item(): BatchItem | undefined {
    return this.content?.clip.kind === 'markers' ? this.content.clip.item : undefined;
  }

  get title(): string {
    return this.item ? `${this.fileTitle} ${this.item.name}` : this.fileTitle;
  }

  get listing(): WireCompared {
    const { source, title, colorIndex, offsetSeconds, failure, shown, placed } = this;
    return {
      id: source.id,
      title,
      colorIndex,
      offsetSeconds,
      failure,
      revision: shown?.wire.revision,
      ...placed,
    };
  }

  /** Settles the unit, rate and axes. Gives the clip if the viewer needs it anew. */
  *place(
    reference: Reference,
    overrides: Overrides,
    claimRevision: () => number,
  ): Steps<WireClip | undefined> {
    if (!this.content) return undefined;
    const { clip } = this.content;
    const given = { ...overrides, rootView: reference.placement.rootView?.value ?? overrides.rootView };
    if (this.placed?.clip !== clip || this.placed.overrides !== JSON.stringify(given))
      this.placed = { clip, overrides: JSON.stringify(given), placement: yield* placementSteps(clip, given) };
    let { placement } = this.placed;
    const [a, b] = [asShown(reference.clip, reference.placement), asShown(clip, placement)];
    // An offset that leaves no overlap says nothing of units and axes.
    const plan =
      (yield* unlessRefused(planComparison(a, b, this.optionsFor(a)))) ??
      (yield* unlessRefused(planComparison(a, b)));
    yield;
    if (plan) placement = alignedPlacement(placement, reference.placement, plan.alignment);
    this.onFloor = { turn: plan && (plan.alignment.turn ?? NO_TURN), starts: startsOf(a, b) };

    if (this.shown?.clip === clip && JSON.stringify(this.shown.wire.placement) === JSON.stringify(placement))
      return undefined;
    const wire = describeClip(clip, {
      source: this.source.id,
      revision: claimRevision(),
      title: this.title,
      placement,
    });
    this.shown = { wire, clip };
    return wire;
  }

  /** Follows `place`. Gives nothing if the result is no longer wanted. */
  async measure(reference: Reference, isWanted: () => boolean): Promise<WireErrors | undefined> {
    const { content, placed } = this;
    if (!content || !placed) return undefined;
    const [a, b] = [asShown(reference.clip, reference.placement), asShown(content.clip, placed.placement)];
    let errors: WireErrors;
    try {
      const steps = compareInSlices(a, b, this.optionsFor(a));
      const comparison = await runSliced(steps, slicer(nextTurn, isWanted));
      await nextTurn();
      if (!comparison || !isWanted()) return undefined;
      errors = describeErrors(comparison);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      errors = describeRefusal(error.message);
    }
    this.isMeasured = true;
    const parameters = reference.c3d && content.c3d && describeParameters(reference.c3d, content.c3d);
    return (this.errors = { ...errors, parameters });
  }

  /** The offset is in the timeline's seconds, and the comparison may have set the timeline's assumed rate aside. */
  private optionsFor({ placement }: PlacedClip): PlanOptions {
    return { offsetFrames: this.offsetSeconds * placement.frameRate.value };
  }
}

function* unlessRefused<Result>(attempt: Steps<Result>): Steps<Result | undefined> {
  try {
    return yield* attempt;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
