// Opened clips as figures in one scene, which can be posed at any frame.
import { t } from '@vscode/l10n';
import { placeCompared } from '../analysis/compare/placeCompared';
import { applyLinkEdits, type Link } from '../analysis/links/linkEdits';
import { findLinks } from '../analysis/links/findLinks';
import { outlineOf, placeCharacter } from '../analysis/placement/outline';
import { placeClip } from '../analysis/placement/placeClip';
import { segmentOrigins } from '../analysis/placement/sampling';
import { plateArrows, type PlateArrows } from '../analysis/plateArrows';
import { segmentTree } from '../analysis/segmentTree';
import { clamp } from '../model/arithmetic';
import type { Clip } from '../model/clip';
import { frameClockOf, frameIndexAtTick, tickAt } from '../model/frameClock';
import type { MarkerTrial } from '../model/markerTrial';
import type { NamedClip } from '../model/overrides';
import type { Placement } from '../model/placement';
import { Refusal } from '../model/refusal';
import { restValues, withStillRoots } from '../model/skeleton';
import { directionOf } from '../model/upAxis';
import type { RenderOptions } from './options';
import { loadTextures, type Texture } from './raster/textures';
import { CLIP_ROLES } from './scene/colors';
import type { FigureClip } from './scene/figureClip';
import { markerFacts } from './scene/markerFacts';
import { type FigureView, PosedFigure } from './scene/posedFigure';
import { borrowedSpace, laneShift, restSpace, shiftedSpace, shiftToStart } from './scene/sceneSpace';

/** A trial of segment rotations alone, as points at the segments' origins with links between them. */
function asSegments(trial: MarkerTrial, placement: Placement): [MarkerTrial, Placement, Link[]] {
  const segments = segmentTree(trial, placement.size);
  const origins = segmentOrigins(trial);
  const points = origins.points.map((point, i) =>
    segments[i].role === 'lab' ? { ...point, kind: 'scalar' as const } : point,
  );
  return [
    { ...trial, points, subjects: [], readPositions: origins.readPositions },
    { ...placement, sides: segments.map(({ side }) => side) },
    segments.flatMap(({ parent }, index): Link[] => (parent < 0 ? [] : [[parent, index]])),
  ];
}

function hasMarkersAt({ points, readPositions }: MarkerTrial, frameIndex: number): boolean {
  const positions = readPositions(frameIndex, 1);
  return points.some(({ kind }, index) => kind === 'marker' && Number.isFinite(positions[index * 3]));
}

function describe(clip: Clip, placement: Placement, withMeshes: boolean): FigureClip {
  if (clip.kind === 'markers') {
    const counts = { plates: clip.forcePlates.length, segments: clip.rotations?.names.length ?? 0 };
    return { figure: { kind: 'markers', points: clip.points, subjects: clip.subjects, counts }, placement };
  }
  const skeleton = placement.rootView?.value === 'inPlace' ? withStillRoots(clip.skeleton) : clip.skeleton;
  const figure = { kind: 'skeleton', skeleton } as const;
  if (!clip.skin || !withMeshes) return { figure, placement };
  const fitted = placeCharacter(clip, placement, outlineOf(clip.skin));
  return { figure, placement: fitted.placement, character: fitted.fit };
}

export class Actor extends PosedFigure {
  readonly source: Clip;
  readonly links: readonly Link[] = [];
  /** In a comparison: the one colour that stands for its clip. */
  colorIndex?: number;
  arrows?: PlateArrows;
  textures: readonly (Texture | undefined)[] = [];
  frameIndex = 0;
  /** Whether the time is past its end, so that its last frame stands in. */
  isOutOfTime = false;

  /** Throws `Refusal` if there is nothing to draw. */
  constructor(
    readonly name: string,
    { clip, overrides }: NamedClip,
    placement: Placement,
    withMeshes: boolean,
  ) {
    const isSegments =
      clip.kind === 'markers' && !placement.noFigure && !hasMarkersAt(clip, placement.openingFrameIndex);
    const [source, shown, links] = isSegments ? asSegments(clip, placement) : [clip, placement];
    super(describe(source, shown, withMeshes));
    const { character, placement: fitted } = this.clip;
    if (fitted.noFigure) throw new Refusal('no-clip', fitted.noFigure, { name });
    this.source = source;
    if (character) this.view = character.isBody || !character.hasBones ? 'mesh' : 'both';
    if (source.kind === 'skeleton' && source.frameCount === 0) this.space = restSpace(fitted);
    if (source.kind === 'markers') {
      const found = links ?? findLinks(source, fitted.sides, fitted.unit.value.metres).links;
      this.links = applyLinkEdits(found, overrides?.links ?? [], markerFacts(this.clip).keys);
    }
  }

  get shownParts(): FigureView {
    return this.view;
  }

  get frameRate(): number {
    return this.clip.placement.frameRate.value;
  }

  /** From the first frame. */
  secondsAt(frameIndex: number): number {
    return tickAt(frameClockOf(this.source), frameIndex) / this.frameRate;
  }

  /** Takes the pose of the frame nearest to a time, or without frames the rest pose. */
  seek(seconds: number): void {
    const { source } = this;
    const frameIndex = frameIndexAtTick(frameClockOf(source), Math.round(seconds * this.frameRate));
    this.frameIndex = clamp(frameIndex, 0, source.frameCount - 1);
    this.isOutOfTime = frameIndex !== this.frameIndex;
    const start = this.frameIndex * this.values.length;
    if (source.kind === 'markers') this.values.set(source.readPositions(this.frameIndex, 1));
    else if (source.frameCount === 0) this.values.set(restValues(source.skeleton));
    else this.values.set(source.values.subarray(start, start + this.values.length));
    this.placeNodes();
  }
}

export function titleOf({ name, clip: { item } }: NamedClip): string {
  return item ? `${name} ${item.name}` : name;
}

/**
 * The first clip is the reference, which has the timeline, the plates and the floor. With `inLanes`, those that are
 * side by side stand to its left; otherwise they just start where it does. Throws `Refusal`.
 */
export async function placeActors(
  clips: readonly NamedClip[],
  { bones, sideBySide }: RenderOptions,
  inLanes: boolean,
): Promise<{ actors: Actor[]; notes: string[] }> {
  if (clips.length === 0 || clips.length > CLIP_ROLES.length)
    throw new Refusal('bad-request', t`A picture shows from 1 to ${CLIP_ROLES.length} clips.`);
  const [first, ...others] = clips;
  const reference = new Actor(titleOf(first), first, placeClip(first.clip, first.overrides), !bones);
  const { placement } = reference.clip;
  const actors = [reference];
  for (const other of others) {
    const { aligned, onFloor } = placeCompared([first.clip, other.clip], placement, other.overrides ?? {}, 0);
    const actor = new Actor(titleOf(other), other, aligned, !bones);
    if (onFloor.turn) actor.space = borrowedSpace(placement, aligned, onFloor.turn);
    if (sideBySide && onFloor.starts)
      actor.space = shiftedSpace(actor.space, shiftToStart(onFloor.starts, reference.space, actor.space));
    actors.push(actor);
  }
  const size = Math.max(...actors.map(({ sizeMetres }) => sizeMetres));
  actors.forEach((actor, index) => {
    if (others.length > 0) actor.colorIndex = index;
    if (sideBySide && inLanes)
      actor.space = shiftedSpace(actor.space, laneShift(reference.space, index, size));
  });

  const { source } = reference;
  if (source.kind === 'markers')
    reference.arrows = plateArrows(source, directionOf(placement.up.value), false);
  // A compared clip is drawn in its one colour.
  if (source.kind === 'markers' || !source.skin || bones || others.length > 0) return { actors, notes: [] };
  const { textures, failed } = await loadTextures(source.skin);
  reference.textures = textures;
  const note = t`Some images are left out, as they are WebP, too large or damaged: ${failed.join(', ')}.`;
  return { actors, notes: failed.length > 0 ? [note] : [] };
}
